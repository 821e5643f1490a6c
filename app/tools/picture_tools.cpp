#include "document/edits/entity_edits.h"
#include "document/edits/picture_edits.h"
#include "render/art_painter.h"
#include "tool_types.h"

namespace tilestep {
namespace {

constexpr std::array<Vec2, 4> kCornersOfPicture{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};

void outlinePicture(OverlayPainter& overlay, const Decal& decal, Vec2 offset, const OverlayPainter::Pen& pen)
{
    std::vector<Vec2> corners;
    for (std::size_t index = 0; index <= kCornersOfPicture.size(); ++index)
        corners.push_back(pointOfPicture(decal, kCornersOfPicture[index % kCornersOfPicture.size()]));
    overlay.path(corners, offset, pen);
}

/// Selects, moves and scales pictures.
class PictureTool final : public Tool {
public:
    using Tool::Tool;

    void paint(OverlayPainter& overlay, const std::optional<Pointer>& pointer) const override
    {
        if (const auto found = pointer && !dragging() ? pictureAt(*pointer) : std::nullopt) {
            const ArtLayer& layer = (*level().layers)[found->first];
            outlinePicture(overlay, (*layer.decals)[found->second], layer.offset, {colors::kPlain, Qt::DashLine, 1});
        }
        if (!context().picture())
            return;
        outlinePicture(overlay, context().selectedPicture(), offset(), {colors::kPlain});
        for (const Vec2 corner : kCornersOfPicture)
            overlay.handle(pointOfPicture(context().selectedPicture(), corner) + offset(), colors::kPlain);
    }

private:
    [[nodiscard]] Vec2 offset() const { return (*level().layers)[context().layer()].offset; }

    /// The layer and the place in it of the topmost one that can be changed.
    [[nodiscard]] std::optional<std::pair<int, int>> pictureAt(const Pointer& pointer) const
    {
        for (int index = static_cast<int>(level().layers->size()) - 1; index >= 0; --index) {
            const ArtLayer& layer = (*level().layers)[index];
            for (int picture = layer.visible && !layer.locked && !layer.rules && !layer.isOverflow
                                   ? static_cast<int>(layer.decals->size()) - 1
                                   : -1;
                 picture >= 0; --picture) {
                const Decal& decal = (*layer.decals)[picture];
                const Vec2 share = shareOfPicture(decal, pointer.at - layer.offset);
                if (Box{0, 0, 1, 1}.contains({decal.repeatsX ? 0 : share.x, decal.repeatsY ? 0 : share.y}))
                    return std::pair(index, picture);
            }
        }
        return std::nullopt;
    }

    void begin(const Pointer& pointer) override
    {
        m_moved = false;
        m_corner.reset();
        for (const Vec2 corner : context().picture() ? std::span(kCornersOfPicture) : std::span<const Vec2>()) {
            // On a small picture the middle must stay free for moving it.
            const Decal& decal = context().selectedPicture();
            if ((pointOfPicture(decal, corner) + offset() - pointer.at).length()
                <= std::min(pointer.reach, decal.box.size().length() / 4))
                m_corner = corner;
        }
        if (const auto found = m_corner ? std::nullopt : pictureAt(pointer))
            context().selectPicture(found->first, found->second);
        else if (!m_corner)
            context().selectNothing();
    }

    void extend(const Pointer& pointer) override
    {
        m_moved = m_moved || (pointer.at - pressed().at).length() > pointer.reach / 2;
        if (!m_moved || !context().picture() || !context().checkPaintable())
            return;
        revise(m_corner ? tr("Scale picture") : tr("Move picture"), [&](Level& edited) {
            Decal& decal = edited.layers.edit()[context().layer()].decals.edit()[*context().picture()];
            if (m_corner)
                scale(decal, pointer);
            else
                decal.box = heldWithinLimits(decal.box.moved(snapped(pointer.at - pressed().at, pointer)));
        });
    }

    void scale(Decal& decal, const Pointer& pointer) const
    {
        const Vec2 fixed = Vec2{1, 1} - *m_corner;
        const Vec2 reached = shareOfPicture(decal, snapped(pointer.at, pointer) - offset()) - fixed;
        Vec2 factor{reached.x * (m_corner->x - fixed.x), reached.y * (m_corner->y - fixed.y)};
        if (!pointer.shift())
            factor.x = factor.y = std::max(factor.x, factor.y);
        reshapePicture(
            decal,
            {std::max(std::round(decal.box.w * factor.x), 1.0), std::max(std::round(decal.box.h * factor.y), 1.0)},
            decal.rotation, fixed);
    }

    std::optional<Vec2> m_corner; ///< that is being dragged
    bool m_moved = false;
};

/// Puts what is selected in the sheet anywhere, in no cell.
class PlacePictureTool final : public Tool {
public:
    using Tool::Tool;

    void paint(OverlayPainter& overlay, const std::optional<Pointer>& pointer) const override
    {
        const auto decal = pointer && !dragging() ? pictureFor(*pointer) : std::nullopt;
        if (!decal)
            return;
        overlay.painter().setOpacity(0.6);
        overlay.painter().drawImage(overlay.view().toScreen(decal->box.moved(offset())),
                                    decal->tile != 0 ? artImage(level(), images(), ArtCell::unpack(decal->tile))
                                                     : images().decal(*decal));
        overlay.painter().setOpacity(1);
    }

private:
    [[nodiscard]] Vec2 offset() const
    {
        return context().onArtLayer() ? (*level().layers)[context().layer()].offset : Vec2{};
    }

    /// With its foot at the pointer.
    [[nodiscard]] std::optional<Decal> pictureFor(const Pointer& pointer) const
    {
        auto decal = pictureOfSheetTiles(context());
        if (!decal)
            return decal;
        if (const QImage own = artImage(level(), images(), ArtCell::unpack(decal->tile));
            !own.isNull() && !ImageStore::isPlaceholder(own))
            decal->box = Box::between({}, Pixel{own.width(), own.height()}.corner());
        const Vec2 foot{std::floor(decal->box.w / 2), decal->box.h};
        decal->box = heldWithinLimits(decal->box.at(snapped(pointer.at, pointer) - offset() - foot));
        return decal;
    }

    void begin(const Pointer& pointer) override
    {
        if (const auto decal = pictureFor(pointer))
            addPicture(context(), tr("Place picture"), *decal, gesture());
        else
            emit context().notice(tr("First select the picture's tiles in the Sheets panel."));
    }
};

} // namespace

std::vector<ToolType> pictureTools()
{
    return {
        {"edit-pictures", Tool::tr("Edit Pictures"), "K",
         Tool::tr(
             "Drag a picture to move it, or a corner to scale it; Shift stretches. X and Y flip it, and Z rotates."),
         ToolType::of<PictureTool>()},
        {"place-picture", Tool::tr("Place Picture"), "Shift+K",
         Tool::tr("Click to place the tiles that are selected in Sheets, off the grid. Ctrl inverts snapping."),
         ToolType::of<PlacePictureTool>()}};
}

} // namespace tilestep
