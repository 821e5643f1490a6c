#include "bench.h"
#include "document/document.h"
#include "formats/tiling/rule_painter.h"
#include "scenes.h"

#include <random>

namespace tilestep::bench {
namespace {

/// Patterns of every size over noise, so that most are tried in full and few match. Some are mirrored, stack, depend
/// on chance or noise, or paint blocks.
TileRules manyRules(const std::string& sheet, int count)
{
    std::mt19937 random(1);
    TileRuleGroup group;
    for (int index = 0; index < count; ++index) {
        const std::size_t side = 3 + 2 * (index % 4);
        TileRule rule{.pattern = std::vector<CellTest>(side * side), .outside = 1, .flipsX = index % 2 == 0};
        for (int test = 0; test < 8; ++test)
            rule.pattern[random() % rule.pattern.size()] = {CellTest::Kind::Solid, random() % 2 == 0};
        rule.pattern[rule.pattern.size() / 2] = {CellTest::Kind::Id, false, index % 5 == 0 ? 0 : 1};
        rule.chance = index % 7 == 0 ? 0.5 : 1;
        rule.noise = index % 11 == 0 ? std::optional(RuleNoise{index}) : std::nullopt;
        rule.seed = index;
        rule.sheet = sheet;
        rule.tiles = {index % 13 == 0 ? TileBlock{{0, 1}} : TileBlock{{index % 4}}};
        rule.stops = index % 17 != 0;
        group.rules.push_back(std::move(rule));
    }
    group.rules.push_back({.pattern = {{CellTest::Kind::Id, false, 1}}, .sheet = sheet, .tiles = {{{0}}}});
    return {.groups = {group}};
}

/// For a stroke of 21 cells, an edit for each.
double timeOfEdits(Document& document)
{
    const auto stroke = [&] {
        document.undoStack().setIndex(0);
        const QString gesture = document.newGesture();
        for (const Cell cell : cellsOnLine({20, 22}, {40, 36}))
            document.edit(
                "Paint", [&](Level& edited) { edited.map.set(cell, edited.map.at(cell) == 1 ? 0 : 1); }, gesture);
    };
    return bestMilliseconds(stroke, 50);
}

/// With the painting by rules. Absent if that came out wrong.
std::optional<double> ruledStrokeTime(int side)
{
    Level level = busyLevel(side, false);
    Document bare(level);
    remark(QString("the stroke with no rules, %1 a side: %2 ms")
               .arg(side)
               .arg(timeOfEdits(bare), 0, 'f', 2)
               .toStdString());
    level.tilesets = std::vector<Tileset>{{.name = "sheet", .image = "sheet.png", .columns = 4, .tileCount = 4}};
    const ArtLayer overflow{.cells = Grid(side, side), .isOverflow = true};
    level.layers = std::vector<ArtLayer>{
        {.name = "ruled", .cells = overflow.cells, .rules = manyRules("sheet", 199)}, overflow, overflow, overflow};
    const auto paintAll = [](Level& painted, int length) {
        paintByRules(painted, 0, 4, {{{}, {length - 1, length - 1}}});
    };
    // Painting more than the corner that the stroke is in would only take long.
    const int length = std::min(side, 512);
    remark(QString("painting %1 by %1 cells by 200 rules: %2 ms")
               .arg(length)
               .arg(milliseconds([&] { paintAll(level, length); }), 0, 'f', 1)
               .toStdString());
    Document document(level);
    const double time = timeOfEdits(document);
    Level anew = document.level();
    paintAll(anew, 64);
    return anew == document.level() && anew != level ? std::optional(time) : std::nullopt;
}

const bool kRuledStrokes = add("rules", [] {
    startQt();
    const auto small = ruledStrokeTime(64);
    const auto large = ruledStrokeTime(4096);
    if (small && large) {
        report({"stroke of 21 cells under 200 rules, 4096 a side", "ms", *large, "64 a side", *small, 1 / 1.5});
        report({"the same", "ms", *large, "the budget", 4, 1});
    }
    return small && large;
});

} // namespace
} // namespace tilestep::bench
