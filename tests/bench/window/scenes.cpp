#include "scenes.h"

#include <QApplication>
#include <QMouseEvent>
#include <QTemporaryDir>

#include <random>

namespace tilestep::bench {
namespace {

Grid noise(int side, const std::function<std::int32_t(std::uint32_t)>& valueOf)
{
    std::mt19937 random(valueOf(0) + valueOf(1));
    Grid grid;
    std::vector<std::int32_t> values(side);
    for (int row = 0; row < side; ++row) {
        std::ranges::generate(values, [&] { return valueOf(random()); });
        grid.appendRow(values);
    }
    return grid;
}

/// 64 opaque tiles, then 64 discs on a clear ground.
Tileset noiseSheet()
{
    QImage sheet(256, 128, QImage::Format_ARGB32);
    for (const Cell pixel : CellRange{{0, 0}, {255, 127}}) {
        const bool isClear = pixel.row >= 64 && std::hypot(pixel.col % 16 - 7.5, pixel.row % 16 - 7.5) > 6;
        sheet.setPixel(pixel.col, pixel.row, isClear ? 0 : qRgb(pixel.col, pixel.row * 2, pixel.col * pixel.row));
    }
    const QString path = startQt() + "/sheet.png";
    if (!QFile::exists(path))
        sheet.save(path);
    return {.name = "noise", .image = path.toStdString(), .columns = 16, .tileCount = 128};
}

} // namespace

QString startQt()
{
    static const QTemporaryDir kHome;
    if (!QCoreApplication::instance()) {
        for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
            qputenv(name, kHome.path().toLocal8Bit());
        qputenv("QT_QPA_PLATFORM", qEnvironmentVariable("TILESTEP_TEST_PLATFORM", "offscreen").toLocal8Bit());
        qputenv("QT_LOGGING_RULES", "default.warning=false");
        static int count = 1;
        static std::string name = "bench_window";
        static char* arguments = name.data();
        // Never destroyed: Qt's own statics would be gone before a static of ours.
        new QApplication(count, &arguments);
        QApplication::setOrganizationName("tilestep-bench");
    }
    return kHome.path();
}

Level busyLevel(int side, bool withArt)
{
    const Grid ids =
        noise(side, [](std::uint32_t dice) { return dice % 6 != 0 ? 0 : std::max<int>(dice / 6 % 8 - 3, 1); });
    Level level{.map = TileMap(ids, 16, 16, {1, 4},
                               {{2, {.shape = Shape::slope(0, 1)}},
                                {3, {.shape = {.type = Shape::Type::OneWay}}},
                                {4, {.name = "ice", .friction = 0.1}}})};
    if (!withArt)
        return level;
    const auto ground = [](std::uint32_t dice) { return static_cast<int>(1 + dice % 64); };
    const auto detail = [](std::uint32_t dice) {
        return dice % 4 != 0 ? 0 : ArtCell{static_cast<int>(65 + dice / 4 % 32), dice & ArtCell::kFlipX}.packed();
    };
    const auto leaves = [](std::uint32_t dice) { return dice % 10 != 0 ? 0 : static_cast<int>(97 + dice / 10 % 32); };
    level.tilesets = std::vector{noiseSheet()};
    level.layers = std::vector<ArtLayer>{{.name = "ground", .collides = true, .cells = noise(side, ground)},
                                         {.name = "detail", .cells = noise(side, detail)},
                                         {.name = "leaves", .front = true, .cells = noise(side, leaves)}};
    return level;
}

Editor::Editor(const Level& level)
{
    m_window.resize(1920, 1080);
    m_window.start({}, {}, "platformer");
    m_window.tabs().open(level);
    settle();
}

void Editor::drag(const QString& tool, const std::vector<Cell>& cells)
{
    bench().settings.change([&](EditorSettings::Values& values) { values.tool = tool; });
    EditCanvas& canvas = workspace().canvas();
    const auto send = [&](QEvent::Type type, Cell cell) {
        const QPointF at = canvas.viewport().toScreen(bench().level().map.boundsOf(cell).centre());
        QMouseEvent event(type, at, canvas.mapToGlobal(at), Qt::LeftButton, Qt::LeftButton, {});
        QCoreApplication::sendEvent(&canvas, &event);
        QCoreApplication::processEvents();
    };
    send(QEvent::MouseButtonPress, cells.front());
    for (const Cell cell : cells)
        send(QEvent::MouseMove, cell);
    send(QEvent::MouseButtonRelease, cells.back());
}

void Editor::settle()
{
    QCoreApplication::processEvents();
    while (!bench().analysis.problems())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    QCoreApplication::processEvents();
}

} // namespace tilestep::bench
