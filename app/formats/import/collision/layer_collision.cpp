#include "layer_collision.h"

#include "cell_shapes.h"
#include "formats/import/guess/tile_art.h"

#include <tilestep/geometry/text.h>

namespace tilestep {

CollisionGrid::Footprints LayerCollision::footprintsOfValues(const ImportedLayer& layer, const LayerGuess& guess)
{
    CollisionGrid::Footprints footprints;
    for (const auto& [number, guessed] : guess.values) {
        const ImportedValue value = layer.values.contains(number) ? layer.values.at(number) : ImportedValue{};
        const std::string label = concat(layer.art.name, ": ", value.name.empty() ? concat(number) : value.name);
        const Role role = m_roles.of(guessed.key, label, guessed.hint, m_grid.freeId(number));
        footprints[number] = {{Cell{}, m_grid.addId(number, {.name = value.name, .color = value.color}, role)}};
    }
    return footprints;
}

Role LayerCollision::roleOn(const TileLayer& on, int number, const SourceRoles::OwnRole& own)
{
    const bool yields = on.role == Role::Solid || on.role == Role::ByTile
                        || (on.role == Role::OneWay && (own.role == Role::Ladder || own.role == Role::Deadly));
    if (own.chosen || (yields && (own.role != Role::None || own.overrules)))
        return own.role;
    if (on.role == Role::Solid && on.guess.hasDecorations && !m_roles.isChosen(on.guess.key)
        && m_art.lookOf(number).isSeeThrough)
        return m_roles.of("art:see-through", "Tiles that are mostly see-through",
                          {.reason = "Their pictures are mostly see-through, as decorations are."});
    return on.role == Role::ByTile ? Role::None : on.role;
}

std::optional<Shape> LayerCollision::slopeOn(const TileLayer& on, int number)
{
    if (on.guess.slopes == LayerGuess::Slopes::None)
        return std::nullopt;
    const std::optional<Shape> slope = m_art.lookOf(number).slope;
    constexpr double kLeastRise = 0.2;
    if (!slope
        || (on.guess.slopes == LayerGuess::Slopes::Ramps
            && (slope->ceiling || std::abs(slope->left - slope->right) < kLeastRise)))
        return std::nullopt;
    const Role role =
        m_roles.of("art:slopes", "Slopes seen in the pictures",
                   {Role::Solid, "", "These solid tiles are drawn as slopes. With none they are blocks."});
    return role == Role::None ? std::nullopt : slope;
}

/// `picture` is where the tile is drawn, and `block` is what it fills if it has no shapes.
LayerCollision::TileShapes LayerCollision::shapesOf(const TileLayer& on, ArtCell art, const Box& picture,
                                                    const Box& block)
{
    const SourceRoles::OwnRole own = m_roles.ofTile(art.number);
    const Role role = roleOn(on, art.number, own);
    constexpr double kRounding = 1e-6;
    TileShapes found{.slack = kRounding};
    const auto add = [&](const ImportedShape& shape, Role shapeRole) {
        if (shapeRole != Role::None)
            found.shapes.push_back({.points = shape.points, .isLine = shape.isLine, .role = shapeRoleOf(shapeRole)});
    };
    if (!own.shaped) {
        const auto slope = role == Role::Solid && picture == block ? slopeOn(on, art.number) : std::nullopt;
        const ImportedShape drawn{
            polygonOfShape(slope.value_or(Shape{}), m_imported.pictureSize(art.number), {}).points};
        add(slope ? m_imported.shapesOver(art, picture, {drawn}).front() : outlineOf(block), role);
        return found;
    }

    const bool shapesSpeak = !own.chosen && role != Role::None && (on.role == Role::Solid || on.role == Role::ByTile);
    bool isStated = m_imported.tile(art.number)->stated.has_value();
    for (const ImportedShape& shape : m_imported.shapesOver(art, picture)) {
        add(shape, shapesSpeak ? m_roles.ofShape(shape, role) : role);
        isStated = isStated || shape.stated;
    }
    // A point that was placed with the mouse is often a little off, and a walker would catch on the step.
    if (!isStated)
        found.slack = std::max(0.5, std::min(m_imported.tileSize.col, m_imported.tileSize.row) / 40.0);
    return found;
}

/// Where a tile is drawn, counted from its cell.
Box LayerCollision::pictureOf(ArtCell art) const
{
    const Vec2 cell = m_grid.layout().tileSize();
    const Tileset* tileset = m_imported.tilesetOf(art.number);
    Vec2 size = m_imported.pictureSize(art.number);
    if ((art.flips & ArtCell::kFlipDiagonal) != 0)
        std::swap(size.x, size.y);
    size = !tileset || tileset->fitsCells ? cell : size;
    return Box{0, cell.y - size.y, size.x, size.y}.moved(tileset ? tileset->offset : Vec2{});
}

CollisionGrid::Footprint LayerCollision::footprintOf(const TileLayer& on, ArtCell art)
{
    const Box picture = pictureOf(art);
    const TileShapes found =
        shapesOf(on, art, picture, on.layer.coversPictures ? picture : m_grid.layout().boundsOf({}));
    return m_grid.footprintOf(found.shapes, found.slack);
}

CollisionGrid::Footprints LayerCollision::footprintsOfTiles(const TileLayer& on, LaidCollision& laid)
{
    CollisionGrid::Footprints footprints;
    for (const std::int32_t packed : on.guess.used) {
        const ArtCell art = ArtCell::unpack(packed);
        const auto upright = art.flips == 0 ? std::nullopt : CollisionGrid::ownIdOf(footprintOf(on, {art.number}));
        CollisionGrid::Footprint footprint = footprintOf(on, art);
        const auto id = CollisionGrid::ownIdOf(footprint);
        if (const auto painted = art.flips == 0 ? id : upright)
            laid.tileIds[art.number] = *painted;
        if (id && upright && id != upright && pictureOf(art) == m_grid.layout().boundsOf({}))
            footprint.front().second = m_grid.turnedId(*id, {*upright, art.flips});
        if (!footprint.empty())
            footprints[packed] = std::move(footprint);
    }
    return footprints;
}

void LayerCollision::addDecals(const TileLayer& on)
{
    for (const Decal& decal : *on.layer.art.decals) {
        const Box box = decal.box.moved(on.layer.art.offset);
        if (decal.tile == 0 || !overlaps(box, m_grid.layout().bounds()))
            continue;
        const Cell home = m_grid.layout().cellAt(intersection(box, m_grid.layout().bounds()).centre());
        const Box picture = box.at(box.position() - m_grid.layout().boundsOf(home).position());
        const TileShapes found = shapesOf(on, ArtCell::unpack(decal.tile), picture, picture);
        m_grid.put(m_grid.footprintOf(found.shapes, found.slack), home);
    }
}

void LayerCollision::addLayers(const Guess& guess, LaidCollision& laid)
{
    // Values come first, so that they keep their numbers as ids.
    std::vector<CollisionGrid::Footprints> footprints(m_imported.layers.size());
    for (std::size_t index = 0; index < footprints.size(); ++index)
        footprints[index] = footprintsOfValues(m_imported.layers[index], guess.layers[index]);

    for (std::size_t index = 0; index < footprints.size(); ++index) {
        const ImportedLayer& layer = m_imported.layers[index];
        TileLayer on{layer, guess.layers[index]};
        if (layer.kind == ImportedLayer::Kind::Tiles) {
            on.role = m_roles.of(on.guess.key, "Layer " + layer.art.name, on.guess.hint);
            footprints[index] = footprintsOfTiles(on, laid);
        }
        if (!footprints[index].empty())
            m_grid.putLayer(layer.art.cells, footprints[index], layer.art.offset);
        if (layer.kind != ImportedLayer::Kind::Tiles)
            continue;
        addDecals(on);
        if (!footprints[index].empty() && m_grid.isOnGrid(layer.art.offset))
            laid.paintedLayers.insert(index);
    }
}

} // namespace tilestep
