#pragma once

#include "entity_symbols.h"
#include "overlay_painter.h"
#include "render/map_cache.h"

#include <tilestep/sim/simulation.h>

namespace tilestep {

/// With more entities than this in view, only the chosen ones get names and overlays, which would hide each other.
inline constexpr int kCrowd = 100;

/// Paints entities: each with its sprite if `withSprites` and it has one, and otherwise with its mask or box.
class EntityPainter {
public:
    EntityPainter(QPainter& painter, const Viewport& view, const Rules& rules, ImageStore& images, bool withSprites,
                  MapCache::MakeRoom makeRoom = {});

    void paint(const Simulation::Actor& actor, const EntityState& state, std::optional<Vec2> resized = {})
    {
        paintPosed(*actor.entity, actor.maskIn(state), state, resized, actor.type);
    }

    /// For animated sprites.
    void setTime(double milliseconds) { m_milliseconds = milliseconds; }

    /// Where the level puts it, and faintly if it starts absent.
    void paint(const Entity& entity);

private:
    /// `type` is null for a controller that is not known.
    void paintPosed(const Entity& entity, const Mask* mask, const EntityState& state, std::optional<Vec2> resized,
                    const ControllerType* type);
    [[nodiscard]] bool paintSprite(const Sprite& sprite, const Box& box, bool mirrored);
    [[nodiscard]] QRectF withRoomMade(const QRectF& rect) const;
    void paintBox(const Entity& entity, const Box& box, const std::optional<EntitySymbol>& symbol, QColor color);
    void paintSymbol(const QRectF& area, EntitySymbol::Kind kind, QColor ink);

    QPainter& m_painter;
    Viewport m_view;
    Box m_visible;
    const Rules& m_rules;
    ImageStore& m_images;
    bool m_withSprites;
    double m_milliseconds = 0;
    MapCache::MakeRoom m_makeRoom;
    int m_symbolsPainted = 0;
    std::map<std::tuple<EntitySymbol::Kind, QRgb, int>, QImage> m_symbolPictures; ///< by kind, ink and side
};

void paintBoundaries(OverlayPainter& overlay, const Level& level);

/// The route of a `path` entity, through the centre of its box.
void paintRoute(OverlayPainter& overlay, const Entity& entity);

} // namespace tilestep
