#pragma once

#include "formats/import/import.h"

namespace tilestep {

/// What the rooms of a project have guessed that each layer, value and kind of object is.
class RoleVotes {
public:
    void add(const OpenedLevel& opened, int weight);

    /// Fails for a choice that names nothing in any room.
    [[nodiscard]] Result<> check(const ImportChoices& choices) const;

    /// Adds a choice to the options that a room was read with for each of its guesses that has lost. Returns whether
    /// there was any.
    bool overrule(const OpenedLevel& opened, ReadOptions& options) const;

private:
    std::map<std::string, std::array<int, kRoleNames.size()>> m_votes; ///< by a source's key
};

} // namespace tilestep
