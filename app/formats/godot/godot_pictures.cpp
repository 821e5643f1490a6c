#include "godot_reader.h"

#include <tilestep/geometry/text.h>
#include <tilestep/sim/rules.h>

#include <numbers>

namespace tilestep {
namespace {

/// Collections grow while others are begun, so each has this many numbers set aside. The longest animation fits.
constexpr int kGodotCollectionRoom = 2048;

/// The texture of the frame at which an AnimatedSprite2D starts.
std::optional<GodotTexture> godotFrameTexture(GodotProject& project, const GodotNode& sprite)
{
    const GodotEntry* reference = sprite.find("sprite_frames");
    const auto resource = reference ? project.resource(*reference) : Error{};
    const GodotEntry* animations = resource ? (*resource)->find("animations") : nullptr;
    if (!animations || animations->value.items.empty())
        return std::nullopt;
    const std::vector<GodotValue>& all = animations->value.items;
    const std::string wanted = sprite.find("animation") ? sprite.text("animation") : "default";
    const auto named = std::ranges::find_if(all, [&](const GodotValue& animation) {
        return animation.find("name") && animation.find("name")->text == wanted;
    });
    const GodotValue* frames = (named == all.end() ? all.front() : *named).find("frames");
    if (!frames || frames->items.empty())
        return std::nullopt;
    const int frame = std::clamp(floorToInt(sprite.number("frame", 0)), 0, static_cast<int>(frames->items.size()) - 1);
    const GodotValue* texture = frames->items[frame].find("texture");
    if (!texture || texture->kind == GodotValue::Kind::Null)
        return std::nullopt;
    return project.texture({animations->key, *texture, animations->file, animations->line});
}

/// The part of its image that a Sprite2D shows.
Box godotSpriteArea(const GodotNode& sprite, Box area)
{
    if (const GodotEntry* region = sprite.find("region_rect"); region && sprite.flag("region_enabled", false))
        area = region->box().moved(area.position());
    const int columns = std::max(floorToInt(sprite.number("hframes", 1)), 1);
    const int rows = std::max(floorToInt(sprite.number("vframes", 1)), 1);
    const int frame = std::max(floorToInt(sprite.number("frame", 0)), 0);
    const Vec2 size{area.w / columns, area.h / rows};
    return {area.x + frame % columns * size.x, area.y + std::min(frame / columns, rows - 1) * size.y, size.x, size.y};
}

} // namespace

Tileset& GodotTilesets::setFor(const void* owner, const Tileset& like, int room)
{
    const bool isSheet = !like.image.empty();
    const Key key{owner, isSheet, like.tileWidth, like.tileHeight, like.offset.x, like.offset.y, like.fitsCells};
    if (const auto open = m_open.find(key);
        open != m_open.end() && (isSheet || m_imported.tilesets[open->second].tileCount + room <= kGodotCollectionRoom))
        return m_imported.tilesets[open->second];
    const int numbers = isSheet ? like.tileCount : kGodotCollectionRoom;
    m_sets.spend(1);
    m_numbers.spend(numbers);
    m_open[key] = m_imported.tilesets.size();
    Tileset& set = m_imported.tilesets.emplace_back(like);
    set.firstNumber = std::exchange(m_nextNumber, m_nextNumber + numbers);
    return set;
}

int GodotTilesets::inSheet(const void* owner, const Tileset& like, int index)
{
    return setFor(owner, like, 0).firstNumber + index;
}

int GodotTilesets::inCollection(const void* owner, const Tileset& like, std::vector<SheetTile> tiles)
{
    Tileset& set = setFor(owner, like, static_cast<int>(tiles.size()));
    const int first = set.tileCount;
    for (SheetTile& added : tiles) {
        for (AnimationFrame& frame : added.animation)
            frame.tile += first;
        set.tiles[set.tileCount++] = std::move(added);
    }
    return set.firstNumber + first;
}

SheetTile& GodotTilesets::tile(int number)
{
    Tileset& set = *std::ranges::find_if(m_imported.tilesets, [&](const Tileset& each) { return each.holds(number); });
    return set.tiles[number - set.firstNumber];
}

std::optional<Decal> GodotTilesets::decal(const GodotTexture& texture, const Box& area, const QTransform& transform)
{
    const bool isMirrored = transform.determinant() < 0;
    const Vec2 corner = godotMapped(transform, {isMirrored ? area.w : 0, 0});
    const Vec2 top = godotMapped(transform, {isMirrored ? 0 : area.w, 0}) - corner;
    const Vec2 side = godotMapped(transform, {isMirrored ? area.w : 0, area.h}) - corner;
    Decal picture{.box = {corner.x, corner.y, top.length(), side.length()},
                  .rotation = std::atan2(top.y, top.x) * 180 / std::numbers::pi};
    if (picture.box.empty() || !checkBox(area))
        return std::nullopt;
    if (!isMirrored) {
        picture.image = texture.image;
        picture.rect = area;
        return picture;
    }
    // Only a tile can be flipped.
    int& number = m_mirrored[{texture.image, {area.x, area.y, area.w, area.h}}];
    if (number == 0) {
        const Tileset like{
            .name = "Flipped pictures", .tileWidth = m_imported.tileSize.col, .tileHeight = m_imported.tileSize.row};
        number = inCollection(this, like, {{.image = texture.image, .rect = area}});
    }
    picture.tile = ArtCell{number, ArtCell::kFlipX}.packed();
    return picture;
}

std::optional<Decal> godotSpriteOf(GodotReader& reader, const GodotNode& node)
{
    const bool isStill = node.type == "Sprite2D";
    if ((!isStill && node.type != "AnimatedSprite2D") || !node.placing.isVisible || node.placing.isOnScreen)
        return std::nullopt;
    const GodotEntry* own = node.find("texture");
    const auto texture = isStill && own ? reader.project.texture(*own) : godotFrameTexture(reader.project, node);
    if (texture && !texture->area)
        reader.project.warn(concat("The image ", texture->image, " cannot be read, so its sprites were left out."));
    if (!texture || !texture->area)
        return std::nullopt;

    const Box area = isStill ? godotSpriteArea(node, *texture->area) : *texture->area;
    const Vec2 middle = node.point("offset") + (node.flag("centered", true) ? Vec2{} : area.size() / 2);
    const QTransform transform =
        QTransform::fromTranslate(-area.w / 2, -area.h / 2)
        * QTransform::fromScale(node.flag("flip_h", false) ? -1 : 1, node.flag("flip_v", false) ? -1 : 1)
        * QTransform::fromTranslate(middle.x, middle.y) * node.placing.transform;
    auto picture = reader.tilesets.decal(*texture, area, transform);
    if (picture)
        picture->opacity = godotTinted(node.placing.tint, node, "self_modulate").alphaF();
    return picture;
}

std::optional<Decal> takeGodotSprite(GodotReader& reader, const GodotNode& node)
{
    if (auto picture = godotSpriteOf(reader, node)) {
        reader.taken.insert(&node);
        return picture;
    }
    for (const GodotNode* child : node.children) {
        if (auto picture = child->isCollisionObject() ? std::nullopt : takeGodotSprite(reader, *child))
            return picture;
    }
    return std::nullopt;
}

} // namespace tilestep
