#include "origin.h"

#include "hero.h"

#include <tilestep/io/field.h>

namespace tilestep {

void rememberImport(Level& level, const ReadOptions& options)
{
    Object roles;
    for (const auto& [key, role] : options.choices.roles)
        roles.set(key, nameOf(role));
    Object kept{{"collision", std::move(roles)}, {"hero", options.choices.hero}};
    if (!options.choices.level.empty())
        kept.set("level", options.choices.level);
    if (options.choices.onlyNamed)
        kept.set("no_guess", true);
    if (options.tileSize)
        kept.set("tile_size", *options.tileSize);
    if (options.solidIds)
        kept.set("solid_tiles", Value::arrayOf(*options.solidIds));
    if (level.origin)
        level.origin->choices = std::move(kept);
}

Result<ReadOptions> rememberedImport(const Origin& origin)
{
    return guarded([&] {
        const Value kept = origin.choices;
        Members members(Field(kept, "imported_from"));
        ReadOptions options{.forgivesChoices = true};
        members.read("level", options.choices.level);
        members.read("hero", options.choices.hero);
        members.read("no_guess", options.choices.onlyNamed);
        if (const auto roles = members.find("collision")) {
            for (const auto& [key, role] : roles->object())
                options.choices.roles.emplace_back(key, static_cast<Role>(roles->child(role, key).choice(kRoleNames)));
        }
        if (const auto size = members.find("tile_size"))
            options.tileSize = size->integer(1, limits::kPixelsPerSide);
        if (const auto ids = members.find("solid_tiles")) {
            options.solidIds.emplace();
            for (const Field& id : ids->elements())
                options.solidIds->insert(id.integer());
        }
        return options;
    });
}

void keepPlaySettings(Level& fresh, const Level& old, const Rules& rules)
{
    if (fresh.map.pits() == Contacts{})
        fresh.map.setPits(old.map.pits());
    const Entity* before = findHero(old, rules);
    const Entity* after = findHero(fresh, rules);
    if (!before || !after || before->controller != after->controller)
        return;
    const auto index = static_cast<int>(after - fresh.entities->data());
    Entity& hero = fresh.entities.edit(index);
    hero.resolver = before->resolver;
    hero.options = before->options;
    hero.fields = before->fields;
    hero.idleFields = before->idleFields;
}

} // namespace tilestep
