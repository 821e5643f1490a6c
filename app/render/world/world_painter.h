#pragma once

#include "badges.h"
#include "playback/recording.h"
#include "render/overlay_painter.h"
#include "room_pictures.h"
#include "world_layout.h"

#include <tilestep/analysis/survey.h>

namespace tilestep {

/// What a world view shows. It owns nothing; the pointers may be null.
struct WorldScene {
    const WorldLayout& layout;
    MapStyle style;
    std::vector<int> selected; ///< ascending
    int inHand = -1;
    int hovered = -1;
    const Survey* survey = nullptr;
    const Recording* recording = nullptr; ///< with `state`, for the player and its path
    const State* state = nullptr;
};

/// Paints a whole project, at a cost that follows what is in sight.
class WorldPainter {
public:
    /// `ready` is as for RoomPictures.
    WorldPainter(ImageStore& images, const Rules& rules, const std::function<void()>& ready = {})
        : m_pictures(images, rules, ready), m_shelfPictures(images, rules, ready)
    {
    }

    void paint(QPainter& painter, const WorldScene& scene);

    [[nodiscard]] bool isComplete() const { return m_pictures.isComplete() && m_shelfPictures.isComplete(); }
    [[nodiscard]] qsizetype bytes() const { return m_pictures.bytes() + m_shelfPictures.bytes(); }

private:
    /// A `go_to` that leads out of its room.
    struct Door {
        EntityId from;
        std::optional<EntityId> to; ///< absent if nothing has that name
        std::string name;
    };

    void follow(const WorldLayout& layout);
    void paintRooms(QPainter& painter, const WorldScene& scene, bool shelved);
    void paintLabels(QPainter& painter, const WorldScene& scene);
    void paintDoors(OverlayPainter& overlay, const WorldScene& scene) const;

    RoomPictures m_pictures;
    RoomPictures m_shelfPictures;
    Badges m_badges;

    // What follows from the rooms and the layer that were painted last.
    std::vector<Shared<Room>> m_rooms;
    int m_layer = 0;
    std::vector<Door> m_doors;
    std::vector<Box> m_overlaps;
};

} // namespace tilestep
