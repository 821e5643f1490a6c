#include "hero.h"

#include "formats/strings.h"
#include "openings.h"
#include "source_id.h"
#include "start_trial.h"

#include <tilestep/geometry/text.h>

namespace tilestep {
namespace {

class SpotFinder {
public:
    explicit SpotFinder(const Level& level) : m_map(level.map)
    {
        for (const Entity& entity : *level.entities) {
            if (entity.deadly || entity.solid.value_or(false))
                m_obstacles.push_back(entity.box);
        }
        for (const CollisionShape& shape : m_map.collisionShapes()) {
            if (shape.role == CollisionShape::Role::Deadly)
                m_obstacles.push_back(shape.bounds());
        }
    }

    /// Only places in the cells that hold 1 are then free.
    void keepTo(Grid cells) { m_allowed = std::move(cells); }

    [[nodiscard]] bool isFree(const Box& box)
    {
        if (m_allowed && m_allowed->at(m_map.cellAt(box.centre())) == 0)
            return false;
        const auto isDeadly = [](const CollisionShape& shape) { return shape.role == CollisionShape::Role::Deadly; };
        for (const Cell cell : m_map.cellsUnder(box)) {
            ++m_tests;
            const Tile* tile = m_map.tileAt(cell);
            if ((m_map.isSolid(cell) && !m_map.isSpecial(cell))
                || (tile && (tile->deadly || std::ranges::any_of(tile->collisionShapes, isDeadly))))
                return false;
        }
        m_tests += std::ssize(m_obstacles);
        return std::ranges::none_of(m_obstacles, [&](const Box& obstacle) { return overlaps(obstacle, box); })
               && isClear(box);
    }

    /// The free place nearest to `wanted` whose feet are on a cell's lower edge. With `standing`, a floor is under
    /// them.
    [[nodiscard]] std::optional<Box> nearest(const Box& wanted, bool standing)
    {
        const CellRange all = m_map.range();
        const Cell from = m_map.cellAt({wanted.centre().x, wanted.bottom() - 0.5});
        const Cell middle{std::max(0, std::min(from.col, all.last.col)), std::max(0, std::min(from.row, all.last.row))};
        constexpr std::int64_t kMostTests = 100'000'000;
        m_tests = 0;
        for (int distance = 0; distance < std::max(m_map.cols(), m_map.rows()); ++distance) {
            const CellRange ring = CellRange{middle, middle}.grown(distance);
            const Cell topRight{ring.last.col, ring.first.row};
            const Cell bottomLeft{ring.first.col, ring.last.row};
            for (const CellRange side : {CellRange{ring.first, topRight}, CellRange{ring.first, bottomLeft},
                                         CellRange{topRight, ring.last}, CellRange{bottomLeft, ring.last}}) {
                for (const Cell cell : side.clippedTo(all)) {
                    const Box floor = m_map.boundsOf(cell);
                    const Box box = wanted.at({floor.centre().x - wanted.w / 2, floor.bottom() - wanted.h});
                    if ((!standing || hasFloor(box, cell + Cell{0, 1})) && isFree(box))
                        return box;
                    if (m_tests > kMostTests)
                        return std::nullopt;
                }
            }
        }
        return std::nullopt;
    }

private:
    [[nodiscard]] bool isClear(const Box& box)
    {
        constexpr int kTestsPerQuery = 20;
        m_tests += kTestsPerQuery + std::ssize(m_map.collisionShapes()) / kTestsPerQuery;
        return isClearOfWalls(m_map, box);
    }

    [[nodiscard]] bool hasFloor(const Box& box, Cell below)
    {
        return m_map.range().contains(below)
               && (m_map.isSolid(below)
                   || (!m_map.collisionShapes().empty() && !isClear({box.x, box.bottom(), box.w, m_map.tileSize().y})));
    }

    const TileMap& m_map;
    std::vector<Box> m_obstacles;
    std::optional<Grid> m_allowed;
    std::int64_t m_tests = 0;
};

/// The controllers' defaults suit cells of 16 pixels.
void giveController(Entity& hero, const std::string& controller, const TileMap& map, const Rules& rules)
{
    hero.controller = controller;
    hero.resolver.clear();
    const std::string source = sourceIdOf(hero.fields);
    hero.fields = hero.options = {};
    hero.idleFields.clear();
    markSource(hero.fields, source);
    scaleSpeeds(hero, std::max<double>(map.tileHeight(), hero.box.h / 2) / 16, rules);
}

/// Moves a hero out of the walls. One whose start is not `marked` goes to a free spot, and onto a floor if it `falls`.
void placeHero(Entity& hero, OpenedLevel& opened, bool marked, bool falls, bool isRoom)
{
    const TileMap& map = opened.level.map;
    hero.box = bodyAt(hero.box, map.tileSize());
    // A start is often put on the line of the floor, or drawn a little larger than the body.
    if (const auto near = marked ? nudgedClear(map, hero.box, hero.box.size() * 0.75) : std::nullopt) {
        hero.box = *near;
        return;
    }
    SpotFinder spots(opened.level);
    if (const auto open = isRoom && !marked ? findOpenPart(map) : std::nullopt) {
        spots.keepTo(open->cells);
        hero.box = hero.box.moved(map.boundsOf(open->entrance).centre() - hero.box.centre());
    }
    auto spot = !marked && falls ? spots.nearest(hero.box, true) : std::nullopt;
    spot = spot ? spot : spots.nearest(hero.box, false);
    hero.box = spot.value_or(hero.box);
    if (!spot)
        opened.warnings.emplace_back("There is no free spot for the hero.");
    else if (marked)
        opened.warnings.push_back(
            concat(inQuotes(hero.name), " was in a wall or off the map, and was moved to a free spot."));
}

/// A start is often marked with the size of the hero's picture, which the ways out of the room were not made for.
void shrinkHeroToOpenings(Entity& hero, OpenedLevel& opened)
{
    const TileMap& map = opened.level.map;
    const Vec2 usual = bodyAt({}, map.tileSize()).size();
    const auto standing = [&](double w, double h) {
        return Box{hero.box.centre().x - w / 2, hero.box.bottom() - h, w, h};
    };
    Box smaller = standing(hero.box.w > map.tileWidth() ? usual.x : hero.box.w,
                           hero.box.h > map.tileHeight() ? usual.y : hero.box.h);
    if (smaller.size() == hero.box.size())
        return;
    if (const int openings = countOpeningsFrom(map, smaller); openings <= countOpeningsFrom(map, hero.box)) {
        // One that is only a little wider than a cell is meant for shafts of one, which the other rooms may have.
        if (openings == 0 || smaller.w == hero.box.w || hero.box.w >= 1.5 * map.tileWidth())
            return;
        smaller = standing(smaller.w, hero.box.h);
    }
    if (hero.sprite)
        hero.sprite->offset = hero.sprite->offset + hero.box.position() - smaller.position();
    hero.box = smaller;
    opened.heroNote +=
        concat(" It is made ", smaller.w, " by ", smaller.h, " pixels, to fit the ways out of its room.");
}

} // namespace

const Entity* findHero(const Level& level, const Rules& rules)
{
    const auto found = std::ranges::find_if(*level.entities, [&](const Entity& entity) {
        const auto type = rules.controller(entity.controller);
        return type && (*type)->role == ControllerType::Role::Player;
    });
    return found == level.entities->end() ? nullptr : &*found;
}

std::vector<const ControllerType*> heroTypes(const Rules& rules)
{
    std::vector<const ControllerType*> types;
    for (const ControllerType& type : rules.controllers) {
        if (type.role == ControllerType::Role::Player)
            types.insert(type.name == "platformer" ? types.begin() : types.end(), &type);
    }
    return types;
}

void scaleSpeeds(Entity& entity, double factor, const Rules& rules)
{
    const std::vector<Setting>& declared = (*rules.controller(entity.controller))->fields;
    const Settings fields(declared, entity.fields);
    for (const Setting& field : declared) {
        if (!field.inPixels || factor == 1 || entity.idleFields.contains(field.name))
            continue;
        if (field.kind == Setting::Kind::Point)
            entity.fields.set(field.name, limits::clamped(fields.point(field.name) * factor));
        else if (const double value = fields.number(field.name); value != 0)
            entity.fields.set(field.name, std::min(value * factor, limits::kCoordinate));
    }
}

Box bodyAt(const Box& marked, Vec2 tileSize)
{
    constexpr double kMostCells = 8;
    if (!marked.empty() && marked.w <= kMostCells * tileSize.x && marked.h <= kMostCells * tileSize.y)
        return marked;
    const Vec2 size = tileSize * 0.75;
    return Box::between({}, size).at(marked.centre() - size / 2);
}

Result<> settleHero(OpenedLevel& opened, const HeroPlan& plan, const ReadOptions& options)
{
    const std::optional<Entity>& start = plan.start;
    Level& level = opened.level;
    std::string& controller = opened.choices.hero = options.choices.hero;
    std::vector<std::string> names;
    std::ranges::transform(heroTypes(*options.rules), std::back_inserter(names), &ControllerType::name);
    if (!controller.empty() && controller != "none" && std::ranges::count(names, controller) == 0)
        return Error{.place = "--hero",
                     .cause = concat("expected ", commaList(names), " or none, found ", inQuotes(controller))};

    if (const Entity* own = findHero(level, *options.rules)) {
        const auto index = static_cast<int>(own - level.entities->data());
        opened.heroNote = concat("The hero is ", inQuotes(own->name), ", as the file says.");
        if (controller.empty() || controller == own->controller)
            controller = own->controller;
        else if (controller == "none")
            level.entities.edit().erase(level.entities.edit().begin() + index);
        else
            giveController(level.entities.edit(index), controller, level.map, *options.rules);
        return {};
    }
    if (controller == "none" || (controller.empty() && !start && !options.offersHero)) {
        opened.heroNote =
            controller.empty() ? "No object marks the hero's start; --hero adds a hero at a free spot." : "";
        controller = "none";
        return {};
    }

    Entity hero = start.value_or(Entity{.name = "hero", .box = Box{}.at(level.map.bounds().centre())});
    opened.heroNote = start ? concat("The hero starts at the object ", inQuotes(hero.name), ".")
                            : "No object marks the hero's start, so the hero is at a free spot.";
    if (plan.isInCell)
        opened.heroNote = "The hero starts in the cell that is marked for it.";
    if (controller.empty() && !plan.viewReason.empty())
        opened.heroNote += concat(" The map is seen from ", plan.isSideView ? "the side" : "above", ", because ",
                                  plan.viewReason, ".");
    if (controller.empty())
        controller = plan.isSideView ? "platformer" : "top_down";
    if (!plan.isTrueBody) {
        placeHero(hero, opened, start.has_value(), controller == "platformer", options.isRoom);
        if (options.isRoom)
            shrinkHeroToOpenings(hero, opened);
        opened.guessedHeroSize = hero.box.size();
    }
    giveController(hero, controller, level.map, *options.rules);
    // Shapes that were drawn by hand seldom meet exactly.
    if (controller == "platformer" && level.map.hasCollisionShapes())
        hero.options.set("step_up", plan.isTrueBody ? 1 : std::max(1, level.map.tileHeight() / 8));
    level.entities.edit().insert(level.entities.edit().begin(), std::move(hero));
    return {};
}

} // namespace tilestep
