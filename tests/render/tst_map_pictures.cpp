#include "render/entity_painter.h"
#include "support/suite.h"

#include <QPainter>
#include <QPicture>
#include <QTemporaryDir>

#include <random>

namespace tilestep::test {
namespace {

constexpr QSize kPictureSize(150, 110);

QImage painted(const std::function<void(QPainter&)>& paint, double pixelRatio = 1)
{
    QImage image(kPictureSize * pixelRatio, QImage::Format_RGB32);
    image.setDevicePixelRatio(pixelRatio);
    image.fill(Qt::magenta);
    QPainter painter(&image);
    paint(painter);
    return image;
}

/// The largest difference in any channel of any pixel.
int differenceOf(const QImage& a, const QImage& b)
{
    int most = 0;
    for (qsizetype index = 0; index < a.sizeInBytes(); ++index)
        most = std::max(most, std::abs(a.constBits()[index] - b.constBits()[index]));
    return most;
}

} // namespace

class MapPicturesTest : public QObject {
    Q_OBJECT

    /// Noise over several chunks, with a short row, ids and art cells beyond a byte, and art on both sides.
    Level noisyLevel()
    {
        const auto noise = [this](const std::vector<std::int32_t>& choices, int shortRow = -1) {
            Grid grid;
            for (int row = 0; row < 90; ++row) {
                std::vector<std::int32_t> values(row == shortRow ? 61 : 140);
                std::ranges::generate(values, [&] { return choices[below(std::ssize(choices))]; });
                grid.appendRow(values);
            }
            return grid;
        };
        const auto turned = [](int number, std::uint32_t flips) { return ArtCell{number, flips}.packed(); };
        Level level{.map = TileMap(noise({0, 0, 0, 1, 2, 1025}, 63), 8, 8, {1}, {{2, {.shape = Shape::slope(0, 1)}}})};
        level.tilesets = std::vector<Tileset>{
            {.image = m_sheet.toStdString(), .tileWidth = 8, .tileHeight = 8, .columns = 2, .tileCount = 4}};
        level.layers = std::vector<ArtLayer>{
            {.cells = noise({0, 1, 2})},
            {.opacity = 0.5, .cells = noise({0, 3, turned(4, ArtCell::kFlipDiagonal)}), .offset = {3, -5}},
            {.front = true, .cells = noise({0, 0, 0, turned(3, ArtCell::kFlipX)}), .tint = "#80ff80"}};
        return level;
    }

    int below(std::ptrdiff_t limit) { return static_cast<int>(m_random() % limit); }

    static Viewport viewAt(double zoom)
    {
        Viewport view{.zoom = zoom, .size = kPictureSize};
        view.centreOn({509.3, 511.7});
        return view.onWholePixels();
    }

    QTemporaryDir m_folder;
    QString m_sheet = m_folder.filePath("sheet.png");
    ImageStore m_images;
    std::mt19937 m_random{7};

private slots:
    void initTestCase()
    {
        QImage sheet(16, 16, QImage::Format_ARGB32);
        for (const Cell pixel : CellRange{{0, 0}, {15, 15}})
            sheet.setPixel(pixel.col, pixel.row,
                           qRgba(below(256), below(256), below(256), pixel.row < 8 ? 255 : below(3) * 127));
        QVERIFY(sheet.save(m_sheet));
    }

    void bandsEqualPaintingCellByCell_data()
    {
        QTest::addColumn<double>("zoom");
        for (const double zoom : {1.0, 1.41, 2.0, 3.3, 9.0})
            QTest::addRow("%g", zoom) << zoom;
    }

    void bandsEqualPaintingCellByCell()
    {
        QFETCH(double, zoom);
        Level level = noisyLevel();

        for (const Cell cell : CellRange{{61, 63}, {139, 63}})
            level.map.set(cell, 1); // the outside's hatching is not scaled alike
        level.map.setTile(2, {});   // nor are smoothed lines clipped alike
        const MapStyle style{Theme::dark(), MapLook::Both, GridLines::Always};
        const auto paint = [&](QPainter& painter) { MapCache(m_images).paint(painter, viewAt(zoom), level, style); };

        // A recording painter is given one call for each cell.
        QPicture calls;
        QPainter recorder(&calls);
        paint(recorder);
        recorder.end();
        const int difference = differenceOf(painted(paint), painted([&](QPainter& painter) { calls.play(&painter); }));
        QVERIFY2(difference <= 4, qPrintable(QString::number(difference)));
    }

    void smallCellsShowInTheirColours_data()
    {
        QTest::addColumn<double>("zoom");
        for (const double zoom : {0.03, 0.125, 0.2, 0.7})
            QTest::addRow("%g", zoom) << zoom;
    }

    void smallCellsShowInTheirColours()
    {
        QFETCH(double, zoom);
        Level level{.map = noisyLevel().map};
        level.map.setSolidIds({1, 2, 1025});
        const Viewport view = viewAt(zoom);
        const Theme theme = Theme::light();
        const QImage wanted = painted([&](QPainter& painter) {
            painter.fillRect(view.rect(), theme.outside);
            for (const Cell cell : level.map.range()) {
                const TileId id = level.map.at(cell);
                painter.fillRect(view.snapped(level.map.boundsOf(cell)),
                                 id == 0 ? theme.paper : tileColor(level.map, id));
            }
        });
        QCOMPARE(painted([&](QPainter& painter) { MapCache(m_images).paint(painter, view, level, {theme}); }), wanted);
    }

    void entitiesLieBetweenTheArtBehindAndInFront()
    {
        const Level level = noisyLevel();
        const Viewport view = viewAt(2);
        const MapStyle style{Theme::dark()};
        const auto paintEntities = [&](QPainter& painter, const MapCache::MakeRoom& makeRoom) {
            EntityPainter entities(painter, view, Rules::builtIn(), m_images, true, makeRoom);
            for (const QPointF place : {QPointF(-5, -5), QPointF(28, 30), QPointF(40, 40), QPointF(140, 100)})
                entities.paint({.box = Box{0, 0, 10, 9}.at(view.toMap(place))});
        };
        const QImage wanted = painted([&](QPainter& painter) {
            MapPainter map(level, m_images, style);
            map.paintBehind(painter, view);
            paintEntities(painter, {});
            map.paintInFront(painter, view);
        });
        QCOMPARE(painted([&](QPainter& painter) {
                     MapCache(m_images).paint(painter, view, level, style,
                                              [&](const auto& makeRoom) { paintEntities(painter, makeRoom); });
                 }),
                 wanted);
    }

    void shapesShowByRoleAndTheKeptPictureFollowsThem()
    {
        using ShapeRole = CollisionShape::Role;
        Level level{.map = TileMap(Grid(20, 20), 8, 8)};
        Viewport view{.zoom = 1.5, .size = kPictureSize};
        const MapStyle style{Theme::dark()};
        MapCache kept(m_images);
        const auto through = [&](MapCache& cache) {
            return painted([&](QPainter& painter) { cache.paint(painter, view, level, style); });
        };
        QList<QImage> seen{through(kept)};
        const auto showsAnew = [&] {
            MapCache fresh(m_images);
            const QImage picture = through(kept);
            const bool isNew = !seen.contains(picture);
            seen << picture;
            return isNew && differenceOf(picture, through(fresh)) <= 8;
        };
        for (const bool isLine : {false, true}) {
            for (const ShapeRole role : {ShapeRole::Solid, ShapeRole::OneWay, ShapeRole::Ladder, ShapeRole::Deadly}) {
                level.map.setCollisionShapes({{{{10, 50}, {40, 12.5}, {80, 60}}, isLine, role},
                                              CollisionShape::rectangle({30, 30, 300, 20}, ShapeRole::Deadly)});
                QVERIFY(showsAnew());
            }
        }
        view.origin = {14, 6};
        QVERIFY(showsAnew());
        level.map.setCollisionShapes({level.map.collisionShapes().back()});
        QVERIFY(showsAnew());

        level.map.set({4, 2}, 1);
        for (const ShapeRole role : {ShapeRole::Solid, ShapeRole::Deadly}) {
            level.map.setTile(1, {.collisionShapes = {CollisionShape::rectangle({0, 4, 8, 4}, role)}});
            QVERIFY(showsAnew());
        }
    }

    void keptPictureEqualsAFreshOneAfterPansAndEdits_data()
    {
        QTest::addColumn<double>("zoom");
        QTest::addColumn<double>("pixelRatio");
        QTest::addColumn<bool>("overhangs");
        for (const double zoom : {0.07, 0.3, 0.8, 1.41, 10.5, 40.0})
            QTest::addRow("%g", zoom) << zoom << 1.0 << false;
        QTest::newRow("dense screen") << 1.2 << 2.0 << false;
        QTest::newRow("tiles larger than cells") << 2.0 << 1.0 << true;
    }

    void keptPictureEqualsAFreshOneAfterPansAndEdits()
    {
        QFETCH(double, zoom);
        QFETCH(double, pixelRatio);
        QFETCH(bool, overhangs);
        Level level = noisyLevel();
        level.map.setPits({Side::Left, Side::Down});
        level.tilesets.edit()[0].tiles[0].animation = {{0, 100}, {1, 100}};
        if (overhangs)
            level.map.setTileSize(5, 6);
        Viewport view = viewAt(zoom);
        view.centreOn(level.map.boundsOf({64, 64}).position());
        MapStyle style{Theme::dark(), MapLook::Both, GridLines::Always};
        const auto cellInView = [&] {
            const CellRange cells = view.visibleCells(level.map);
            return cells.empty() ? Cell{} : cells.first + Cell{below(cells.cols()), below(cells.rows())};
        };
        const auto pan = [&] { view.origin = view.origin + Vec2{below(900) - 450.0, below(900) - 450.0} / 11 / zoom; };
        const std::vector<std::function<void()>> changes{
            pan,
            [&] { level.map.set(cellInView(), below(3)); },
            pan,
            [&] { level.layers.edit()[below(3)].cells.set(cellInView(), below(5)); },
            [&] { pan(), level.layers.edit()[1].cells.set(cellInView(), below(5)); },
            [&] { level.map.setSolid(1025, !level.map.solidIds().contains(1025)); },
            pan,
            [&] { style.milliseconds += 100; },
            [&] { level.layers.edit()[2].visible = !(*level.layers)[2].visible; }};

        MapCache kept(m_images);
        for (std::size_t step = 0; step < 3 * changes.size(); ++step) {
            changes[step % changes.size()]();
            const auto through = [&](MapCache& cache) {
                return painted([&](QPainter& painter) { cache.paint(painter, view, level, style); }, pixelRatio);
            };
            MapCache fresh(m_images);
            QVERIFY2(through(kept) == through(fresh), qPrintable(QString("after step %1").arg(step)));
        }
    }
};

TILESTEP_SUITE(MapPicturesTest);

} // namespace tilestep::test

#include "tst_map_pictures.moc"
