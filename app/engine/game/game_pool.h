#pragma once

#include "game_process.h"

#include <mutex>
#include <thread>

namespace tilestep {

/// The processes of a game that are not being asked just now. Any thread may use it.
///
/// Bringing a process to a frame takes a restart and all the ticks up to it. So one that stands at the frame is worth
/// much, and one that is in the middle of a thread's run is left to that thread.
class GamePool {
public:
    struct Worker {
        std::unique_ptr<GameProcess> process;  ///< null until one is needed
        std::optional<std::uint64_t> standsAt; ///< the id of a frame
        std::shared_ptr<const TileMap> map;    ///< that the process last began a run with
        std::thread::id thread;                ///< that used it last
        QDeadlineTimer reserved;
    };

    /// The best one for going on from the frame with `id`.
    [[nodiscard]] Worker borrow(std::uint64_t id);

    /// If `reserves`, the calling thread means to go on with it.
    void giveBack(Worker worker, bool reserves);

    /// Ends the processes without waiting for them, and takes no more.
    void close();

private:
    std::mutex m_mutex;
    std::vector<Worker> m_idle;
    bool m_isClosed = false;
};

} // namespace tilestep
