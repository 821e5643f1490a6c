#include "document/edits/rule_learning.h"
#include "long_work.h"
#include "render/art_painter.h"
#include "render/rule_overlays.h"
#include "tool_types.h"

namespace tilestep {
namespace {

/// Teaches the rules in hand one tile for one kind of cell.
class RuleFixer final : public Tool {
public:
    using Tool::Tool;

    void paint(OverlayPainter& overlay, const std::optional<Pointer>& pointer) const override
    {
        if (const auto layer = context().ruleLayer())
            paintUncoveredCells(overlay, level(), *layer);
        if (const auto tile = chosenTile(); tile && pointer) {
            overlay.painter().setOpacity(0.7);
            overlay.painter().drawImage(overlay.view().snapped(level().map.boundsOf(pointer->cell)),
                                        artImage(level(), images(), ArtCell::unpack(*tile)));
            overlay.painter().setOpacity(1);
        }
        Tool::paint(overlay, pointer);
    }

    bool rightClick(const Pointer& pointer) override
    {
        const auto layer = context().ruleLayer();
        if (const std::int32_t tile = layer ? cellsOf(level(), *layer).at(pointer.cell) : 0; tile != 0)
            context().setStamp(Stamp::single(tile, true));
        return true;
    }

private:
    [[nodiscard]] std::optional<std::int32_t> chosenTile() const
    {
        const Stamp& stamp = context().artStamp();
        const auto value = stamp.size() == Cell{1, 1} ? stamp.at({}) : std::nullopt;
        const ArtCell art = ArtCell::unpack(value.value_or(0));
        return value ? std::optional(ArtCell{art.number, combined(art.flips, stamp.flips)}.packed()) : std::nullopt;
    }

    void finish(const Pointer& pointer) override
    {
        const auto layer = context().ruleLayer();
        const auto tile = pointer.control() ? 0 : chosenTile();
        if (!layer)
            emit context().notice(tr("No layer has rules. Select an example, and choose Make Rules from Selection."));
        else if (!tile)
            emit context().notice(tr("First choose one tile in the Sheets panel."));
        else
            editWithProgress(context().document(), tr("Fix rule"), [=](Level& edited) {
                teachTileRule(edited, *layer, pointer.cell, *tile, pointer.shift());
            });
    }
};

} // namespace

std::vector<ToolType> ruleTools()
{
    return {{"fix-rules", Tool::tr("Fix Rules"), "U",
             Tool::tr("Choose a tile, and click a cell to give it to all cells like that. Shift adds it as a variant, "
                      "and Ctrl leaves them bare."),
             ToolType::of<RuleFixer>()}};
}

} // namespace tilestep
