#include "imported_map.h"

#include "formats/references.h"

#include <tilestep/geometry/text.h>

namespace tilestep {

void ImportedMap::warn(std::string text)
{
    constexpr std::size_t kMostWarnings = 200;
    if (warnings.size() == kMostWarnings)
        warnings.emplace_back("There are more warnings than these.");
    else if (warnings.size() < kMostWarnings && std::ranges::find(warnings, text) == warnings.end())
        warnings.push_back(std::move(text));
}

QString ImportedMap::follow(const QString& from, std::string_view reference)
{
    return *namedFiles.insert(referencedPath(from, reference)).first;
}

const Tileset* ImportedMap::tilesetOf(int number) const
{
    const auto found = std::ranges::find_if(tilesets, [&](const Tileset& tileset) { return tileset.holds(number); });
    return found == tilesets.end() ? nullptr : &*found;
}

const ImportedTile* ImportedMap::tile(int number) const
{
    const auto found = tiles.find(number);
    return found == tiles.end() ? nullptr : &found->second;
}

Vec2 ImportedMap::pictureSize(int number) const
{
    const Tileset* tileset = tilesetOf(number);
    if (!tileset)
        return Pixel{tileSize.col, tileSize.row}.corner();
    const SheetTile* own = tileset->tile(number - tileset->firstNumber);
    return own && own->rect ? own->rect->size() : Pixel{tileset->tileWidth, tileset->tileHeight}.corner();
}

std::vector<ImportedShape> ImportedMap::shapesOver(ArtCell art, const Box& box) const
{
    const ImportedTile* described = tile(art.number);
    return shapesOver(art, box, described ? described->shapes : std::vector<ImportedShape>());
}

std::vector<ImportedShape> ImportedMap::shapesOver(ArtCell art, const Box& box, std::vector<ImportedShape> shapes) const
{
    const Vec2 picture = pictureSize(art.number);
    for (ImportedShape& shape : shapes) {
        for (Vec2& point : shape.points) {
            Vec2 share{point.x / picture.x, point.y / picture.y};
            if ((art.flips & ArtCell::kFlipDiagonal) != 0)
                std::swap(share.x, share.y);
            point = {box.x + box.w * ((art.flips & ArtCell::kFlipX) != 0 ? 1 - share.x : share.x),
                     box.y + box.h * ((art.flips & ArtCell::kFlipY) != 0 ? 1 - share.y : share.y)};
        }
    }
    return shapes;
}

ImportedShape outlineOf(const Box& box)
{
    return {{{box.x, box.y}, {box.right(), box.y}, {box.right(), box.bottom()}, {box.x, box.bottom()}}};
}

Box boundsOf(std::span<const ImportedShape> shapes)
{
    std::optional<Box> bounds;
    for (const ImportedShape& polygon : shapes) {
        for (const Vec2 point : polygon.points)
            bounds = hull(bounds.value_or(Box{}.at(point)), Box{}.at(point));
    }
    return bounds.value_or(Box{});
}

} // namespace tilestep
