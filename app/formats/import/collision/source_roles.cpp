#include "source_roles.h"

#include "formats/import/guess/hints.h"

#include <tilestep/geometry/text.h>

namespace tilestep {

Role SourceRoles::of(const std::string& key, const std::string& label, const RoleHint& hint, std::optional<TileId> id)
{
    const auto amended = m_guess.amended.find(key);
    const RoleHint& guess = amended == m_guess.amended.end() ? hint : amended->second;
    return m_sources.add({.key = key, .label = label, .guess = guess.role, .reason = guess.reason, .id = id});
}

Role SourceRoles::ofMark(const RoleHint& hint)
{
    return of("tiles:" + hint.mark, "Tiles marked " + hint.mark, hint);
}

SourceRoles::OwnRole SourceRoles::ofTile(int number)
{
    OwnRole own;
    const Tileset* tileset = m_imported.tilesetOf(number);
    if (!tileset)
        return own;
    if (const ImportedTile* tile = m_imported.tile(number)) {
        if (!tile->shapes.empty()) {
            own.role = of("shapes:" + tileset->name, "Tile shapes of " + tileset->name, hintInShapesOf(*tileset));
            own.shaped = own.role != Role::None;
        }
        if (const auto hint = hintInTile(*tile)) {
            const Role role = ofMark(*hint);
            own.overrules = hint->role == Role::None;
            own.role = role != Role::None || own.overrules ? role : own.role;
        }
        Role marked = Role::None;
        for (const ImportedMark& mark : tile->marks) {
            const Role role = ofMark({mark.guess, mark.name, mark.reason});
            marked = marked == Role::None ? role : marked;
        }
        for (const std::string& flag : unknownFlagsOf(tile->properties)) {
            const Role role = ofMark({.mark = flag, .reason = "Only the game knows what this property means."});
            own.chosen = own.chosen || role != Role::None;
            marked = marked == Role::None ? role : marked;
        }
        own.role = marked == Role::None ? own.role : marked;
    }
    if (const std::string key = keyOfTile(*tileset, number); isChosen(key) || m_guess.amended.contains(key)) {
        own.role = of(key, concat("Tile ", number - tileset->firstNumber, " of ", tileset->name),
                      {.reason = "It was picked out."});
        own.overrules = own.chosen = true;
    }
    return own;
}

Role SourceRoles::ofShape(const ImportedShape& shape, Role fallback)
{
    const auto hint = hintInShape(shape);
    // "Collider" on the shape of a tile that is marked one-way adds nothing.
    if (!hint || (hint->role == Role::Solid && (!shape.stated || fallback == Role::Solid)))
        return fallback;
    return ofMark(*hint);
}

} // namespace tilestep
