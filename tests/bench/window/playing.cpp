#include "bench.h"
#include "scenes.h"

#include <QCoreApplication>
#include <QDockWidget>
#include <QEventLoop>

#include <ctime>

namespace tilestep::bench {
namespace {

/// Counts the different frames that a view paints.
class FrameCounter final : public QObject {
public:
    FrameCounter(QWidget& view, const Playback& playback) : m_playback(playback) { view.installEventFilter(this); }

    [[nodiscard]] double count() const { return static_cast<double>(m_frames.size()); }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        if (event->type() == QEvent::Paint)
            m_frames.insert(m_playback.frame());
        return false;
    }

private:
    const Playback& m_playback;
    std::set<int> m_frames;
};

Level crowdedLevel()
{
    Level level = busyLevel(512, false);
    std::vector<Entity>& entities = level.entities.edit();
    for (int place = 0; entities.size() < 10'000; place += 19) {
        const Cell cell{place % 512, place / 512};
        if (level.map.at(cell) != 0)
            continue;
        Entity entity{.name = "e" + std::to_string(place),
                      .box = Box{2, 1, 12, 14}.moved(level.map.boundsOf(cell).position()),
                      .controller = entities.empty() ? "platformer" : "patrol"};
        if (entities.size() % 2 == 1) {
            entity.controller = "projectile";
            entity.fields.set("velocity", Array{place % 200 - 100.0, place % 170 - 85.0});
            entity.fields.set("bounce", 1.0);
        }
        entities.push_back(entity);
    }
    return level;
}

const bool kPlays = add("crowd", [] {
    startQt();
    Editor editor(crowdedLevel());
    editor.window().findChild<QDockWidget*>("entities")->raise();
    Playback& playback = editor.bench().playback;
    bool isRight = true;
    for (const bool showsAll : {false, true}) {
        if (showsAll)
            editor.workspace().simulation().fit();
        playback.play();
        QCoreApplication::processEvents();
        const FrameCounter painted(editor.workspace().simulation(), playback);
        QEventLoop loop;
        QTimer::singleShot(5000, Qt::PreciseTimer, &loop, &QEventLoop::quit);
        const std::clock_t start = std::clock();
        const double time = milliseconds([&] { loop.exec(); });
        const double busy = 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
        playback.pause();

        const std::string view = showsAll ? "all 10,000 in view" : "10,000, following one";
        report({view + ": frame to frame", "ms", time / painted.count(), "60 frames a second", 1000.0 / 60, 0.98});
        report({view + ": work a frame", "ms", busy / playback.frame(), "60 frames a second", 1000.0 / 60});
        const auto& states = playback.snapshot().state.entities;
        isRight = isRight && std::ranges::count_if(states, [](const EntityState& state) {
                                 return state.alive && state.velocity != Vec2{};
                             }) > 5000;
    }
    return isRight;
});

const bool kStepsBack = add("stepping-back", [] {
    constexpr int kFrames = 3600;
    constexpr int kSteps = 300;
    startQt();
    Editor editor(crowdedLevel());
    Playback& playback = editor.bench().playback;
    const auto wait = [](int milliseconds) {
        QEventLoop loop;
        QTimer::singleShot(milliseconds, Qt::PreciseTimer, &loop, &QEventLoop::quit);
        loop.exec();
    };
    Replay minute;
    minute.inputs.append(Input::holding({Action::Right}), kFrames);
    playback.open(minute, "a minute");
    for (playback.seek(kFrames); playback.frame() != kFrames || playback.takes().isRerunning();)
        wait(100);
    wait(1000);

    std::vector<double> times;
    while (times.size() < kSteps) {
        times.push_back(milliseconds([&, wanted = playback.frame() - 1] {
            for (playback.step(-1); playback.frame() != wanted;)
                QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
            QCoreApplication::processEvents();
        }));
        wait(std::max(33 - static_cast<int>(times.back()), 0)); // as a key repeats
    }
    std::ranges::sort(times);
    report({"a step back among 10,000, painted: median", "ms", times[kSteps / 2], "a frame", 1000.0 / 60, 1});
    report({"the same, 99th percentile", "ms", times[kSteps * 99 / 100], "a frame", 1000.0 / 60, 1});
    return playback.snapshot().state == playback.recording().run().stateAt(kFrames - kSteps);
});

} // namespace
} // namespace tilestep::bench
