#pragma once

#include "random_level.h"
#include "sim/play.h"

#include <tilestep/io/field.h>

namespace tilestep::test {

/// A level of rooms and ledges under `smooth`, with a hero of any feel and some of everything that reacts. The hero is
/// entity 0.
class ReactingLevel {
public:
    explicit ReactingLevel(int seed) : m_dice(seed), m_isTopDown(m_dice.oneIn(5))
    {
        layMap();
        addHero();
        for (int count = m_dice.below(7); count > 0; --count)
            addThing();
        for (Entity& entity : m_level.entities.edit()) {
            for (TouchRule& rule : entity.onTouch) {
                std::ranges::generate(rule.toggle, [this] { return anyName(); });
                rule.goTo = rule.goTo.empty() ? "" : anyName();
            }
        }
    }

    [[nodiscard]] const Level& level() const { return m_level; }

private:
    double rarely(double value, double otherwise = 0) { return m_dice.oneIn(6) ? value : otherwise; }
    std::string anyName() { return concat(1 + m_dice.below(m_level.entities.size() - 1)); }

    void layMap()
    {
        constexpr std::string_view kKinds = "-H/\\ab_7Fv<xs";
        std::string palette = "###";
        for (int count = m_dice.below(4); count > 0; --count)
            palette += kKinds[m_dice.below(kKinds.size())];
        const auto any = [&] { return palette[m_dice.below(static_cast<int>(palette.size()))]; };
        std::vector<std::string> rows(8 + m_dice.below(6), std::string(10 + m_dice.below(10), '.'));
        const int cols = static_cast<int>(rows.front().size());
        std::ranges::generate(rows.back(), [&] { return m_dice.oneIn(6) ? '.' : any(); });
        for (int stroke = 4 + m_dice.below(10); stroke > 0; --stroke) {
            const Cell step = m_dice.pick({Cell{1, 0}, Cell{1, 0}, Cell{0, 1}});
            Cell cell{m_dice.below(cols), m_dice.below(static_cast<int>(rows.size()))};
            const char filling = m_dice.oneIn(6) ? 'x' : '#';
            for (int left = 1 + m_dice.below(8); left > 0 && cell.col < cols && cell.row < std::ssize(rows);
                 --left, cell = cell + step)
                rows[cell.row][cell.col] = m_dice.oneIn(3) ? any() : filling;
        }
        m_level.map = sketch(rows);
        m_level.map.setTile('x', {.deadly = true});
        m_level.map.setTile('s', {.deadly = true});
        m_level.map.setSolid('s', true);
        m_level.map.setTile('<', {.conveyor = {m_dice.pick({-200.0, 60.0}), 0}});
        m_level.map.setSolid('<', !m_isTopDown);
        if (m_dice.oneIn(3))
            m_level.map.setPits({Side::Down});
        if (m_dice.oneIn(5)) {
            const Vec2 from = freeCell().position();
            const auto near = [&] { return from + Vec2{m_dice.between(-70, 70), m_dice.between(-70, 70)}; };
            m_level.map.setCollisionShapes({{.points = {from, near(), near()}, .isLine = m_dice.oneIn(2)}});
        }
    }

    /// On a floor, if one is soon found.
    Box freeCell()
    {
        const TileMap& map = m_level.map;
        for (int tries = 0;; ++tries) {
            const Cell cell{m_dice.below(map.cols()), m_dice.below(map.rows())};
            if (map.at(cell) == 0 && (tries > 8 || map.at(cell + Cell{0, 1}) == 1))
                return map.boundsOf(cell);
        }
    }

    void addHero()
    {
        const Box cell = freeCell();
        const Vec2 size = m_dice.pick({Vec2{12, 14}, Vec2{16, 16}, Vec2{m_dice.between(4, 16), m_dice.between(4, 16)}});
        Entity hero{.name = "hero",
                    .box = {cell.x, cell.bottom() - size.y, size.x, size.y},
                    .controller = m_isTopDown ? "top_down" : "platformer",
                    .options = {{"step_up", rarely(m_dice.between(1, 20))}},
                    .fields = {{"speed", m_dice.pick({90.0, 60.0, m_dice.between(20, 200), rarely(1500, 40)})},
                               {"corner_correction", rarely(5)}}};
        if (!m_isTopDown)
            hero.fields = merged(hero.fields, {{"jump_speed", m_dice.pick({300.0, 200.0, m_dice.between(0, 330)})},
                                               {"jump_height", rarely(m_dice.between(8, 60))},
                                               {"jump_time", rarely(m_dice.between(0.15, 0.6))},
                                               {"apex_gravity", rarely(0.3, 1)},
                                               {"max_fall", rarely(m_dice.pick({60, 1500}), 400)},
                                               {"acceleration", rarely(500)},
                                               {"braking", rarely(300)},
                                               {"air_control", rarely(0.2, 1)},
                                               {"coyote_frames", m_dice.pick({0, 6, 6, 20})},
                                               {"air_jumps", rarely(1 + m_dice.below(2))},
                                               {"wall_jump", m_dice.oneIn(10) ? 140 : 0},
                                               {"wall_slide", rarely(20)},
                                               {"dash", rarely(300)},
                                               {"ladder_centring", m_dice.oneIn(2)},
                                               {"lift_boost", m_dice.oneIn(2)}});
        m_level.entities.edit().push_back(std::move(hero));
    }

    void addThing()
    {
        Entity thing{.name = concat(m_level.entities.size()), .box = freeCell()};
        const Items item{{m_dice.pick({"a", "b"}), 1}};
        const auto frames = [this] { return m_dice.pick({0, 0, 10, 90}); };
        const Vec2 far = freeCell().position();
        switch (m_dice.below(12)) {
        case 0: thing.onTouch = {{.give = item, .remove = !m_dice.oneIn(4)}}; break;
        case 1:
            thing.onTouch = {{.spend = item, .remove = true}};
            thing.box = thing.box.swept({0, -48});
            break;
        case 2: thing.onTouch = {{.toggle = {""}, .after = frames(), .back = frames()}}; break;
        case 3:
            thing.onTouch = {{.launch = {m_dice.oneIn(3) ? std::optional(m_dice.between(-300, 300)) : std::nullopt,
                                         m_dice.between(-450, 50)}}};
            thing.box = thing.box.grown(-m_dice.pick({0, 6}));
            break;
        case 4: thing.onTouch = {{.checkpoint = true}}; break;
        case 5: thing.onTouch = {{.need = m_dice.oneIn(2) ? item : Items(), .goTo = "any"}}; break;
        case 6:
            thing.onTouch = {
                {.set = {m_dice.pick<Object::Member>(
                     {{"air_jumps", 1}, {"jump_speed", 350}, {"speed", 200}, {"gravity", 400}, {"dash", true}})},
                 .remove = true}};
            break;
        case 7: thing.onTouch = {{.remove = true, .after = 15, .back = frames()}}; break;
        case 8:
            thing.controller = "patrol";
            thing.deadly = true;
            thing.onTouch = {{.from = Side::Up, .launch = {.y = -330}, .remove = m_dice.oneIn(2)}};
            break;
        case 9:
            thing.controller = "path";
            thing.fields = {{"points", Array{Value(m_dice.pick({far, Vec2{far.x, thing.box.y}}))}},
                            {"speed", m_dice.between(20, 150)}};
            break;
        case 10:
            thing.controller = m_dice.pick({"crate", "patrol"});
            thing.fields = {{"gravity", m_isTopDown ? 0 : 900}};
            break;
        default: thing.present = m_dice.oneIn(2); break;
        }
        const TouchRule rule = thing.onTouch.empty() ? TouchRule() : thing.onTouch.front();
        thing.solid =
            thing.onTouch.empty() || !rule.spend.empty() || rule.after == 15 || (rule.launch.y && m_dice.oneIn(4));
        thing.oneWay = thing.controller != "crate" && m_dice.oneIn(5);
        m_level.entities.edit().push_back(std::move(thing));
    }

    Dice m_dice;
    bool m_isTopDown;
    Level m_level;
};

} // namespace tilestep::test
