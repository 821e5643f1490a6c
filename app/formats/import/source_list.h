#pragma once

#include "import.h"

namespace tilestep {

/// Collects the things in a file that could collide, and gives each the role that the user chose or else its guess.
class SourceList {
public:
    explicit SourceList(const ReadOptions& options) : m_choices(options.choices), m_forgives(options.forgivesChoices) {}

    /// Returns its role. A key that has been added before keeps what it was added with.
    Role add(CollisionSource source);

    [[nodiscard]] const std::vector<CollisionSource>& all() const { return m_sources; }

    /// The role that the user chose for a key, if any.
    [[nodiscard]] std::optional<Role> choiceFor(std::string_view key) const;

    /// Hands the sources over. It fails if a choice names none of them, unless choices are forgiven.
    Result<> finish(OpenedLevel& opened);

private:
    ImportChoices m_choices;
    bool m_forgives = false;
    std::vector<CollisionSource> m_sources;
    std::map<std::string, Role> m_roles;
};

/// Gives a tile the shape and effects of a role, in place of any that it had. Returns whether its id is solid.
bool giveRole(Tile& tile, Role role);

/// Offers each id of a level that came as a bare grid as a source, and applies the choices.
Result<> chooseAmongIds(OpenedLevel& opened, const ReadOptions& options);

/// The key of the source that stands for one tile of a tileset, on every layer. It exists once a choice names it.
[[nodiscard]] std::string keyOfTile(const Tileset& tileset, int number);

/// Turns what is at `cell` solid, or passable if it collides now. Returns false if there is nothing to turn.
bool toggleSolidAt(ImportChoices& choices, const OpenedLevel& opened, Cell cell);

/// Sets a source's role, in place of an earlier choice for the same key.
void chooseRole(ImportChoices& choices, const std::string& key, Role role);

} // namespace tilestep
