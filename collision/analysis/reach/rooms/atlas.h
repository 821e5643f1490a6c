#pragma once

#include "atlas_map.h"

namespace tilestep {

/// A project as one level: its AtlasMap with the entities of all rooms, each named "room/name". It guides searches and
/// bears proofs, but is never played, since in it everything would move at once.
class Atlas {
public:
    /// `simulation` must span rooms. `rooms` may be that of a project that differs only in its entities.
    explicit Atlas(const Simulation& simulation, std::shared_ptr<const AtlasMap> rooms = {});

    [[nodiscard]] const std::shared_ptr<const AtlasMap>& rooms() const { return m_rooms; }
    [[nodiscard]] const Project& project() const { return *m_played.project(); }
    [[nodiscard]] const Simulation& played() const { return m_played; }
    [[nodiscard]] const Simulation& level() const { return m_level; }

    [[nodiscard]] int indexOf(EntityId id) const { return m_firstOfRoom[id.room] + id.entity; }
    [[nodiscard]] EntityId idOf(int entity) const;
    [[nodiscard]] int hero() const { return indexOf(m_played.actors().front().id); }

    /// A state of the project as one of level(). The entities of other rooms are where they start.
    [[nodiscard]] State flatten(const State& state) const;

private:
    [[nodiscard]] std::vector<int> countEntities() const;
    [[nodiscard]] Entity placed(EntityId id) const;
    [[nodiscard]] Level levelOfAll() const;

    Simulation m_played;
    std::shared_ptr<const AtlasMap> m_rooms;
    std::vector<int> m_firstOfRoom = countEntities();
    Simulation m_level;
};

} // namespace tilestep
