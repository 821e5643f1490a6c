#include "rule_pictures.h"

#include "formats/strings.h"
#include "formats/tiling/rule_matcher.h"
#include "panels/level_models.h"
#include "render/theme.h"

#include <QPainter>

namespace tilestep {

QString labelOfTest(const TileMap& map, const CellTest& test)
{
    if (test.kind == CellTest::Kind::Any)
        return QObject::tr("anything");
    const QString name = test.kind == CellTest::Kind::Solid ? QObject::tr("solid")
                         : test.kind == CellTest::Kind::Set ? toQt(test.set)
                         : test.id == 0                     ? QObject::tr("empty")
                                                            : idLabel(map, test.id);
    return test.negated ? QObject::tr("not %1").arg(name) : name;
}

void paintCellTest(QPainter& painter, const QRectF& rect, const TileMap& map, const CellTest& test, bool isSmall)
{
    if (test.kind == CellTest::Kind::Any)
        return;
    // "Not empty" is the commonest way to ask for something, so it looks filled, and "empty" looks struck out.
    const bool isOfAll = test.kind == CellTest::Kind::Id && test.id == 0;
    const QColor color = isOfAll                           ? colors::kPlain
                         : test.kind == CellTest::Kind::Id ? tileColor(map, test.id)
                         : test.kind == CellTest::Kind::Solid
                             ? colors::kGhost
                             : colors::kCompared[qHash(toQt(test.set), 0) % colors::kCompared.size()];
    const bool isStruck = test.negated != isOfAll;
    if (isSmall)
        return painter.fillRect(rect, isStruck ? colors::kContact : color);
    painter.save();
    painter.fillRect(rect, isStruck ? faded(color, 0.2) : color);
    painter.setRenderHint(QPainter::Antialiasing);
    if (isStruck) {
        const double inset = rect.width() / 5;
        const QRectF cross = rect.adjusted(inset, inset, -inset, -inset);
        painter.setPen(QPen(colors::kContact, std::max(1.0, rect.width() / 14)));
        painter.drawLine(cross.topLeft(), cross.bottomRight());
        painter.drawLine(cross.topRight(), cross.bottomLeft());
    }
    if (!isOfAll) {
        const QString word = test.kind == CellTest::Kind::Id    ? QString::number(test.id)
                             : test.kind == CellTest::Kind::Set ? toQt(test.set).left(2)
                                                                : "#";
        painter.setPen(isStruck ? QColor(Qt::gray) : color.lightness() > 110 ? colors::kRim : colors::kPlain);
        painter.drawText(rect, isStruck ? Qt::AlignLeft | Qt::AlignVCenter : Qt::AlignCenter, word);
    }
    painter.restore();
}

void paintTileBlock(QPainter& painter, const QRectF& rect, const Level& level, ImageStore& images, const TileRule& rule,
                    const TileBlock& block)
{
    const Tileset* sheet = sheetNamed(level, rule.sheet);
    std::size_t count = block.size();
    for (const auto& row : block)
        count = std::max(count, row.size());
    for (int row = 0; row < std::ssize(block); ++row) {
        const double side = rect.width() / static_cast<double>(count);
        for (int col = 0; col < std::ssize(block[row]); ++col) {
            const auto tile = block[row][col];
            if (!tile)
                continue;
            const ArtCell art = ArtCell::unpack(*tile);
            painter.drawImage(QRectF(rect.x() + col * side, rect.y() + row * side, side, side),
                              sheet && art.number < sheet->tileCount ? images.tile(*sheet, art.number, art.flips)
                                                                     : images.tile({}, 0));
        }
    }
}

QImage pictureOfRule(const Level& level, ImageStore& images, const TileRule& rule, int side)
{
    const int gap = side / 6;
    QImage picture(2 * side + gap, side, QImage::Format_ARGB32_Premultiplied);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.fillRect(0, 0, side, side, colors::kRim);
    const int count = rule.side();
    const double step = 1.0 * side / count;
    for (const Cell cell : CellRange{{}, {count - 1, count - 1}})
        paintCellTest(painter, QRectF(cell.col * step, cell.row * step, step, step).adjusted(0.5, 0.5, -0.5, -0.5),
                      level.map, rule.pattern[cell.row * count + cell.col], true);
    if (const auto shown = std::ranges::find(rule.tiles, false, &TileBlock::empty); shown != rule.tiles.end())
        paintTileBlock(painter, QRectF(side + gap, 0, side, side), level, images, rule, *shown);
    return picture;
}

} // namespace tilestep
