#include "document/project/room_edits.h"
#include "document/small_world.h"
#include "render/world/neighbours.h"
#include "support/suite.h"

#include <QPainter>

namespace tilestep::test {

class RoomPicturesTest : public QObject {
    Q_OBJECT

    static constexpr QSize kSize{640, 400};

    static QImage shown(RoomPictures& pictures, const Project& project, Vec2 origin, double zoom)
    {
        const Viewport view{origin, zoom, kSize};
        std::vector<RoomOnScreen> rooms;
        for (const Shared<Room>& room : project.rooms) {
            if (room->at)
                rooms.push_back({&*room, view.toScreen(*room->bounds()), zoom});
        }
        QImage image(kSize, QImage::Format_RGB32);
        image.fill(Qt::black);
        QPainter painter(&image);
        pictures.paint(painter, kSize, rooms, {Theme::dark()});
        return image;
    }

    static Project manyRooms()
    {
        Project project = smallWorld();
        for (int index = 0; index < 400; ++index)
            project.rooms.emplace_back(Room{.name = std::to_string(index),
                                            .at = Vec2{index % 20 * 160.0, 192 + std::floor(index / 20.0) * 96},
                                            .level = project[index % 3].level});
        return project;
    }

    ImageStore m_images;

private slots:
    void endsUpAsIfPaintedAtOnce()
    {
        Project project = manyRooms();
        RoomPictures kept(m_images, Rules::builtIn(), [] {});
        for (const double zoom : {0.2, 0.37, 3.3, 3.3, 400.0, 0.2}) {
            project.rooms[0].edit().level.map.set({2, 1}, project[0].level.map.at({2, 1}) == 0 ? 1 : 0);
            QImage image;
            QTRY_VERIFY((image = shown(kept, project, {30, 12}, zoom), kept.isComplete()));
            RoomPictures fresh(m_images, Rules::builtIn());
            QCOMPARE(image, shown(fresh, project, {30, 12}, zoom));
        }
    }

    void comesToRestWithWhatLiesAheadOfAPan()
    {
        const Project project = manyRooms();
        int batches = 0;
        RoomPictures pictures(m_images, Rules::builtIn(), [&] { ++batches; });
        const auto isAtRest = [&] {
            const int before = batches;
            shown(pictures, project, {160, 192}, 4);
            return !QTest::qWaitFor([&] { return batches > before; }, 500);
        };
        QTRY_VERIFY_WITH_TIMEOUT(isAtRest(), 30'000);
        const qsizetype bytes = pictures.bytes();
        shown(pictures, project, {140, 172}, 4);
        QVERIFY(pictures.isComplete());
        QCOMPARE(pictures.bytes(), bytes);
    }

    void memoryFollowsWhatIsInSight()
    {
        const Project project = manyRooms();
        RoomPictures pictures(m_images, Rules::builtIn());
        const qsizetype surface = qsizetype{kSize.width()} * kSize.height() * 4;
        for (int step = 0; step < 20; ++step) {
            shown(pictures, project, {step * 150.0, step * 100.0}, 2);
            QVERIFY(pictures.bytes() > surface / 4 && pictures.bytes() <= 3 * surface);
        }
    }

    void neighboursAreDimmedAndLeaveTheRoomAlone()
    {
        Project project = smallWorld();
        const auto pixelAt = [&](QPoint point) {
            QImage image(kSize, QImage::Format_RGB32);
            image.fill(Qt::red);
            QPainter painter(&image);
            RoomPictures pictures(m_images, Rules::builtIn());
            paintNeighbours(painter, {{-160, 0}, 1, kSize}, project, 1, pictures, {Theme::dark()});
            return image.pixelColor(point);
        };
        const QColor wall = pixelAt({328, 8});
        QVERIFY(wall != Qt::red && wall != pixelAt({344, 24}));
        QVERIFY(wall.lightness() < tileColor(project[2].level.map, 1).lightness() * 2 / 3);

        moveRooms(project, {2}, {-64, 0});
        QCOMPARE(pixelAt({300, 8}), Qt::red);
        project.rooms[2].edit().layer = 1;
        QCOMPARE(pixelAt({328, 8}), Qt::red);
    }
};

TILESTEP_SUITE(RoomPicturesTest);

} // namespace tilestep::test

#include "tst_room_pictures.moc"
