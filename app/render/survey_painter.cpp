#include "survey_painter.h"

namespace tilestep {
namespace {

/// Tints the visible cells, or a sample of them when they are smaller than a pixel.
void tintCells(Marker& marker, const TileMap& map, const std::function<QColor(Cell)>& colorOf)
{
    const CellRange cells = marker.view().visibleCells(map);
    if (cells.empty())
        return;
    const QRectF target = marker.view().snapped(hull(map.boundsOf(cells.first), map.boundsOf(cells.last)));
    QImage image(std::clamp(floorToInt(target.width()), 1, cells.cols()),
                 std::clamp(floorToInt(target.height()), 1, cells.rows()), QImage::Format_ARGB32);
    for (const Cell pixel : CellRange{{0, 0}, {image.width() - 1, image.height() - 1}})
        image.setPixelColor(
            pixel.col, pixel.row,
            colorOf(cells.first
                    + Cell{pixel.col * cells.cols() / image.width(), pixel.row * cells.rows() / image.height()}));
    marker.painter().save();
    marker.painter().setRenderHint(QPainter::SmoothPixmapTransform, false);
    marker.painter().drawImage(target, image);
    marker.painter().restore();
}

} // namespace

void paintSurvey(Marker& marker, const Level& level, const Survey& survey)
{
    const QColor unseen = faded(colors::kRim, 0.6);
    if (const auto& hunted = survey.hunted()) {
        tintCells(marker, level.map, [&](Cell cell) {
            const double warmth = std::min(std::log10(hunted->heat.at(cell) + 1.0) / 5, 1.0);
            return warmth == 0 ? unseen
                               : faded(QColor::fromHsv(floorToInt(300 + 110 * warmth) % 360, 220,
                                                       floorToInt(130 + 125 * warmth)),
                                       0.65);
        });
        for (const Catch& caught : hunted->catches) {
            const Box box = (*level.entities)[caught.finding.entity].box.at(caught.finding.at);
            marker.cross(box, {colors::kPlain, Qt::SolidLine, 2});
            if (hunted->catches.size() <= 16)
                marker.label({box.centre().x, box.y}, toQt(caught.finding.kindName()), colors::kContact);
        }
    }
    if (const auto& reached = survey.reached()) {
        tintCells(marker, level.map,
                  [&](Cell cell) { return reached->visited.at(cell) != 0 ? faded(colors::kGood, 0.25) : unseen; });
        for (const Cell trap : reached->traps)
            marker.cross(level.map.boundsOf(trap), {colors::kContact});
        for (const int entity : reached->missed) {
            const Box box = (*level.entities)[entity].box;
            marker.outline(box.grown(2), {colors::kMiss, Qt::SolidLine, 2});
            marker.label({box.centre().x, box.bottom()}, Survey::tr("not reached"), colors::kMiss, Side::Down, 5);
        }
    }
    if (survey.pointedAt())
        marker.outline(survey.pointedAt()->grown(2 / marker.view().zoom), {colors::kMiss, Qt::SolidLine, 3});
}

} // namespace tilestep
