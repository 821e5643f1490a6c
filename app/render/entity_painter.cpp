#include "entity_painter.h"

#include "animation.h"
#include "document/edits/entity_edits.h"
#include "formats/strings.h"
#include "tile_symbols.h"

namespace tilestep {
namespace {

QColor colorOfEntity(const Entity& entity, const ControllerType* type, const std::optional<EntitySymbol>& symbol)
{
    if (entity.deadly)
        return {214, 84, 78};
    if (symbol)
        return symbol->color;
    if (const Value* own = entity.sprite ? entity.sprite->unknown.find("color") : nullptr;
        own && own->as<std::string>()) {
        if (const QColor color(QString::fromStdString(*own->as<std::string>())); color.isValid())
            return color;
    }
    switch (type ? type->role : ControllerType::Role::Mover) {
    case ControllerType::Role::Player: return {66, 150, 240};
    case ControllerType::Role::Mover: return {176, 112, 220};
    case ControllerType::Role::Platform: return {190, 142, 84};
    case ControllerType::Role::Fixture: break;
    }
    return entity.solid.value_or(false) ? QColor(140, 146, 160) : QColor(84, 186, 120);
}

} // namespace

EntityPainter::EntityPainter(QPainter& painter, const Viewport& view, const Rules& rules, ImageStore& images,
                             bool withSprites, MapCache::MakeRoom makeRoom)
    : m_painter(painter), m_view(view), m_visible(view.visible()), m_rules(rules), m_images(images),
      m_withSprites(withSprites), m_makeRoom(std::move(makeRoom))
{
}

QRectF EntityPainter::withRoomMade(const QRectF& rect) const
{
    // An outline reaches beyond its rectangle.
    if (m_makeRoom)
        m_makeRoom(rect.adjusted(-2, -2, 2, 2));
    return rect;
}

void EntityPainter::paint(const Entity& entity)
{
    const double opacity = m_painter.opacity();
    if (!entity.present)
        m_painter.setOpacity(0.3 * opacity);
    const auto type = m_rules.controller(entity.controller);
    paintPosed(entity, entity.maskOrNull(), {.position = entity.box.position()}, {}, type ? *type : nullptr);
    if (!entity.present)
        m_painter.setOpacity(opacity);
}

void EntityPainter::paintPosed(const Entity& entity, const Mask* mask, const EntityState& state,
                               std::optional<Vec2> resized, const ControllerType* type)
{
    const Vec2 position = entity.mask ? Pixel::containing(state.position).corner() : state.position;
    const Box box = Box::between({}, resized.value_or(entity.box.size())).at(position + state.drawOffset);
    // A sprite that shows a mask is mirrored only if the mask is.
    const bool mirrored = state.facesLeft && (!mask || entity.mirrorMask);
    if (const Sprite* sprite = m_withSprites && entity.sprite ? &*entity.sprite : nullptr) {
        const bool isPainted = sprite->animations.empty()
                                   ? paintSprite(*sprite, box, mirrored)
                                   : paintSprite({sprite->image,
                                                  rectOfSprite(*sprite, state, type && type->rides, m_milliseconds),
                                                  sprite->offset,
                                                  {},
                                                  sprite->size},
                                                 box, mirrored);
        if (isPainted)
            return;
    }
    if (!overlaps(box, m_visible))
        return;

    const auto symbol = symbolOf(entity);
    const QColor color = colorOfEntity(entity, type, symbol);
    constexpr double kSmallestOutlined = 8;
    if (std::max(box.w, box.h) * m_view.zoom < kSmallestOutlined) {
        const QRectF rect = withRoomMade(m_view.toScreen(box));
        m_painter.fillRect(qRound(rect.x()), qRound(rect.y()), std::max(qRound(rect.width()), 2),
                           std::max(qRound(rect.height()), 2), color);
    } else if (mask) {
        const Vec2 size = Pixel{mask->width(), mask->height()}.corner();
        m_painter.drawImage(withRoomMade(m_view.toScreen(Box{box.x, box.y, size.x, size.y})), maskImage(*mask, color));
    } else {
        paintBox(entity, box, symbol, color);
    }
}

bool EntityPainter::paintSprite(const Sprite& sprite, const Box& box, bool mirrored)
{
    const QImage picture = m_images.sprite(sprite, mirrored ? ArtCell::kFlipX : 0);
    if (picture.isNull())
        return false;
    const Vec2 size = sprite.size.value_or(Pixel{picture.width(), picture.height()}.corner());
    const Vec2 offset = sprite.offset;
    const Box area{box.x + (mirrored ? box.w - offset.x - size.x : offset.x), box.y + offset.y, size.x, size.y};
    if (overlaps(area, m_visible))
        m_painter.drawImage(withRoomMade(m_view.toScreen(area)), picture);
    return true;
}

void EntityPainter::paintBox(const Entity& entity, const Box& box, const std::optional<EntitySymbol>& symbol,
                             QColor color)
{
    const bool isSeeThrough = m_withSprites && entity.sprite && entity.sprite->image.empty();
    m_painter.setPen(isSeeThrough ? color : color.darker(150));
    m_painter.setBrush(faded(color, isSeeThrough ? 0.12 : entity.oneWay ? 0.45 : 0.85));
    const QRectF rect = withRoomMade(m_view.clipped(box));
    m_painter.drawRect(rect);
    if (entity.oneWay)
        m_painter.fillRect(QRectF(rect.topLeft(), QSizeF(rect.width(), std::min(rect.height(), 3.0))),
                           color.darker(200));
    if (symbol && !isSeeThrough)
        paintSymbol(m_view.toScreen(box), symbol->kind, color.darker(330));
}

void EntityPainter::paintSymbol(const QRectF& area, EntitySymbol::Kind kind, QColor ink)
{
    // Curves are slow to draw, so in a crowd each small symbol is drawn once and then copied.
    constexpr double kLargestCopied = 64;
    const double side = std::min(area.width(), area.height());
    if (++m_symbolsPainted <= kCrowd || side > kLargestCopied)
        return paintEntitySymbol(m_painter, area, kind, ink);
    const double ratio = m_painter.device()->devicePixelRatio();
    const int pixels = std::max(qRound(side * ratio), 1);
    QImage& picture = m_symbolPictures[{kind, ink.rgb(), pixels}];
    if (picture.isNull()) {
        picture = QImage(pixels, pixels, QImage::Format_ARGB32_Premultiplied);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        paintEntitySymbol(painter, picture.rect(), kind, ink);
        painter.end();
        picture.setDevicePixelRatio(ratio);
    }
    m_painter.drawImage(area.center() - QPointF(pixels, pixels) / (2 * ratio), picture);
}

void paintBoundaries(OverlayPainter& overlay, const Level& level)
{
    for (const Boundary& boundary : *level.boundaries) {
        std::vector<Vec2> points = boundary.polygon.points;
        points.push_back(points.front());
        const QColor color = boundary.deadly ? colors::kContact : colors::kGood;
        overlay.path(points, {}, {color, Qt::DashDotLine});
        overlay.label(points.front(), toQt(boundary.name), color);
    }
}

void paintRoute(OverlayPainter& overlay, const Entity& entity)
{
    std::vector<Vec2> points = waypointsOf(entity);
    if (points.empty())
        return;
    const Vec2 middle = entity.box.size() / 2;
    std::vector<Vec2> route{entity.box.position()};
    route.insert(route.end(), points.begin(), points.end());
    if (const Value* loop = entity.fields.find("loop"); loop && *loop == Value(true))
        route.push_back(entity.box.position());
    overlay.path(route, middle, {colors::kMiss, Qt::DotLine});
    for (const Vec2 point : points)
        overlay.dot(point + middle, colors::kMiss, false, 3);
}

} // namespace tilestep
