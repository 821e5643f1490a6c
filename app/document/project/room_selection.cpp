#include "room_selection.h"

#include "formats/strings.h"

namespace tilestep {

RoomSelection::RoomSelection(Document& document) : m_document(document)
{
    if (document.project())
        m_layer = project()[document.room()].layer;
    connect(&document, &Document::roomChanged, this, &RoomSelection::followRoomInHand);
    connect(&document, &Document::projectChanged, this, &RoomSelection::followProject);
}

void RoomSelection::followRoomInHand()
{
    const Room& room = project()[m_document.room()];
    if (!rooms().empty() && !has(m_document.room()))
        m_ids = {m_document.idOfRoom(m_document.room())};
    if (room.at)
        m_layer = room.layer;
    emit changed();
}

void RoomSelection::followProject(const Project& before)
{
    std::erase_if(m_ids, [this](int id) { return !m_document.roomWithId(id); });
    const Room& inHand = project()[m_document.room()];
    const auto earlier = before.findRoom(inHand.name);
    if ((earlier && before[*earlier].layer != inHand.layer) || !std::ranges::binary_search(layers(), m_layer))
        m_layer = inHand.layer;
    emit changed();
}

RoomList RoomSelection::rooms() const
{
    RoomList chosen;
    for (int room = 0; !m_ids.empty() && room < project().size(); ++room) {
        if (has(room))
            chosen.push_back(room);
    }
    return chosen;
}

void RoomSelection::select(const RoomList& rooms)
{
    m_ids.clear();
    for (const int room : rooms)
        m_ids.insert(m_document.idOfRoom(room));
    if (rooms.size() == 1 && project()[rooms.front()].at)
        m_layer = project()[rooms.front()].layer;
    if (rooms.size() == 1 && !project()[rooms.front()].failure)
        m_document.showRoom(rooms.front());
    emit changed();
}

void RoomSelection::toggle(int room)
{
    RoomList chosen = rooms();
    if (std::erase(chosen, room) == 0)
        chosen.push_back(room);
    select(chosen);
}

void RoomSelection::selectAll()
{
    RoomList all;
    for (int room = 0; room < project().size(); ++room) {
        if (!project()[room].at || project()[room].layer == m_layer)
            all.push_back(room);
    }
    select(all);
}

void RoomSelection::selectToward(Side side)
{
    const int from = m_ids.empty() ? m_document.room() : rooms().front();
    const auto own = areaOfRoom(project(), from);
    std::pair<double, int> nearest{HUGE_VAL, from};
    for (int room = 0; room < project().size() && !m_ids.empty(); ++room) {
        const auto area = areaOfRoom(project(), room);
        if (own && area && project()[room].layer == m_layer) {
            const Vec2 step = area->centre() - own->centre();
            const double ahead = signOf(side) * step[axisOf(side)];
            // A room that lies aside counts as further away.
            if (ahead > 0)
                nearest = std::min(nearest, {ahead + 3 * (std::abs(step.x) + std::abs(step.y) - ahead), room});
        } else if (!own && !area && axisOf(side) == Axis::X && signOf(side) * (room - from) > 0) {
            nearest = std::min(nearest, {std::abs(room - from), room});
        } else if (own.has_value() != area.has_value() && side == (own ? Side::Down : Side::Up)
                   && (!area || project()[room].layer == m_layer)) {
            nearest = std::min(nearest, {std::numeric_limits<double>::max(), room}); // the shelf is below all
        }
    }
    select({nearest.second});
    emit brought();
}

std::vector<int> RoomSelection::layers() const
{
    std::set<int> found;
    for (const Shared<Room>& room : project().rooms) {
        if (room->at)
            found.insert(room->layer);
    }
    return {found.begin(), found.end()};
}

void RoomSelection::showLayer(int layer)
{
    m_layer = layer;
    for (const int room : rooms()) {
        if (project()[room].at && project()[room].layer != layer)
            m_ids.erase(m_document.idOfRoom(room));
    }
    emit changed();
}

void RoomSelection::stepLayer(int direction)
{
    const std::vector<int> all = layers();
    const auto next = std::ranges::lower_bound(all, m_layer) - all.begin() + direction;
    if (next >= 0 && next < std::ssize(all))
        showLayer(all[next]);
}

void RoomSelection::add(const std::optional<FreePlace>& place)
{
    const int model = place ? place->beside : m_document.room();
    m_document.editProject(tr("Add room"), [&](Project& edited) {
        const int added =
            addRoom(edited, model, place ? place->area : Box::between({}, sizeOfRoom(edited, model)), m_layer);
        if (!place) {
            edited.rooms[added].edit().at.reset();
            placeRoom(edited, added, model, m_layer);
        }
    });
    select({project().size() - 1});
    emit brought();
}

void RoomSelection::duplicate()
{
    RoomList chosen = rooms();
    if (std::erase_if(chosen, [this](int room) { return project()[room].failure.has_value(); }) > 0)
        emit notice(tr("A room that could not be read cannot be duplicated."));
    if (chosen.empty())
        return;
    m_document.editProject(chosen.size() == 1 ? tr("Duplicate room") : tr("Duplicate rooms"),
                           [&](Project& edited) { chosen = duplicateRooms(edited, chosen); });
    select(chosen);
    emit brought();
}

void RoomSelection::remove()
{
    const RoomList chosen = rooms();
    if (std::ssize(chosen) == project().size())
        return emit notice(tr("A project needs at least one room."));
    m_document.editProject(chosen.size() == 1 ? tr("Delete room") : tr("Delete rooms"),
                           [&](Project& edited) { deleteRooms(edited, chosen, m_document.rules()); });
}

void RoomSelection::move(Vec2 delta, const QString& gesture)
{
    m_document.editProject(
        m_ids.size() == 1 ? tr("Move room") : tr("Move rooms"),
        [&](Project& edited) { moveRooms(edited, rooms(), delta); }, gesture);
}

void RoomSelection::moveToLayer(int direction)
{
    constexpr int kFarthestLayer = 1'000'000;
    const int layer = std::clamp(m_layer, 1 - kFarthestLayer, kFarthestLayer - 1) + direction;
    m_document.editProject(tr("Move to layer %1").arg(layer), [&](Project& edited) {
        for (const int room : rooms()) {
            if (edited[room].at)
                edited.rooms[room].edit().layer = layer;
        }
    });
    if (std::ranges::binary_search(layers(), layer))
        showLayer(layer);
}

void RoomSelection::togglePlace()
{
    const RoomList chosen = rooms();
    const bool shelves = std::ranges::any_of(chosen, [this](int room) { return project()[room].at.has_value(); });
    m_document.editProject(shelves ? tr("Put on the shelf") : tr("Put into the world"), [&](Project& edited) {
        for (const int room : chosen)
            shelves ? edited.rooms[room].edit().at.reset() : placeRoom(edited, room, edited.start, m_layer);
    });
    emit brought();
}

void RoomSelection::makeStart()
{
    const RoomList chosen = rooms();
    if (chosen.size() != 1 || project()[chosen.front()].failure)
        return emit notice(tr("First select one room that could be read."));
    const int entities = project()[chosen.front()].level.entities.size();
    m_document.editProject(tr("Make start"),
                           [&](Project& edited) { tilestep::makeStart(edited, chosen.front(), m_document.rules()); });
    if (const Room& room = project()[chosen.front()]; room.level.entities.size() != entities)
        emit notice(tr("%1 had no player, so it got a copy of the old start's.").arg(toQt(room.name)));
}

bool RoomSelection::rename(int room, const QString& name)
{
    const std::string wanted = name.trimmed().toStdString();
    if (const auto allowed = checkRoomName(project(), room, wanted); !allowed) {
        emit notice(toQt(allowed.error().message()));
        return false;
    }
    m_document.editProject(tr("Rename room"), [&](Project& edited) { renameRoom(edited, room, wanted); });
    return true;
}

} // namespace tilestep
