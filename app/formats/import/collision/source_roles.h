#pragma once

#include "formats/import/guess/guess.h"
#include "formats/import/source_list.h"

namespace tilestep {

/// Gives the things in an imported map their roles: what the user chose, or else the guess. Each that is asked about is
/// added to the list of sources.
class SourceRoles {
public:
    /// What a tile says about itself.
    struct OwnRole {
        Role role = Role::None;
        bool overrules = false; ///< None means that it does not collide even on a layer that does
        bool chosen = false;    ///< by the user, so it holds on any layer and for every shape
        bool shaped = false;    ///< it collides by its shapes
    };

    SourceRoles(const ImportedMap& imported, const Guess& guess, SourceList& sources)
        : m_imported(imported), m_guess(guess), m_sources(sources)
    {
    }

    Role of(const std::string& key, const std::string& label, const RoleHint& hint, std::optional<TileId> id = {});

    OwnRole ofTile(int number);

    /// The role of one of a tile's shapes, which is `fallback` unless the shape says otherwise.
    Role ofShape(const ImportedShape& shape, Role fallback);

    [[nodiscard]] bool isChosen(const std::string& key) const { return m_sources.choiceFor(key).has_value(); }

private:
    Role ofMark(const RoleHint& hint);

    const ImportedMap& m_imported;
    const Guess& m_guess;
    SourceList& m_sources;
};

} // namespace tilestep
