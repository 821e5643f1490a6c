#pragma once

#include "document/small_world.h"
#include "user.h"

namespace tilestep::test {

/// A User with a project open.
class WorldUser : public User {
public:
    using User::User;

    [[nodiscard]] Document& document() { return workspace().document(); }
    [[nodiscard]] const Project& project() { return *document().project(); }
    [[nodiscard]] QString places() { return placesOfRooms(project()); }
    [[nodiscard]] QString roomInHand() { return toQt(project()[document().room()].name); }
    [[nodiscard]] WorldView& world() { return find<WorldView>("World"); }

    /// A point of the world, or the middle of a room, in the world view.
    [[nodiscard]] QPointF onWorld(Vec2 point) { return world().viewport().toScreen(point); }
    [[nodiscard]] QPointF onRoom(const std::string& name)
    {
        return world().layoutOfRooms().rectOf(*project().findRoom(name)).center();
    }

    void clickRoom(const std::string& name, Qt::KeyboardModifiers modifiers = {})
    {
        click(world(), onRoom(name), modifiers);
    }

    /// Drags by some of the world's pixels.
    void dragInWorld(QPointF from, Vec2 delta, Qt::KeyboardModifiers modifiers = {})
    {
        const QPointF to = from + QPointF(delta.x, delta.y) * world().viewport().zoom;
        drag(world(), {from, from + QPointF(0, -12), to}, modifiers);
    }

    void doubleClick(QWidget& widget, QPointF at)
    {
        QTest::mouseDClick(window().windowHandle(), Qt::LeftButton, {}, widget.mapTo(&window(), at).toPoint());
    }

    void renameRoom(const std::string& name, const QString& to)
    {
        clickRoom(name);
        press("F2");
        type(to);
        press("Return");
    }

    /// Paints a wall in a room, and goes back to the world view.
    void paintIn(const std::string& name, Cell cell)
    {
        doubleClick(world(), onRoom(name));
        clickCell(cell);
        press("F3");
    }
};

} // namespace tilestep::test
