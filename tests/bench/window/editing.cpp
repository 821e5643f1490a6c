#include "bench.h"
#include "document/edits/reshape.h"
#include "scenes.h"
#include "tools/long_work.h"

#include <QAction>
#include <QCoreApplication>

#include <ctime>

namespace tilestep::bench {
namespace {

/// The processor time, on all threads, of a stroke and its undo with all that follows from each: painting, the minimap,
/// the palette, running a take again, the check for problems and the recovery copy. Absent if a cell came out wrong.
std::optional<double> strokeTime(int side)
{
    Level level = busyLevel(side, true);
    level.entities = std::vector<Entity>{{.name = "hero", .box = {18, 18, 12, 14}, .controller = "platformer"}};
    Editor editor(level);
    editor.window().layouts().reveal("minimap");
    Replay take;
    for (int frame = 0; frame < 600; ++frame)
        take.inputs.append(Input::holding({Action::Right}));
    editor.bench().playback.open(take, {});
    editor.workspace().canvas().setZoom(1);
    editor.workspace().canvas().centreOn(level.map.boundsOf({128, 128}).centre());
    const auto finish = [&] {
        editor.settle();
        editor.workspace().session().recoveryCopy.flush();
    };
    // The first edit after a save writes a whole recovery copy, and the later ones add to it.
    editor.drag("brush", cellsOnLine({120, 120}, {140, 120}));
    remark(QString("first recovery copy at %1, in the background: %2 ms")
               .arg(side)
               .arg(milliseconds([&] { editor.workspace().session().recoveryCopy.flush(); }), 0, 'f', 1)
               .toStdString());
    finish();

    constexpr int kStrokes = 5;
    const std::vector<Cell> cells = cellsOnLine({118, 122}, {138, 136});
    const auto isPainted = [&] {
        return std::ranges::all_of(cells, [&](Cell cell) { return editor.bench().level().map.at(cell) == 1; });
    };
    bool isRight = true;
    const std::clock_t start = std::clock();
    for (int stroke = 0; stroke < kStrokes; ++stroke) {
        editor.drag("brush", cells);
        finish();
        isRight = isRight && isPainted();
        editor.bench().document().undoStack().undo();
        finish();
        isRight = isRight && !isPainted();
    }
    const double each = 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / kStrokes;
    return isRight ? std::optional(each) : std::nullopt;
}

const bool kStrokes = add("stroke", [] {
    startQt();
    const auto small = strokeTime(256);
    const auto large = strokeTime(4096);
    if (small && large)
        report({"stroke of 21 cells and undo, 4096 a side", "ms", *large, "256 a side", *small, 1 / 1.5});
    return small && large;
});

Level coinLevel(int count)
{
    Level level{.map = TileMap(Grid(256, std::max(256, 40 + count / 200)), 16, 16)};
    for (int index = 0; index < count; ++index)
        level.entities.edit().push_back(
            {.name = "coin" + std::to_string(index), .box = level.map.boundsOf({20 + index % 200, 20 + index / 200})});
    return level;
}

void runCommand(Editor& editor, const QString& id)
{
    editor.window().findChild<QAction*>(id)->trigger();
}

/// The processor time, on all threads, of selecting entities, and duplicating, moving, cutting, pasting and deleting
/// them. Absent if that leaves others than there were.
std::optional<double> manyEntitiesTime(int count)
{
    const Level level = coinLevel(count);
    Editor editor(level);
    const std::clock_t start = std::clock();
    editor.drag("entity", {{0, 0}, {255, 255}});
    runCommand(editor, "edit.duplicate");
    editor.workspace().canvas().setZoom(1);
    editor.drag("entity", {{220, 21}, {220, 121}}); // from a cell that holds a copy and no original
    for (const char* id : {"edit.cut", "edit.paste", "edit.delete"})
        runCommand(editor, id);
    QCoreApplication::processEvents();
    const double time = 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    const bool isRight =
        editor.bench().document().undoStack().count() == 5 && editor.bench().level().entities == level.entities;
    return isRight ? std::optional(time) : std::nullopt;
}

const bool kManyEntities = add("selection", [] {
    startQt();
    const auto small = manyEntitiesTime(1000);
    const auto large = manyEntitiesTime(10'000);
    if (small && large)
        report({"edits of 10,000 selected entities", "ms", *large, "1,000", *small, 1 / 15.0});
    return small && large;
});

/// The time for which the window is busy with a change to one entity, or with its undo: the edit and all that follows
/// it at once, with Properties showing. Painting comes later, and the take runs again in the background.
std::optional<double> oneEntityTime(int count)
{
    Editor editor(coinLevel(count));
    EditContext& context = editor.bench().context;
    context.selectEntities({"coin" + std::to_string(count - 1)});
    const Box before = context.firstEntity().box;
    std::vector<double> times;
    for (int edit = 1; edit <= 21; ++edit) {
        editor.settle();
        times.push_back(milliseconds([&] { context.editEntities("Widen", [](Entity& entity) { ++entity.box.w; }); }));
        if (context.firstEntity().box.w != before.w + 1)
            return std::nullopt;
        times.back() += milliseconds([&] { context.document().undoStack().undo(); });
    }
    std::ranges::sort(times);
    return context.firstEntity().box == before ? std::optional(times[times.size() / 2]) : std::nullopt;
}

const bool kOneEntity = add("entity", [] {
    startQt();
    const auto small = oneEntityTime(100);
    const auto large = oneEntityTime(100'000);
    if (small && large)
        report({"edit of one entity in 100,000, and undo", "ms", *large, "in 100", *small, 1 / 1.5});
    return small && large;
});

/// Reports the longest time for which `job` kept the event loop from running.
void reportStall(Editor& editor, const std::string& name, const std::function<void()>& job)
{
    editor.workspace().session().recoveryCopy.flush();
    QElapsedTimer sinceBeat;
    double longest = 0;
    const auto beat = [&] {
        longest = std::max(longest, static_cast<double>(sinceBeat.nsecsElapsed()) * 1e-6);
        sinceBeat.start();
    };
    QTimer heart;
    QObject::connect(&heart, &QTimer::timeout, &heart, beat);
    heart.start(1);
    sinceBeat.start();
    const double whole = milliseconds(job);
    editor.settle();
    beat();
    report({"longest stall in " + name, "ms", longest, "the whole job", whole});
}

const bool kStalls = add("stalls", [] {
    const QString path = startQt() + "/large.json";
    const Level level = busyLevel(4096, true);
    if (!saveLevel(toPath(path), level))
        return false;
    Editor editor(busyLevel(16, false));
    const auto map = [&]() -> const TileMap& { return editor.bench().level().map; };
    const auto edit = [&](const std::function<void(Level&)>& change) {
        return [&editor, change] { editWithProgress(editor.bench().document(), "Edit", change); };
    };
    Cell empty{2048, 2048};
    while (level.map.at(empty) != 0)
        ++empty.col;

    reportStall(editor, "load", [&] { editor.window().files().open(path); });
    bool isRight = map() == level.map;
    reportStall(editor, "wand", [&] { editor.drag("wand", {empty}); });
    isRight = isRight && editor.bench().context.cells().bounds() == map().range();
    reportStall(editor, "copy", [&] { runCommand(editor, "edit.copy"); });
    reportStall(editor, "paste", [&] { runCommand(editor, "edit.paste"); });
    isRight = isRight && editor.bench().context.stamp().range() == map().range();
    editor.bench().context.setStamp(Stamp::single(1));
    reportStall(editor, "a sheet tile's collision",
                edit([](Level& edited) { setSheetCollision(edited, 0, std::array{63}, 4); }));
    editor.bench().document().undoStack().undo();
    reportStall(editor, "fill", [&] { editor.drag("fill", {empty}); });
    isRight = isRight && map().grid().filledCount() > 16'000'000;
    reportStall(editor, "replace", edit([](Level& edited) { replaceId(edited, 1, 7); }));
    reportStall(editor, "resize", edit([](Level& edited) { reframe(edited, {{1, 1}, {4000, 4000}}); }));
    reportStall(editor, "save", [&] { editor.window().files().save(editor.workspace()); });
    const auto saved = loadLevel(toPath(path));
    return isRight && saved && saved->level.map == map() && map().at(empty - Cell{1, 1}) == 7;
});

} // namespace
} // namespace tilestep::bench
