#include "document/edits/clipping.h"
#include "document/edits/entity_edits.h"
#include "document/edits/layer_edits.h"
#include "document/edits/reshape.h"
#include "document/edits/tile_rule_edits.h"
#include "formats/tiling/rule_painting.h"
#include "support/suite.h"
#include "tools/tool_types.h"

#include <QRandomGenerator>

namespace tilestep::test {

class RandomEditsTest : public QObject {
    Q_OBJECT

    int below(std::size_t limit) { return static_cast<int>(m_random.bounded(static_cast<quint32>(limit))); }

    Pointer anywhere(const Level& level, Qt::KeyboardModifiers modifiers)
    {
        const Box area = level.map.bounds().grown(24);
        Vec2 at{area.x + m_random.bounded(area.w), area.y + m_random.bounded(area.h)};
        if (!level.entities->empty() && below(4) == 0)
            at = (*level.entities)[below(level.entities->size())].box.centre();
        return {at, level.map.cellAt(at), modifiers, 4};
    }

    void chooseSomething(EditContext& context, ToolOptions& options)
    {
        const Level& level = context.level();
        options = {below(4) == 0, below(2) == 0,
                   Rules::builtIn().controllers[below(Rules::builtIn().controllers.size())].name};
        switch (below(6)) {
        case 0: return context.chooseTile(below(13));
        case 1: return context.chooseSheetTiles({0, {below(60)}});
        case 2: return context.setLayer(below(level.layers->size() + 1) - 1);
        case 3: return context.setStamp(context.stamp().turned(below(8) * ArtCell::kFlipDiagonal));
        case 4:
            return captureStamp(
                context,
                CellRange::spanning(anywhere(level, {}).cell, anywhere(level, {}).cell).clippedTo({{0, 0}, {5, 17}}));
        default: return context.selectCells({});
        }
    }

    void useCommand(EditContext& context)
    {
        const int which = below(10);
        if (const auto copied = which < 2 ? copySelection(context) : nullptr)
            which == 0 ? context.paint("Delete", &LayerPainter::eraseSelection) : void(paste(context, *copied));
        context.document().edit("Command", [&](Level& level) {
            const Axis axis = kAxes[below(2)];
            switch (which) {
            case 2: return insertLines(level, axis, below(10), 1 + below(2));
            case 3: return deleteLines(level, axis, below(10), 1);
            case 4: return reframe(level, anchoredRange(level.map, {20 + below(12), 12 + below(8)}, {0.5, 1}));
            case 5: return replaceId(level, below(13), below(13));
            case 6: return void(moveLayer(level, below(level.layers->size()), 2 * below(2) - 1));
            case 7:
                return level.layers->size() > 5 ? removeLayer(level, below(level.layers->size()))
                                                : void(addLayer(level, 0, "more", true));
            case 8: return setSheetCollision(level, 0, std::array{below(60)}, below(13));
            case 9:
                return describeTile(level.map, 2 + below(6), {.shape = Shape::slope(below(5) / 4.0, below(5) / 4.0)},
                                    false);
            default: return;
            }
        });
    }

    static void addRules(Level& level)
    {
        const TileRule rule{.pattern = {{CellTest::Kind::Solid}},
                            .chance = 0.5,
                            .sheet = level.tilesets->front().name,
                            .tiles = {{{1}}, {{2}}}};
        insertRule(level.layers.edit()[*addRuleLayer(level, 0, "ruled")].rules->edit(), {}, rule);
    }

    QRandomGenerator m_random{20};

private slots:
    void undoingAllGivesTheFirstFileAndRedoingAllTheLast()
    {
        Document document(readLevelFile(":/examples/platformer.json")->level);
        EditContext context(document);
        ImageStore images;
        ToolOptions options;
        const std::string first = levelToJson(document.level());
        const std::vector<ToolType> types = builtInTools();

        QUndoStack& history = document.undoStack();
        QSet<QString> toolsThatEdited;
        while (history.count() < 1000) {
            if (!context.ruleLayer())
                document.edit("Add rules", addRules);
            chooseSomething(context, options);
            if (below(6) == 0)
                useCommand(context);

            const ToolType& type = types[below(types.size())];
            const auto tool = type.create({context, images, options});
            const auto modifiers =
                std::array{Qt::NoModifier, Qt::NoModifier, Qt::ShiftModifier, Qt::ControlModifier}[below(4)];
            for (int stroke = 0; stroke < 3; ++stroke) {
                const int before = history.count();
                tool->press(anywhere(document.level(), modifiers));
                tool->drag(anywhere(document.level(), modifiers));
                tool->release(anywhere(document.level(), modifiers));
                QVERIFY2(history.count() <= before + 1, qPrintable(type.id));
                if (stroke == 2 && type.id == "boundary")
                    tool->doubleClick(anywhere(document.level(), modifiers));
                if (history.count() > before)
                    toolsThatEdited << type.id;
            }
        }
        Level anew = document.level();
        retileLevel(anew);
        QVERIFY(anew == document.level());
        QCOMPARE(toolsThatEdited.size(), std::ssize(types) - 2); // all but the picker and the ruler

        const std::string last = levelToJson(document.level());
        const auto reread = levelFromJson(last);
        VERIFY_OK(reread);
        QVERIFY(levelToJson(reread->level) == last);
        history.setIndex(0);
        QVERIFY(levelToJson(document.level()) == first);
        history.setIndex(history.count());
        QVERIFY(levelToJson(document.level()) == last);
    }
};

TILESTEP_SUITE(RandomEditsTest);

} // namespace tilestep::test

#include "tst_random_edits.moc"
