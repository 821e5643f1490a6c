#include "presets.h"

#include "entity_edits.h"
#include "formats/import/hero.h"
#include "instance_edits.h"

#include <tilestep/sim/controllers.h>

#include <QStringList>

namespace tilestep {
namespace {

/// Where a preset is being placed.
struct PresetSite {
    const Level& level;
    const Rules& rules;
    Cell cell;
    Cell secondCell; ///< for the second of a pair

    [[nodiscard]] Box tile() const { return level.map.boundsOf(cell); }
    [[nodiscard]] Box standing(Vec2 share) const { return standingIn(tile(), share); }
    [[nodiscard]] Box floating(double share) const
    {
        const Box box = standing({share, share});
        return box.at(Axis::Y, tile().y + std::floor((tile().h - box.h) / 2));
    }

    /// A speed that suits tiles of 16 pixels, for this level's.
    [[nodiscard]] double scaled(double speed) const { return speed * tile().h / 16; }

    [[nodiscard]] bool isFree(Cell place) const
    {
        return level.map.range().contains(place) && !level.map.solidIds().contains(level.map.at(place));
    }

    [[nodiscard]] bool isSeenFromAbove() const
    {
        const Entity* hero = findHero(level, rules);
        return hero && (hero->controller == "top_down" || hero->controller == "grid");
    }

    /// Two tiles high where there is room, in a level that is seen from the side.
    [[nodiscard]] Box doorway(Cell place) const
    {
        const Cell above = place - Cell{0, 1};
        return hull(level.map.boundsOf(place), level.map.boundsOf(isFree(above) && !isSeenFromAbove() ? above : place));
    }
};

/// A double jump, or for a hero that has no jumps, half as much speed again.
Object powerFor(const PresetSite& site)
{
    const Entity* hero = findHero(site.level, site.rules);
    if (!hero)
        return {{"air_jumps", 1}};
    const std::vector<Setting>& declared = (*site.rules.controller(hero->controller))->fields;
    const Object active = hero->activeFields();
    for (const std::string name : {"air_jumps", "speed", "step_frames"}) {
        const auto field = std::ranges::find(declared, name, &Setting::name);
        if (field == declared.end() || (field->kind != Setting::Kind::Number && field->kind != Setting::Kind::Integer))
            continue;
        const double now = Settings(declared, active).number(name);
        const Value more = name == "air_jumps" ? now + 1 : std::ceil(name == "speed" ? now * 1.5 : now / 1.5);
        if (field->check(more))
            return {{name, more}};
    }
    return {{"air_jumps", 1}};
}

std::vector<Entity> enemyToStomp(const PresetSite& site)
{
    Entity enemy = presetEntity(site.level, "patrol", site.cell, site.rules);
    enemy.name = "enemy";
    enemy.box = site.standing({0.75, 0.75});
    enemy.onTouch = {{.from = Side::Up, .launch = {.y = site.scaled(-220)}, .remove = true}};
    if (site.isSeenFromAbove())
        enemy.fields.set("gravity", 0);
    return {enemy};
}

struct ReactingPreset {
    Preset preset;
    std::vector<Entity> (*create)(const PresetSite&);
};

std::vector<ReactingPreset> reactingPresets()
{
    using Entities = std::vector<Entity>;
    return {
        {{"coin", "Coin", "Is collected and counted."},
         [](const PresetSite& site) -> Entities {
             return {{.name = "coin", .box = site.floating(0.5), .onTouch = {{.give = {{"coin", 1}}, .remove = true}}}};
         }},
        {{"key", "Key", "Is collected, and opens a locked door."},
         [](const PresetSite& site) -> Entities {
             return {{.name = "key", .box = site.floating(0.75), .onTouch = {{.give = {{"key", 1}}, .remove = true}}}};
         }},
        {{"door", "Locked Door", "Is solid until a key is spent on it."},
         [](const PresetSite& site) -> Entities {
             return {{.name = "door",
                      .box = site.doorway(site.cell),
                      .solid = true,
                      .onTouch = {{.spend = {{"key", 1}}, .remove = true}}}};
         }},
        {{"switch", "Switch and Gate", "Each touch of the switch opens or shuts the gate."},
         [](const PresetSite& site) -> Entities {
             return {{.name = "switch", .box = site.standing({0.75, 0.75}), .onTouch = {{.toggle = {"gate"}}}},
                     {.name = "gate", .box = site.doorway(site.secondCell), .solid = true}};
         }},
        {{"spring", "Spring", "Throws the hero up."},
         [](const PresetSite& site) -> Entities {
             return {
                 {.name = "spring", .box = site.standing({1, 0.5}), .onTouch = {{.launch = {.y = site.scaled(-450)}}}}};
         }},
        {{"checkpoint", "Checkpoint", "The hero returns here after a death."},
         [](const PresetSite& site) -> Entities {
             return {{.name = "checkpoint", .box = site.tile(), .onTouch = {{.checkpoint = true}}}};
         }},
        {{"teleporter", "Teleporters", "A pair, each of which sends the hero to the other."},
         [](const PresetSite& site) -> Entities {
             return {{.name = "teleporter", .box = site.tile(), .onTouch = {{.goTo = "teleporter2"}}},
                     {.name = "teleporter2",
                      .box = site.level.map.boundsOf(site.secondCell),
                      .onTouch = {{.goTo = "teleporter"}}}};
         }},
        {{"power_up", "Power-up", "Gives the hero a jump in the air, or more speed."},
         [](const PresetSite& site) -> Entities {
             return {{.name = "power_up",
                      .box = site.floating(0.75),
                      .onTouch = {{.set = powerFor(site), .remove = true}}}};
         }},
        {{"crumbling", "Crumbling Platform", "Gives way soon after it is stood on, and comes back."},
         [](const PresetSite& site) -> Entities {
             return {{.name = "crumbling",
                      .box = site.tile(),
                      .solid = true,
                      .onTouch = {{.from = Side::Up, .remove = true, .after = 30, .back = 120}}}};
         }},
        {{"enemy", "Enemy to Stomp", "Patrols and kills, unless it is jumped on."}, enemyToStomp},
    };
}

/// A free cell of the same row, not far off.
Cell cellBeside(const PresetSite& site)
{
    for (const int cols : {4, -4, 3, -3, 2, -2, 1, -1}) {
        if (site.isFree(site.cell + Cell{cols, 0}))
            return site.cell + Cell{cols, 0};
    }
    return site.cell + Cell{1, 0};
}

/// "Top Down" for top_down.
std::string titleOf(const std::string& name)
{
    QStringList words = QString::fromStdString(name).split('_');
    for (QString& word : words)
        word = word.left(1).toUpper() + word.mid(1);
    return words.join(' ').toStdString();
}

} // namespace

std::vector<Preset> presetsOf(const Rules& rules)
{
    std::vector<Preset> presets;
    for (const ControllerType& type : rules.controllers)
        presets.push_back({type.name, titleOf(type.name), type.summary});
    for (const ReactingPreset& reacting : reactingPresets()) {
        if (!rules.controller(reacting.preset.id))
            presets.emplace_back(reacting.preset).reacts = true;
    }
    return presets;
}

std::vector<Entity> presetEntities(const Level& level, const std::string& id, Cell cell, Cell draggedTo,
                                   const Rules& rules)
{
    std::vector<Entity> entities;
    if (const std::string prefix = presetOfType(""); id.starts_with(prefix)) {
        if (const std::string type = id.substr(prefix.size()); level.types->contains(type))
            entities = {placedInstance(level, type, cell, draggedTo, rules)};
    } else if (rules.controller(id)) {
        entities = {presetEntity(level, id, cell, rules)};
    } else {
        PresetSite site{level, rules, cell, draggedTo};
        if (draggedTo == cell)
            site.secondCell = cellBeside(site);
        for (const ReactingPreset& reacting : reactingPresets()) {
            if (reacting.preset.id == id)
                entities = copiesFor(level, reacting.create(site));
        }
    }
    if (entities.size() == 1 && draggedTo != cell)
        entities.front().box = hull(level.map.boundsOf(cell), level.map.boundsOf(draggedTo));
    for (Entity& entity : entities)
        entity.box = heldWithinLimits(entity.box);
    return entities;
}

} // namespace tilestep
