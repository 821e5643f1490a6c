#include "bench.h"
#include "blitter.h"
#include "scenes.h"

#include <QCoreApplication>

namespace tilestep::bench {
namespace {

/// Whether the canvas's window holds, inside its caption and frame, what painting the whole view anew gives.
bool showsItsMap(EditCanvas& canvas, const Workbench& bench)
{
    QImage wanted(kFullHd, QImage::Format_RGB32);
    QPainter painter(&wanted);
    MapPainter map(bench.level(), bench.images, bench.settings.values().look.mapStyle(Theme::of(canvas.palette()), 0));
    map.paintBehind(painter, canvas.viewport().onWholePixels());
    map.paintInFront(painter, canvas.viewport().onWholePixels());
    const QImage shown = canvas.grab().toImage();
    for (const Cell pixel : CellRange{{4, 40}, {kFullHd.width() - 5, kFullHd.height() - 5}}) {
        const QRgb a = shown.pixel(pixel.col, pixel.row);
        const QRgb b = wanted.pixel(pixel.col, pixel.row);
        // Blending the front art as one picture rounds differently.
        if (std::max({std::abs(qRed(a) - qRed(b)), std::abs(qGreen(a) - qGreen(b)), std::abs(qBlue(a) - qBlue(b))}) > 3)
            return false;
    }
    return true;
}

bool repaintAtEveryZoom(bool withArt)
{
    startQt();
    const Catalog catalog;
    OpenLevels levels(catalog.rules, catalog.formats);
    EditorSettings settings;
    const Workspace workspace({levels.open(busyLevel(4096, withArt)), levels.images(), settings, catalog});
    while (!workspace.bench().analysis.problems())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    Blitter blitter;
    EditCanvas canvas(workspace.bench());
    showInFullHd(blitter);
    showInFullHd(canvas);

    const Vec2 middle = workspace.bench().level().map.bounds().centre();
    const double fit = canvas.viewport().zoom;
    bool isRight = true;
    for (const double zoom :
         {fit, 0.03, 0.0625, 0.1, 0.25, 0.37, 0.4, 0.707, 1.0, 1.41, 2.0, 5.66, 8.0, 22.6, 128.0, 512.0}) {
        canvas.centreOn(middle);
        const double blit = repaintTime(blitter, [](int) {});
        const auto measure = [&](const char* what, const std::function<void(int)>& change, double target = 1.0 / 5) {
            report({QString("zoom %1, %2").arg(zoom, 0, 'g', 3).arg(what).toStdString(), "ms",
                    repaintTime(canvas, change), "full-window blit", blit, target});
        };
        // Each is stretched from a sharp picture, at the zoom that is a step of the wheel away.
        canvas.setZoom(zoom / std::sqrt(2.0));
        canvas.repaint();
        canvas.repaint();
        measure("just zoomed", [&](int index) { canvas.setZoom(index % 2 == 0 ? zoom : zoom * 0.999); });
        measure(
            "sharp again",
            [&](int index) {
                canvas.setZoom(index % 2 == 0 ? zoom * 0.998 : zoom * 0.997);
                canvas.repaint();
            },
            0);
        canvas.setZoom(zoom);
        canvas.repaint();
        measure("unchanged", [](int) {});
        measure("panning 24 by 12 px", [&](int index) { canvas.centreOn(middle + Vec2{24, 12} * (index + 1) / zoom); });
        isRight = showsItsMap(canvas, workspace.bench()) && isRight;
    }
    return isRight;
}

const bool kRepaintsCollision = add("repaint", [] { return repaintAtEveryZoom(false); });
const bool kRepaintsArt = add("repaint-art", [] { return repaintAtEveryZoom(true); });

} // namespace
} // namespace tilestep::bench
