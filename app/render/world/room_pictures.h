#pragma once

#include "playback/job.h"
#include "render/map_painter.h"

#include <tilestep/sim/rules.h>
#include <tilestep/world/project.h>

namespace tilestep {

/// A room as it lies on a surface.
struct RoomOnScreen {
    const Room* room = nullptr;
    QRectF rect;
    double zoom = 1;
    double veil = 0; ///< how far it fades into the background, from 0 to 1
};

/// The pictures of the rooms that one view shows, with their entities. They are made in pieces, as they come into sight
/// and at exactly the view's scale, so that a pan only copies pixels. What takes more than a moment is made on another
/// thread, and meanwhile a picture of another scale stands in. Those out of sight are dropped to keep within a bound.
class RoomPictures {
public:
    /// Pieces this near to the surface are made ahead of a pan.
    static constexpr double kMargin = 128;

    /// `ready` is called when there is more to show. Without it, paint() makes all that it needs at once.
    RoomPictures(ImageStore& images, const Rules& rules, std::function<void()> ready = {});
    ~RoomPictures();
    Q_DISABLE_COPY_MOVE(RoomPictures)

    /// Paints the parts of `rooms` that lie on a surface of this size, in their order.
    void paint(QPainter& painter, QSizeF surface, std::span<const RoomOnScreen> rooms, const MapStyle& style);

    /// Whether the last paint() needed no stand-ins.
    [[nodiscard]] bool isComplete() const { return m_isComplete; }
    [[nodiscard]] qsizetype bytes() const;
    void clear() { m_kept.clear(); }

private:
    /// All that decides a room's picture.
    struct Subject {
        double scale = 0; ///< device pixels for each of the map's
        double pixelRatio = 1;
        MapStyle style;
        int imageRevision = 0;
        Level level;

        friend bool operator==(const Subject&, const Subject&) = default;
    };

    struct Piece {
        QImage image;
        QRectF area; ///< in the map's pixels
        std::int64_t shownIn = 0;
    };

    using Place = std::pair<int, int>; ///< the column and row of a piece

    struct Kept {
        std::shared_ptr<const Subject> subject;
        std::map<Place, Piece> pieces;
        std::vector<Piece> standIns; ///< of earlier subjects, the latest last
        Piece overview;              ///< a small picture of all of it, if there has been one
    };

    struct Order {
        std::string room;
        std::shared_ptr<const Subject> subject;
        Place place;
        Piece piece;
        qint64 nanoseconds = 0; ///< that making it took

        void make(ImageStore& images, const Rules& rules);
    };

    [[nodiscard]] Kept& keptFor(const Room& room, Subject subject);
    /// `rect` and `seen` are in device pixels. It adds the pieces that it had no time to make to `missing`.
    void paintRoom(QPainter& painter, const RoomOnScreen& shown, const QRectF& rect, const QRect& seen, Kept& kept,
                   std::vector<Order>& missing);
    /// Adds the pieces of a `part` of a room's picture that are lacking to `orders`, and keeps the others.
    void orderAhead(const Room& room, const QRectF& part, Kept& kept, std::vector<Order>& orders) const;
    void keep(Order order);
    void makeInBackground(std::vector<Order> orders);
    void dropDownTo(qsizetype most);

    ImageStore& m_images;
    const Rules& m_rules;
    std::function<void()> m_ready;
    std::unordered_map<std::string, Kept> m_kept; ///< by the room's name
    std::int64_t m_paintings = 0;
    qint64 m_nanosecondsLeft = 0;      ///< for making pieces during this paint()
    qint64 m_nanosecondsForAPiece = 0; ///< of late
    bool m_hasGrown = false;
    bool m_isComplete = true;
    QThreadPool m_thread;
    Job<std::vector<Order>> m_making{m_thread};
};

} // namespace tilestep
