#pragma once

#include "room_pictures.h"

namespace tilestep {

/// Where another room of its layer lies in the pixels of `room`. Absent if there is no such place.
[[nodiscard]] std::optional<Box> areaOfNeighbour(const Project& project, int room, int other);

/// The room that lies at a point outside `room`, which is in that room's pixels.
[[nodiscard]] std::optional<int> neighbourAt(const Project& project, int room, Vec2 point);

/// Paints the rooms around one, dimmed and with their names. `view` is in that room's pixels, which are left alone.
void paintNeighbours(QPainter& painter, const Viewport& view, const Project& project, int room, RoomPictures& pictures,
                     const MapStyle& style);

/// Hatches the place of a room that could not be read, and says why if there is space.
void paintBrokenRoom(QPainter& painter, const QRectF& rect, const Error& failure, const Theme& theme);

} // namespace tilestep
