#include "tile_map.h"

#include "shape_index.h"
#include "wall_lookup.h"

#include <cassert>

namespace tilestep {

TileMap::TileMap(Grid grid, int tileWidth, int tileHeight, std::set<TileId> solidIds, std::map<TileId, Tile> tiles)
    : m_solidIds(std::move(solidIds)), m_tiles(std::move(tiles))
{
    setTileSize(tileWidth, tileHeight);
    setGrid(std::move(grid));
    for (const auto& [id, described] : *m_tiles) {
        if (!described.collisionShapes.empty())
            indexShapesOf(id);
    }
    surveyShapes();
}

void TileMap::setTileSize(int width, int height)
{
    assert(width > 0 && height > 0);
    m_tileSize = Pixel{width, height}.corner();
    measure();
    for (const auto& entry : *m_tiles)
        formTile(entry.first);
}

void TileMap::measure()
{
    constexpr std::int64_t kOne = std::int64_t{1} << kFractionBits;
    m_size = {m_cols * m_tileSize.x, m_rows * m_tileSize.y};
    m_bounds = Box::between(boundsOf(m_range.first).position(), boundsOf(m_range.last + Cell{1, 1}).position());
    m_linesPerPixel = {kOne / tileWidth() + 1, kOne / tileHeight() + 1};
}

void TileMap::setGrid(Grid grid)
{
    m_grid = std::move(grid);
    m_cols = m_grid.cols();
    m_rows = m_grid.rows();
    m_range = m_grid.range();
    m_margin.reset();
    measure();
    rebuildBits();
}

void TileMap::setMargin(Grid ids, int width)
{
    m_range = m_grid.range().grown(width);
    assert(ids.cols() == m_range.cols() && ids.rows() == m_range.rows());
    m_margin = std::make_shared<const Grid>(std::move(ids));
    measure();
}

void TileMap::set(Cell cell, TileId id)
{
    if (!isInside(cell) || at(cell) == id)
        return;
    m_grid.set(cell, id, kOutside);

    const RowBits bits = bitsOf(id);
    const unsigned shift = cell.col % kBlockSide;
    const std::uint64_t others = ~(std::uint64_t{1} << shift);
    RowBits& row = m_blocks.edit()[blockIndex(cell)].edit()[cell.row % kBlockSide];
    row = {.solid = (row.solid & others) | bits.solid << shift,
           .special = (row.special & others) | bits.special << shift};
}

void TileMap::setSolidIds(std::set<TileId> ids)
{
    if (ids == *m_solidIds)
        return;
    m_solidIds = std::move(ids);
    rebuildBits();
}

void TileMap::setSolid(TileId id, bool solid)
{
    std::set<TileId> ids = *m_solidIds;
    if (solid)
        ids.insert(id);
    else
        ids.erase(id);
    setSolidIds(std::move(ids));
}

void TileMap::setTile(TileId id, Tile tile)
{
    const RowBits before = bitsOf(id);
    Tile& stored = editTiles()[id];
    const bool reshaped = stored.collisionShapes != tile.collisionShapes;
    stored = std::move(tile);
    formTile(id);
    if (reshaped) {
        indexShapesOf(id);
        surveyShapes();
    }
    if (bitsOf(id).special != before.special)
        rebuildBits();
}

void TileMap::removeTile(TileId id)
{
    setTile(id, {});
    editTiles().erase(id);
    if (tile(id))
        m_lowTiles.edit()[id] = nullptr;
}

std::map<TileId, Tile>& TileMap::editTiles()
{
    const auto* shared = &*m_tiles;
    std::map<TileId, Tile>& own = m_tiles.edit();
    if (&own == shared)
        return own;
    std::vector<const Tile*>& low = m_lowTiles.edit();
    for (const auto& [id, described] : own) {
        if (static_cast<std::size_t>(id) < low.size())
            low[id] = &described;
    }
    return own;
}

const Tile* TileMap::findTile(TileId id) const
{
    const auto found = m_tiles->find(id);
    return found == m_tiles->end() ? nullptr : &found->second;
}

TileMap::RowBits TileMap::bitsOf(TileId id) const
{
    if (id == kOutside)
        return {.solid = 1};
    const Tile* described = tile(id);
    const bool special = described && (!described->hasShape(Shape::Type::None) || described->blocks);
    return {.solid = m_solidIds->count(id), .special = special ? 1U : 0U};
}

void TileMap::rebuildBits()
{
    m_hasSpecialTiles =
        std::ranges::any_of(*m_tiles, [this](const auto& entry) { return bitsOf(entry.first).special != 0; });
    std::array<RowBits, 256> ofSmallIds;
    for (TileId id = 0; id < std::ssize(ofSmallIds); ++id)
        ofSmallIds[id] = bitsOf(id);

    m_blocksAcross = (m_cols + kBlockSide - 1) / kBlockSide;
    std::vector<Shared<Block>> blocks(m_blocksAcross * ((m_rows + kBlockSide - 1) / kBlockSide), Shared<Block>());
    std::vector<TileId> ids;
    for (int row = 0; row < m_rows; ++row) {
        m_grid.readRow(row, ids);
        ids.resize(m_blocksAcross * kBlockSide, kOutside);
        for (Cell first{0, row}; first.col < m_cols; first.col += kBlockSide) {
            RowBits word;
            for (unsigned shift = 0; shift < kBlockSide; ++shift) {
                const TileId id = ids[first.col + shift];
                const RowBits bits = id >= 0 && id < std::ssize(ofSmallIds) ? ofSmallIds[id] : bitsOf(id);
                word.solid |= bits.solid << shift;
                word.special |= bits.special << shift;
            }
            if (word.solid != 0 || word.special != 0)
                blocks[blockIndex(first)].edit()[row % kBlockSide] = word;
        }
    }
    m_blocks = std::move(blocks);
}

void TileMap::setCollisionShapes(std::vector<CollisionShape> shapes)
{
    m_shapeIndex = shapes.empty() ? nullptr : std::make_shared<const ShapeIndex>(shapes);
    m_collisionShapes = std::move(shapes);
    surveyShapes();
}

const CollisionShape* TileMap::collisionShape(const ShapeId& id) const
{
    const Tile* owner = id.cell ? tileAt(*id.cell) : nullptr;
    if (id.cell && !owner)
        return nullptr;
    const std::vector<CollisionShape>& shapes = owner ? owner->collisionShapes : *m_collisionShapes;
    return id.index >= 0 && id.index < std::ssize(shapes) ? &shapes[id.index] : nullptr;
}

void TileMap::formTile(TileId id)
{
    constexpr TileId kMostForms = 16'384;
    m_hasHadLadders = m_hasHadLadders || findTile(id)->shape.type == Shape::Type::Ladder;
    if (id < 0 || id >= kMostForms)
        return;
    std::vector<Form>& forms = m_forms.edit();
    forms.resize(std::max<std::size_t>(forms.size(), id + 1));
    m_lowTiles.edit().resize(forms.size());
    m_lowTiles.edit()[id] = findTile(id);
    forms[id] = Form::of(*tile(id), m_tileSize);
}

void TileMap::indexShapesOf(TileId id)
{
    if (const std::vector<CollisionShape>& shapes = tile(id)->collisionShapes; shapes.empty())
        m_tileShapeIndices.edit().erase(id);
    else
        m_tileShapeIndices.edit()[id] = std::make_shared<const ShapeIndex>(shapes);
}

void TileMap::surveyShapes()
{
    m_shapeRoles = 0;
    m_tileShapeBounds = {};
    const auto noteRoles = [this](const std::vector<CollisionShape>& shapes) {
        for (const CollisionShape& shape : shapes)
            m_shapeRoles |= 1U << static_cast<unsigned>(shape.role);
    };
    noteRoles(*m_collisionShapes);
    for (const auto& [id, index] : *m_tileShapeIndices) {
        noteRoles(tile(id)->collisionShapes);
        m_tileShapeBounds = hull(m_tileShapeBounds, index->bounds());
    }
}

bool operator==(const TileMap& a, const TileMap& b)
{
    return a.m_tileSize == b.m_tileSize && a.m_pits == b.m_pits && a.m_solidIds == b.m_solidIds
           && a.m_tiles == b.m_tiles && a.m_grid == b.m_grid && a.m_collisionShapes == b.m_collisionShapes
           && a.m_range == b.m_range && (!a.m_margin || !b.m_margin || *a.m_margin == *b.m_margin);
}

std::int64_t countOnSolid(const TileMap& map, const Silhouette& silhouette)
{
    std::int64_t total = silhouette.count() - silhouette.countIn(map.bounds());
    for (const Cell cell : map.cellsUnder(silhouette.bounds()).clippedTo(map.range())) {
        if (map.isSolid(cell))
            total += silhouette.countIn(map.boundsOf(cell));
    }
    return total;
}

WallLookup::RowBits WallLookup::bitsInMany(const TileMap& map, const CellRange& cells)
{
    constexpr int kLastInBlock = kBlockSide - 1;
    RowBits found;
    for (int row = cells.first.row; row <= cells.last.row; ++row) {
        for (int col = cells.first.col; col <= cells.last.col; col = (col | kLastInBlock) + 1) {
            const RowBits bits = bitsInFew(map, {{col, row}, {std::min(col | kLastInBlock, cells.last.col), row}});
            found = {found.solid | bits.solid, found.special | bits.special};
        }
    }
    return found;
}

} // namespace tilestep
