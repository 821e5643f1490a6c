#include "sketch.h"

#include "hints.h"

#include <algorithm>

namespace tilestep {
namespace {

constexpr int kFewestSketchThings = 3;

CellRange sketchWindow(Cell size, Cell middle)
{
    constexpr int kMostRows = 128;
    constexpr int kMostCells = 128 * 128;
    Cell extent{0, std::min(size.row, kMostRows)};
    extent.col = std::min(size.col, kMostCells / std::max(extent.row, 1));
    extent.row = std::min(size.row, kMostCells / std::max(extent.col, 1));
    const Cell first{std::clamp(middle.col - extent.col / 2, 0, size.col - extent.col),
                     std::clamp(middle.row - extent.row / 2, 0, size.row - extent.row)};
    return {first, first + extent - Cell{1, 1}};
}

bool namesCollider(std::string_view name)
{
    const auto hint = hintInName(name);
    return hint ? hint->role != Role::None || hint->isScenery : namesSolidObject(name) || namesPlatform(name);
}

} // namespace

Sketch::Sketch(const ImportedMap& imported, const HeroStart& start)
    : m_imported(imported), m_start(start), m_tileSize(Pixel{imported.tileSize.col, imported.tileSize.row}.corner()),
      m_window(sketchWindow(imported.size, startCell().value_or(Cell{0, imported.size.row})))
{
    findThings(imported);
}

void Sketch::findThings(const ImportedMap& imported)
{
    constexpr std::size_t kMostThings = 256;
    constexpr double kMostCols = 8; // an enemy is often marked by the stretch that it patrols
    constexpr double kMostRows = 3;
    for (const ImportedLayer& layer : imported.layers) {
        const bool isTerrain = layer.scrolls || (namesCollider(layer.art.name) && &layer != m_start.layer);
        for (const ImportedObject& object : layer.objects) {
            if (isTerrain || m_things.size() == kMostThings)
                break;
            if (object.box.w <= kMostCols * m_tileSize.x && object.box.h <= kMostRows * m_tileSize.y
                && m_window.contains(cellAt(object.box.centre())) && object.stated.value_or(Role::None) == Role::None
                && !namesCollider(object.name) && !namesCollider(object.type))
                m_things.push_back(object.box);
        }
    }
}

Cell Sketch::cellAt(Vec2 point) const
{
    return {floorToInt(point.x / m_tileSize.x), floorToInt(point.y / m_tileSize.y)};
}

bool Sketch::spend(double cells)
{
    m_cellsLeft -= cells;
    return m_cellsLeft >= 0;
}

Patch Sketch::ofCells(const ImportedLayer& layer, const std::function<bool(std::int32_t)>& test)
{
    Patch patch = blank();
    const Cell shift = cellAt(layer.art.offset + m_tileSize / 2);
    std::map<std::int32_t, bool> passes;
    for (const Cell cell : spend(m_window.cols() * m_window.rows()) ? m_window : CellRange{}) {
        const std::int32_t value = layer.art.cells.at(cell - shift);
        if (value == 0)
            continue;
        const auto [known, isNew] = passes.try_emplace(value);
        if (isNew)
            known->second = test(value);
        if (known->second)
            patch.add(cell);
    }
    return patch;
}

void Sketch::addOutline(Patch& patch, const ImportedShape& outline)
{
    const Box box = boundsOf({&outline, 1});
    const CellRange cells = CellRange{cellAt(box.position()), cellAt(box.position() + box.size())}.clippedTo(m_window);
    if (cells.empty() || !spend(1.0 * cells.cols() * cells.rows() * static_cast<double>(outline.points.size())))
        return;
    const Polygon polygon{outline.points};
    for (const Cell cell : outline.isLine ? CellRange{} : cells) {
        if (polygon.contains({(cell.col + 0.5) * m_tileSize.x, (cell.row + 0.5) * m_tileSize.y}))
            patch.add(cell);
    }
    // What is thinner than a cell takes the cells that lie under its top, or under its lines.
    const std::vector<Vec2> top{box.position(), box.position() + Vec2{box.w, 0}};
    if (!outline.isLine && box.h >= m_tileSize.y)
        return;
    const std::vector<Vec2>& line = outline.isLine ? outline.points : top;
    for (std::size_t index = 1; index < line.size(); ++index) {
        const Vec2 along = line[index] - line[index - 1];
        const int steps = std::min(ceilToInt(along.length() / m_tileSize.x), cells.cols() + cells.rows());
        for (int step = 0; step < steps; ++step)
            patch.add(cellAt(line[index - 1] + along * (step + 0.5) / steps + Vec2{0, m_tileSize.y / 4}));
    }
}

void Sketch::addObject(Patch& patch, const ImportedObject& object)
{
    for (const ImportedShape& outline : object.outlines) {
        if (!isDrawnAround(m_imported, outline, m_start))
            addOutline(patch, outline);
    }
}

std::optional<Cell> Sketch::startCell() const
{
    // A point is often put on the line of the floor.
    return m_start.box ? std::optional(cellAt(m_start.box->centre() - Vec2{0, m_tileSize.y / 8})) : std::nullopt;
}

bool Sketch::liesOn(const Box& thing, const Patch& patch) const
{
    const Cell cell = cellAt(thing.centre());
    return patch.has(cell) && (patch.has(cell - Cell{0, 1}) || cell.row == 0);
}

bool Sketch::touches(const Box& thing, const Patch& patch, Side side) const
{
    const double way = signOf(side) * m_tileSize.y;
    const Vec2 middle = thing.centre();
    return !patch.has(cellAt({middle.x, middle.y - way / 4}))
           && patch.has(cellAt({middle.x, thing.edge(side) + way * (thing.empty() ? 0.75 : 0.3)}));
}

bool Sketch::startStandsOn(const Patch& patch) const
{
    return m_start.box && touches(*m_start.box, patch, Side::Down);
}

std::optional<bool> Sketch::isWalkedOver(const Patch& patch) const
{
    if (m_start.box && liesOn(*m_start.box, patch))
        return true;
    if (std::ssize(m_things) < kFewestSketchThings)
        return m_start.box ? std::optional(false) : std::nullopt;
    return liesUnderMostThings(patch);
}

bool Sketch::liesUnderMostThings(const Patch& patch) const
{
    const auto lying = std::ranges::count_if(m_things, [&](const Box& thing) { return liesOn(thing, patch); });
    return lying >= kFewestSketchThings && 3 * lying > 2 * std::ssize(m_things);
}

std::optional<bool> Sketch::isStoodOn(const Patch& patch) const
{
    if (std::ssize(m_things) < kFewestSketchThings)
        return std::nullopt;
    const auto touching = [&](Side side) {
        return std::ranges::count_if(m_things, [&](const Box& thing) { return touches(thing, patch, side); });
    };
    const auto lead = touching(Side::Down) - touching(Side::Up);
    return lead >= 2 && 4 * lead >= std::ssize(m_things);
}

} // namespace tilestep
