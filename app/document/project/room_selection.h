#pragma once

#include "document/document.h"
#include "room_placing.h"

namespace tilestep {

/// The rooms that the user has chosen, the layer that is shown, and the edits that act on them, each one undo step.
/// It stays valid whatever happens to the project. For a level alone it is empty, and must not be used.
class RoomSelection : public QObject {
    Q_OBJECT

public:
    explicit RoomSelection(Document& document);

    [[nodiscard]] RoomList rooms() const;
    [[nodiscard]] bool has(int room) const { return m_ids.contains(m_document.idOfRoom(room)); }
    /// A room that is chosen alone is taken in hand, if it could be read.
    void select(const RoomList& rooms);
    void toggle(int room);
    /// Those of the layer and of the shelf.
    void selectAll();
    /// The nearest room toward a side of the chosen one.
    void selectToward(Side side);

    [[nodiscard]] int layer() const { return m_layer; }
    /// Those that have rooms, ascending.
    [[nodiscard]] std::vector<int> layers() const;
    void showLayer(int layer);
    /// The next layer that has rooms, above (+1) or below (-1).
    void stepLayer(int direction);

    /// To the right of the room in hand, unless it has a `place`.
    void add(const std::optional<FreePlace>& place = {});
    void duplicate();
    void remove();
    void move(Vec2 delta, const QString& gesture = {});
    void moveToLayer(int direction);
    /// Puts them on the shelf, or if all are there, into the world.
    void togglePlace();
    void makeStart();
    /// Returns false, after a notice, if the room cannot have that name.
    bool rename(int room, const QString& name);

signals:
    void changed();
    /// These rooms should be in sight.
    void brought();
    void notice(const QString& text);

private:
    [[nodiscard]] const Project& project() const { return *m_document.project(); }
    void followRoomInHand();
    void followProject(const Project& before);

    Document& m_document;
    std::set<int> m_ids;
    int m_layer = 0;
};

} // namespace tilestep
