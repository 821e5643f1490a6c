#pragma once

#include "resolve/random_scene.h"
#include "support/sketch.h"

#include <tilestep/analysis/detector.h>

namespace tilestep::test {

/// A small level with every kind of tile, a hero, and perhaps platforms, blocks and a patrol. Every entity that has a
/// resolver starts in the open. Half of all numbers are round, because exact ties are where things go wrong.
class RandomLevel {
public:
    RandomLevel(int seed, std::string resolver) : m_dice(seed), m_resolver(std::move(resolver))
    {
        const bool topDown = m_dice.oneIn(3);
        m_level.map = randomMap(topDown);
        for (int count = m_dice.pick({0, 0, 1, 2, 3, 5}); count > 0; --count)
            addPlatform();
        if (m_dice.oneIn(4))
            add({.box = randomBox(24, 24), .solid = true});
        if (topDown)
            addMover("top_down", {{"speed", number(20, m_dice.pick({300, 300, 1500}))}});
        else
            addMover("platformer", {{"speed", number(20, 300)},
                                    {"gravity", m_dice.pick({900.0, 900.0, number(100, 3000)})},
                                    {"acceleration", m_dice.pick({0, 0, 600})},
                                    {"wall_jump", m_dice.pick({0, 140})},
                                    {"dash", m_dice.pick({0, 300, 1500})}});
        if (m_dice.oneIn(4))
            addMover("patrol", {{"speed", number(10, 120)}, {"gravity", topDown ? 0 : 900}});
        if (m_dice.oneIn(4))
            addMover("projectile", {{"velocity", Vec2{number(-400, 400), number(-400, 400)}},
                                    {"gravity", m_dice.pick({0, 900})},
                                    {"bounce", m_dice.pick({0.5, 1.0})}});
    }

    [[nodiscard]] const Level& level() const { return m_level; }

private:
    double number(double low, double high)
    {
        const double value = m_dice.between(low, high);
        const double grain = m_dice.pick({0.0, 0.1, 1.0, 4.0});
        return grain == 0 ? value : std::ceil(value / grain) * grain;
    }

    Vec2 randomPoint() { return {number(0, m_level.map.bounds().w - 16), number(0, m_level.map.bounds().h - 16)}; }
    Box randomBox(double widest, double tallest)
    {
        return Box{0, 0, number(3, widest), number(3, tallest)}.at(randomPoint());
    }

    TileMap randomMap(bool topDown)
    {
        // A level has only some of the kinds, so that like tiles often meet.
        constexpr std::string_view kKinds = "-H/\\abcd_7Fv^()<>nuims";
        std::string palette = "#";
        for (int count = 1 + m_dice.below(6); count > 0; --count)
            palette += kKinds[m_dice.below(kKinds.size())];
        std::vector<std::string> rows(5 + m_dice.below(3));
        const int cols = 6 + m_dice.below(5);
        const int sparseness = 3 + m_dice.below(4);
        for (std::string& row : rows) {
            while (std::ssize(row) < cols)
                row += m_dice.oneIn(&row == &rows.back() ? 1 : sparseness)
                           ? palette[m_dice.below(static_cast<int>(palette.size()))]
                           : '.';
        }

        TileMap map = sketch(rows, m_dice.pick({16, 16, 16, 8, 10}));
        for (const auto& [id, side] : {std::pair{'^', Side::Up}, {'(', Side::Left}, {')', Side::Right}})
            map.setTile(id, {.shape = {.type = Shape::Type::Ledge, .direction = side}});
        for (const auto& [id, way] : {std::pair{'<', Vec2{-1, 0}}, {'>', {1, 0}}, {'n', {0, -1}}, {'u', {0, 1}}}) {
            map.setTile(id, {.conveyor = way * number(10, 150)});
            map.setSolid(id, !topDown);
        }
        map.setTile('s', {.shape = Shape::slope(m_dice.between(0, 1), m_dice.between(0, 1), m_dice.oneIn(3))});
        map.setTile('i', {.friction = 0.05});
        map.setSolid('i', !topDown);
        map.setTile('m', {.shape = {.type = Shape::Type::Mask, .mask = randomMask(map.tileWidth(), map.tileHeight())}});
        if (m_dice.oneIn(4))
            map.setPits({kSides[m_dice.below(4)]});
        return map;
    }

    /// A disc, or noise.
    Mask randomMask(int width, int height)
    {
        if (m_dice.oneIn(3))
            return m_dice.mask(width, height);
        return {width, height,
                [=](int x, int y) { return std::hypot((x + 0.5) / width - 0.5, (y + 0.5) / height - 0.5) <= 0.5; }};
    }

    void add(Entity entity)
    {
        entity.name = entity.controller + std::to_string(m_level.entities->size());
        m_level.entities.edit().push_back(std::move(entity));
    }

    void addPlatform()
    {
        const Box box = randomBox(48, 12);
        const Vec2 far = randomPoint();
        const Vec2 end = m_dice.pick({far, Vec2{far.x, box.y}, Vec2{box.x, far.y},
                                      box.position() + Vec2{m_dice.pick({0.0, 1.0}), number(0, 2)}});
        add({.box = box, .controller = "path", .fields = {{"points", Array{Value(end)}}, {"speed", number(10, 120)}}});
    }

    void addMover(const std::string& controller, const Object& fields)
    {
        for (int attempt = 0; attempt < 50; ++attempt) {
            Entity mover{.box = randomBox(20, 22),
                         .controller = controller,
                         .resolver = m_resolver,
                         .options = {{"step_up", m_dice.pick({0.0, 0.0, 1.0, 2.0, 8.0, number(0, 16)})}},
                         .fields = fields,
                         .solid = m_dice.oneIn(4)};
            if (m_resolver == "pixel" && m_dice.oneIn(3))
                mover.mask = randomMask(ceilToInt(mover.box.w), ceilToInt(mover.box.h));
            add(mover);
            const Simulation simulation = *Simulation::create(m_level);
            if (Detector(simulation).atStart(simulation.start()).empty())
                return;
            m_level.entities.edit().pop_back();
        }
    }

    Dice m_dice;
    std::string m_resolver;
    Level m_level;
};

} // namespace tilestep::test
