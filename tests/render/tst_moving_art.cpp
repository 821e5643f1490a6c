#include "render/animation.h"
#include "render/map_cache.h"
#include "support/suite.h"

#include <QPainter>
#include <QTemporaryDir>

namespace tilestep::test {

/// Parallax, animated sprites, and the picture that stands in after a zoom.
class MovingArtTest : public QObject {
    Q_OBJECT

    /// A red square of 20 pixels on a black map, with its corner at the map's middle.
    Level levelWithSquare(Vec2 parallax)
    {
        QImage red(2, 2, QImage::Format_RGB32);
        red.fill(Qt::red);
        red.save(m_folder.filePath("red.png"));
        const Decal square{.box = {800, 800, 20, 20}, .image = m_folder.filePath("red.png").toStdString()};
        return {.map = TileMap(Grid(100, 100), 16, 16),
                .layers =
                    std::vector{ArtLayer{.cells = Grid(100, 100), .decals = std::vector{square}, .parallax = parallax}},
                .background = "#000000"};
    }

    static QRect redIn(MapCache& cache, const Level& level, Viewport view, Vec2 centre, bool scrolls)
    {
        view.centreOn(centre);
        QImage image(view.size.toSize(), QImage::Format_RGB32);
        QPainter painter(&image);
        cache.paint(painter, view, level,
                    {.look = MapLook::Art, .camera = scrolls ? std::optional(centre) : std::nullopt});
        QRect red;
        for (const Cell pixel : CellRange{{}, {image.width() - 1, image.height() - 1}})
            red |= image.pixel(pixel.col, pixel.row) == qRgb(255, 0, 0) ? QRect(pixel.col, pixel.row, 1, 1) : QRect();
        return red;
    }

    QTemporaryDir m_folder;
    ImageStore m_images;

private slots:
    void aLayerScrollsByItsParallax()
    {
        const Level level = levelWithSquare({0.25, 0});
        MapCache cache(m_images);
        const Viewport view{.size = {200, 200}};
        QCOMPARE(redIn(cache, level, view, {800, 800}, true), QRect(100, 100, 20, 20));
        QCOMPARE(redIn(cache, level, view, {840, 830}, true), QRect(90, 100, 20, 20));
        QCOMPARE(redIn(cache, level, view, {840, 830}, false), QRect(60, 70, 20, 20));
    }

    void aStretchedPictureStandsInForOneFrameAfterAZoom()
    {
        const Level level = levelWithSquare({1, 1});
        MapCache cache(m_images);
        cache.allowStandIns();
        QCOMPARE(redIn(cache, level, {.size = {1000, 500}}, {800, 800}, false), QRect(500, 250, 20, 20));
        QCOMPARE(redIn(cache, level, {.size = {1000, 500}}, {790, 805}, false), QRect(510, 245, 20, 20));
        for (const bool standsIn : {true, false}) {
            QCOMPARE(redIn(cache, level, {.zoom = 2, .size = {1000, 500}}, {790, 805}, false), QRect(520, 240, 40, 40));
            QCOMPARE(cache.showsStandIn(), standsIn);
        }
    }

    void aSpriteShowsWhatItsEntityIsDoing()
    {
        Sprite sprite{.rect = Box{0, 0, 1, 1}};
        const auto shown = [&](Vec2 velocity, bool falls, double milliseconds = 0) {
            return rectOfSprite(sprite, {.velocity = velocity}, falls, milliseconds)->x;
        };
        sprite.animations["run"] = {{{1, 0, 1, 1}, 100}, {{2, 0, 1, 1}, 50}};
        QCOMPARE(shown({}, true), 0);
        QCOMPARE(shown({-5, 0}, true, 99), 1);
        QCOMPARE(shown({-5, 0}, true, 100), 2);
        QCOMPARE(shown({-5, 0}, true, 150), 1);
        QCOMPARE(shown({0, -5}, false), 1);
        sprite.animations["jump"] = {{{3, 0, 1, 1}}};
        sprite.animations["up"] = {{{4, 0, 1, 1}}};
        QCOMPARE(shown({5, 9}, true), 3);
        QCOMPARE(shown({0, -5}, false), 4);
        sprite.animations["fall"] = {{{5, 0, 1, 1}}};
        QCOMPARE(shown({5, 9}, true), 5);
        QCOMPARE(shown({5, -9}, true), 3);
    }
};

TILESTEP_SUITE(MovingArtTest);

} // namespace tilestep::test

#include "tst_moving_art.moc"
