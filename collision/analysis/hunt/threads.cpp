#include "threads.h"

#include <algorithm>
#include <future>
#include <thread>
#include <vector>

namespace tilestep {

bool runOnThreads(int count, const std::function<void(const std::stop_token&)>& work, const KeepGoing& keepGoing)
{
    std::stop_source stop;
    const auto stoppingOnFailure = [&stop](const auto& task) {
        try {
            task();
        } catch (...) {
            stop.request_stop();
            throw;
        }
    };
    const auto worker = [&] { stoppingOnFailure([&] { work(stop.get_token()); }); };

    std::vector<std::future<void>> workers(count > 0 ? count : std::max(std::thread::hardware_concurrency(), 1U));
    stoppingOnFailure([&] {
        for (std::future<void>& done : workers)
            done = std::async(std::launch::async, worker);
        for (std::future<void>& done : workers) {
            do {
                if (!stop.stop_requested() && !keepGoing(0))
                    stop.request_stop();
            } while (done.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready);
            done.get();
        }
    });
    return !stop.stop_requested();
}

} // namespace tilestep
