#pragma once

#include <tilestep/world/entity.h>

#include <QColor>
#include <QRectF>

class QPainter;

namespace tilestep {

/// What tells an entity with no sprite from others: a small picture of what its rules do.
struct EntitySymbol {
    enum class Kind : std::uint8_t { Coin, Key, Lock, Switch, Spring, Flag, Portal, Star, Cracks, Stomp, Crate };

    Kind kind = Kind::Coin;
    QColor color;

    friend bool operator==(const EntitySymbol&, const EntitySymbol&) = default;
};

[[nodiscard]] std::optional<EntitySymbol> symbolOf(const Entity& entity);

/// An item has one colour wherever it is given, needed or held. A word of its name, as in "red_key", can choose it.
[[nodiscard]] EntitySymbol symbolOfItem(const std::string& name);

/// Draws the picture in the middle of `area`, which is on the surface.
void paintEntitySymbol(QPainter& painter, const QRectF& area, EntitySymbol::Kind kind, QColor ink);

/// The items that are held, in the top right corner of `area`.
void paintItems(QPainter& painter, const QRectF& area, const Items& items);

} // namespace tilestep
