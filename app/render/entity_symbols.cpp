#include "entity_symbols.h"

#include "formats/strings.h"
#include "theme.h"

#include <QPainter>
#include <QPainterPath>

namespace tilestep {
namespace {

std::optional<EntitySymbol> symbolOfRule(const TouchRule& rule, bool isDeadly)
{
    using Kind = EntitySymbol::Kind;
    if (isDeadly && rule.from == Side::Up)
        return EntitySymbol{Kind::Stomp, {214, 84, 78}};
    if (const Items& wanted = rule.spend.empty() ? rule.need : rule.spend; !wanted.empty())
        return EntitySymbol{Kind::Lock, symbolOfItem(wanted.begin()->first).color};
    if (!rule.goTo.empty())
        return EntitySymbol{Kind::Portal, {190, 120, 245}};
    if (!rule.toggle.empty())
        return EntitySymbol{Kind::Switch, {245, 140, 50}};
    if (rule.checkpoint)
        return EntitySymbol{Kind::Flag, {50, 196, 190}};
    if (rule.launch != Launch())
        return EntitySymbol{Kind::Spring, {140, 204, 60}};
    if (!rule.set.empty())
        return EntitySymbol{Kind::Star, {240, 110, 180}};
    if (!rule.give.empty())
        return symbolOfItem(rule.give.begin()->first);
    return rule.remove ? std::optional(EntitySymbol{Kind::Cracks, {184, 160, 132}}) : std::nullopt;
}

/// In a square from -1 to 1.
struct SymbolDrawing {
    QPainterPath lines;
    QPainterPath filled;
};

SymbolDrawing drawingOf(EntitySymbol::Kind kind)
{
    SymbolDrawing drawing;
    const auto line = [&](const QList<QPointF>& points) { drawing.lines.addPolygon(points); };
    const auto disc = [&](QPointF centre, double radius) { drawing.filled.addEllipse(centre, radius, radius); };
    const auto ring = [&](QPointF centre, double radius) { drawing.lines.addEllipse(centre, radius, radius); };
    drawing.filled.setFillRule(Qt::WindingFill);
    switch (kind) {
    case EntitySymbol::Kind::Coin:
        ring({}, 0.8);
        line({{0, -0.3}, {0, 0.3}});
        break;
    case EntitySymbol::Kind::Key:
        ring({-0.52, 0}, 0.36);
        line({{-0.16, 0}, {0.85, 0}, {0.85, 0.42}});
        line({{0.42, 0}, {0.42, 0.36}});
        break;
    case EntitySymbol::Kind::Lock:
        disc({0, -0.32}, 0.42);
        drawing.filled.addPolygon(QList<QPointF>{{0, -0.5}, {0.38, 0.8}, {-0.38, 0.8}});
        break;
    case EntitySymbol::Kind::Switch:
        drawing.filled.addRect(-0.85, 0.5, 1.7, 0.45);
        line({{0, 0.5}, {0.45, -0.5}});
        disc({0.48, -0.56}, 0.32);
        break;
    case EntitySymbol::Kind::Spring:
        line({{-0.8, 0}, {0, -0.75}, {0.8, 0}});
        line({{-0.8, 0.8}, {0, 0.05}, {0.8, 0.8}});
        break;
    case EntitySymbol::Kind::Flag:
        line({{-0.5, 0.9}, {-0.5, -0.85}});
        drawing.filled.addPolygon(QList<QPointF>{{-0.5, -0.9}, {0.85, -0.4}, {-0.5, 0.1}});
        break;
    case EntitySymbol::Kind::Portal:
        ring({}, 0.8);
        ring({}, 0.32);
        break;
    case EntitySymbol::Kind::Star: {
        QPolygonF star;
        for (int point = 0; point < 10; ++point)
            star << QLineF::fromPolar(point % 2 == 0 ? 1 : 0.45, 90 + 36 * point).p2();
        drawing.filled.addPolygon(star);
        break;
    }
    case EntitySymbol::Kind::Cracks:
        line({{-0.15, -0.9}, {0.2, -0.3}, {-0.25, 0.2}, {0.1, 0.9}});
        line({{0.2, -0.3}, {0.85, -0.05}});
        line({{-0.25, 0.2}, {-0.85, 0.4}});
        break;
    case EntitySymbol::Kind::Stomp:
        line({{-0.8, -0.7}, {0, -0.25}, {0.8, -0.7}});
        disc({-0.42, 0.25}, 0.24);
        disc({0.42, 0.25}, 0.24);
        break;
    case EntitySymbol::Kind::Crate:
        drawing.lines.addRect(-0.85, -0.85, 1.7, 1.7);
        line({{-0.85, -0.85}, {0.85, 0.85}});
        line({{0.85, -0.85}, {-0.85, 0.85}});
        break;
    }
    return drawing;
}

} // namespace

std::optional<EntitySymbol> symbolOf(const Entity& entity)
{
    for (const TouchRule& rule : entity.onTouch) {
        if (auto symbol = symbolOfRule(rule, entity.deadly))
            return symbol;
    }
    if (entity.controller == "crate")
        return EntitySymbol{EntitySymbol::Kind::Crate, {176, 124, 70}};
    return std::nullopt;
}

EntitySymbol symbolOfItem(const std::string& name)
{
    static constexpr std::array<std::pair<std::string_view, QColor>, 8> kNamedColors{{{"red", {232, 88, 88}},
                                                                                      {"green", {84, 196, 110}},
                                                                                      {"blue", {84, 150, 245}},
                                                                                      {"yellow", {236, 208, 60}},
                                                                                      {"purple", {176, 112, 230}},
                                                                                      {"orange", {245, 146, 50}},
                                                                                      {"silver", {176, 186, 200}},
                                                                                      {"gold", {226, 170, 40}}}};
    const auto kind = name.find("key") == std::string::npos ? EntitySymbol::Kind::Coin : EntitySymbol::Kind::Key;
    if (name == "coin" || name == "key")
        return {kind, name == "coin" ? QColor(236, 200, 50) : QColor(226, 170, 40)};
    for (const auto& [word, color] : kNamedColors) {
        if (name.find(word) != std::string::npos)
            return {kind, color};
    }
    int hue = 0;
    for (const char letter : name)
        hue = (hue * 31 + static_cast<unsigned char>(letter) * 137) % 360;
    return {kind, QColor::fromHsl(hue, 180, 145)};
}

void paintEntitySymbol(QPainter& painter, const QRectF& area, EntitySymbol::Kind kind, QColor ink)
{
    const double radius = 0.4 * std::min(area.width(), area.height());
    const SymbolDrawing drawing = drawingOf(kind);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(area.center());
    painter.scale(radius, radius);
    painter.fillPath(drawing.filled, ink);
    painter.strokePath(drawing.lines,
                       QPen(ink, std::max(0.24, 1 / radius), Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.restore();
}

void paintItems(QPainter& painter, const QRectF& area, const Items& items)
{
    if (items.empty())
        return;
    constexpr double kRow = 20;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    QFont font = painter.font();
    font.setPixelSize(12);
    painter.setFont(font);
    const QFontMetricsF metrics(font);
    const int room = std::max(floorToInt(area.height() / 2 / (kRow + 2)), 2);
    int row = 0;
    for (const auto& [name, count] : items) {
        const bool sumsUp = row + 1 == room && std::ssize(items) > room;
        const QString text =
            sumsUp ? QObject::tr("%1 more").arg(std::ssize(items) - row)
                   : QString("%1 × %2").arg(metrics.elidedText(toQt(name).simplified(), Qt::ElideRight, 120),
                                            QString::number(count));
        const double width = kRow + metrics.horizontalAdvance(text) + 8;
        const QRectF pill(area.right() - width - 4, area.y() + 4 + row++ * (kRow + 2), width, kRow);
        painter.setPen(Qt::NoPen);
        painter.setBrush(faded(colors::kRim, 0.85));
        painter.drawRoundedRect(pill, 4, 4);
        painter.setPen(colors::kPlain);
        painter.drawText(pill.adjusted(kRow + 1, 0, 0, 0), Qt::AlignVCenter, text);
        if (sumsUp)
            break;
        const EntitySymbol symbol = symbolOfItem(name);
        paintEntitySymbol(painter, {pill.x() + 3, pill.y() + 2, kRow - 4, kRow - 4}, symbol.kind, symbol.color);
    }
    painter.restore();
}

} // namespace tilestep
