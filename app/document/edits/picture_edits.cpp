#include "picture_edits.h"

#include "entity_edits.h"
#include "formats/sheet_image.h"
#include "formats/tiling/rule_painting.h"
#include "layer_edits.h"

#include <numbers>

namespace tilestep {
namespace {

Vec2 rotatedClockwise(Vec2 point, double degrees)
{
    const double angle = degrees * std::numbers::pi / 180;
    return {point.x * std::cos(angle) - point.y * std::sin(angle),
            point.x * std::sin(angle) + point.y * std::cos(angle)};
}

} // namespace

Vec2 pointOfPicture(const Decal& decal, Vec2 share)
{
    return decal.box.position() + rotatedClockwise({share.x * decal.box.w, share.y * decal.box.h}, decal.rotation);
}

Vec2 shareOfPicture(const Decal& decal, Vec2 point)
{
    const Vec2 own = rotatedClockwise(point - decal.box.position(), -decal.rotation);
    return {own.x / decal.box.w, own.y / decal.box.h};
}

void reshapePicture(Decal& decal, Vec2 size, double rotation, Vec2 share)
{
    const Vec2 kept = pointOfPicture(decal, share);
    decal.box = {0, 0, size.x, size.y};
    decal.rotation = rotation;
    // Without the noise that a sine leaves in the last digits.
    const Vec2 corner = (kept - pointOfPicture(decal, share)) * 1e6;
    decal.box = heldWithinLimits(decal.box.at(Vec2{std::round(corner.x) + 0.0, std::round(corner.y) + 0.0} / 1e6));
}

void turnPicture(Decal& decal, Flips flips)
{
    if ((flips & ArtCell::kFlipDiagonal) != 0)
        return reshapePicture(decal, decal.box.size(),
                              std::remainder(decal.rotation + (flips == kRotateRight ? 90 : -90), 360), {0.5, 0.5});
    // What is mirrored turns the other way.
    reshapePicture(decal, decal.box.size(), 0 - decal.rotation, {0.5, 0.5});
    if (const ArtCell art = ArtCell::unpack(decal.tile); art.number != 0)
        decal.tile = ArtCell{art.number, combined(art.flips, flips)}.packed();
    else
        decal.flips ^= flips;
}

std::optional<Decal> pictureOfSheetTiles(const EditContext& context)
{
    const Tileset* tileset = context.tileset();
    const std::vector<int>& indices = context.sheet().indices;
    if (!tileset || indices.empty())
        return std::nullopt;
    const SheetTile* own = tileset->tile(indices.front());
    if (own && !own->image.empty())
        return Decal{.box = own->rect ? own->rect->at({}) : tileBox(*tileset, 0).at({}),
                     .tile = tileset->firstNumber + indices.front()};
    const Box rect = tileBox(*tileset, indices.front(), indices.back());
    if (indices.size() == 1 || tileset->image.empty())
        return Decal{.box = tileBox(*tileset, 0).at({}), .tile = tileset->firstNumber + indices.front()};
    return Decal{.box = rect.at({}), .image = tileset->image, .rect = rect, .transparent = tileset->transparent};
}

void addPicture(EditContext& context, const QString& text, const Decal& decal, const QString& gesture)
{
    if (!context.onArtLayer() || ruleLayerOf(context.level(), context.layer())) {
        // Over the last layer behind the entities. If rules paint that, the picture gets a new one.
        const int top = static_cast<int>(std::ranges::count(*context.level().layers, false, &ArtLayer::front)) - 1;
        context.setLayer(ruleLayerOf(context.level(), top) ? kCollisionLayer : top);
    }
    if (!context.checkPaintable())
        return;
    std::optional<int> layer = context.layer();
    context.document().edit(
        text,
        [&](Level& level) {
            if (layer == kCollisionLayer)
                layer = addLayer(level, kCollisionLayer, "pictures", false);
            if (layer)
                level.layers.edit()[*layer].decals.edit().push_back(decal);
        },
        gesture);
    if (layer && *layer >= 0 && *layer < std::ssize(*context.level().layers)
        && !(*context.level().layers)[*layer].decals->empty())
        context.selectPicture(*layer, static_cast<int>((*context.level().layers)[*layer].decals->size()) - 1);
}

void addImageLayer(EditContext& context, const std::string& name, const Decal& decal)
{
    const std::size_t count = context.level().layers->size();
    if (count >= limits::kLayers) {
        emit context.notice(EditContext::tr("The level has reached the limit of %1 layers.").arg(limits::kLayers));
        return;
    }
    context.document().edit(EditContext::tr("Add image layer"), [&](Level& level) {
        std::vector<ArtLayer>& layers = level.layers.edit();
        layers.insert(layers.begin(),
                      {.name = name, .cells = Grid(level.map.cols(), level.map.rows()), .decals = std::vector{decal}});
    });
    if (context.level().layers->size() > count)
        context.selectPicture(0, 0);
}

void deleteSelectedPicture(EditContext& context)
{
    const int picture = *context.picture();
    if (!context.checkPaintable())
        return;
    context.selectNothing();
    context.document().edit(EditContext::tr("Delete picture"), [&](Level& level) {
        std::vector<Decal>& decals = level.layers.edit()[context.layer()].decals.edit();
        decals.erase(decals.begin() + picture);
    });
}

void restackSelectedPicture(EditContext& context, int direction)
{
    const int from = *context.picture();
    const int to = from + direction;
    if (to < 0 || to >= std::ssize(*(*context.level().layers)[context.layer()].decals) || !context.checkPaintable())
        return;
    context.document().edit(EditContext::tr("Reorder pictures"), [&](Level& level) {
        std::vector<Decal>& decals = level.layers.edit()[context.layer()].decals.edit();
        std::swap(decals[from], decals[to]);
    });
    context.selectPicture(context.layer(), to);
}

} // namespace tilestep
