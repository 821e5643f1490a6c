#include "room_pictures.h"

#include "render/entity_painter.h"

#include <QElapsedTimer>
#include <QPainter>

namespace tilestep {
namespace {

constexpr int kRoomPieceSide = 256;
constexpr int kLargestOverviewSide = 128;

/// Stretches the part of a picture that is in sight, since Qt cannot stretch to any size.
void paintStandIn(QPainter& painter, const QImage& image, const QRectF& target, const QRectF& seen)
{
    const QRectF part = target & seen;
    if (image.isNull() || part.isEmpty())
        return;
    const double x = image.width() / target.width();
    const double y = image.height() / target.height();
    painter.drawImage(part, image,
                      {(part.x() - target.x()) * x, (part.y() - target.y()) * y, part.width() * x, part.height() * y});
}

QSizeF sizeOfRoomPicture(const TileMap& map, double scale)
{
    return {std::ceil(map.bounds().w * scale - 1e-6), std::ceil(map.bounds().h * scale - 1e-6)};
}

/// `part` is in the picture's pixels.
CellRange piecesOfRoomUnder(const TileMap& map, double scale, QRectF part)
{
    part &= QRectF({}, sizeOfRoomPicture(map, scale));
    const auto pieceAt = [](double x, double y) {
        return Cell{floorToInt(x / kRoomPieceSide), floorToInt(y / kRoomPieceSide)};
    };
    return {pieceAt(part.left(), part.top()), pieceAt(part.right() - 1, part.bottom() - 1)};
}

} // namespace

RoomPictures::RoomPictures(ImageStore& images, const Rules& rules, std::function<void()> ready)
    : m_images(images), m_rules(rules), m_ready(std::move(ready))
{
}

RoomPictures::~RoomPictures()
{
    m_making.cancel();
    m_thread.waitForDone();
}

void RoomPictures::Order::make(ImageStore& images, const Rules& rules)
{
    QElapsedTimer time;
    time.start();
    const Level& level = subject->level;
    const QPointF corner = QPointF(place.first, place.second) * kRoomPieceSide;
    const QSizeF rest = sizeOfRoomPicture(level.map, subject->scale) - QSizeF(corner.x(), corner.y());
    const QSize size = rest.boundedTo({kRoomPieceSide, kRoomPieceSide}).toSize();
    const Viewport exact{Vec2{corner.x(), corner.y()} / subject->scale, subject->scale, size};
    // From afar, cells would come out as uneven blocks of one colour.
    const Viewport view = exact.magnified(exact.tellsCellsApart(level.map) ? 1 : 2);

    QImage image(view.size.toSize(), QImage::Format_RGB32);
    if (image.isNull())
        throw std::bad_alloc();
    QPainter painter(&image);
    painter.setRenderHint(QPainter::SmoothPixmapTransform, view.zoom < 1);
    MapStyle style = subject->style;
    style.theme.outside = style.theme.paper; // for the last pixel, which the map covers only in part
    const double ratio = exact.tellsCellsApart(level.map, subject->pixelRatio) ? subject->pixelRatio : 1;
    MapPainter map(level, images, style, ratio);
    map.paintBehind(painter, view);
    EntityPainter entities(painter, view, rules, images, style.look != MapLook::Collision);
    for (int index = 0; index < level.entities.size(); ++index)
        entities.paint(level.entities[index]);
    map.paintInFront(painter, view);
    painter.end();

    piece.image = image.size() == size ? image : image.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    piece.area = {corner / subject->scale, QSizeF(size) / subject->scale};
    nanoseconds = time.nsecsElapsed();
}

void RoomPictures::paint(QPainter& painter, QSizeF surface, std::span<const RoomOnScreen> rooms, const MapStyle& style)
{
    constexpr qint64 kNanosecondsForMaking = 4'000'000;
    const double ratio = painter.device()->devicePixelRatioF();
    const QRectF all({}, surface * ratio);
    ++m_paintings;
    m_nanosecondsLeft = kNanosecondsForMaking;

    painter.save();
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform, false);
    painter.scale(1 / ratio, 1 / ratio);
    const double margin = m_ready ? kMargin * ratio : 0;
    std::vector<Order> missing;
    std::vector<Order> ahead;
    for (const RoomOnScreen& shown : rooms) {
        const auto whole = [&](QPointF point) {
            return QPointF(Viewport::wholePixel(point.x() * ratio), Viewport::wholePixel(point.y() * ratio));
        };
        const QRectF rect(whole(shown.rect.topLeft()), whole(shown.rect.bottomRight()));
        const QRect seen = (rect & all).toAlignedRect();
        const QRectF near = rect & all.adjusted(-margin, -margin, margin, margin);
        if (near.isEmpty())
            continue;
        if (shown.room->level.map.range().empty()) {
            painter.fillRect(seen, style.theme.paper);
        } else {
            const MapStyle still{style.theme, style.look};
            Kept& kept =
                keptFor(*shown.room, {shown.zoom * ratio, ratio, still, m_images.revision(), shown.room->level});
            if (!seen.isEmpty())
                paintRoom(painter, shown, rect, seen, kept, missing);
            if (m_ready && missing.empty())
                orderAhead(*shown.room, near.translated(-rect.topLeft()), kept, ahead);
        }
        if (shown.veil > 0 && !seen.isEmpty())
            painter.fillRect(seen, faded(style.theme.outside, shown.veil));
    }
    painter.restore();

    m_isComplete = missing.empty();
    if (std::vector<Order>& orders = m_isComplete ? ahead : missing; !orders.empty() && !m_making.isRunning())
        makeInBackground(std::move(orders));
    constexpr double kSurfacesKept = 3;
    if (std::exchange(m_hasGrown, false))
        dropDownTo(static_cast<qsizetype>(kSurfacesKept * all.width() * all.height() * sizeof(QRgb)));
}

RoomPictures::Kept& RoomPictures::keptFor(const Room& room, Subject subject)
{
    Kept& kept = m_kept[room.name];
    if (kept.subject && *kept.subject == subject)
        return kept;

    if (kept.subject && kept.subject->level != subject.level)
        kept.overview = {};
    if (kept.subject && kept.subject->level.map.bounds() != subject.level.map.bounds())
        kept = {};
    for (auto& [place, piece] : std::exchange(kept.pieces, {})) {
        std::erase_if(kept.standIns, [&area = piece.area](const Piece& older) { return area.contains(older.area); });
        kept.standIns.push_back(std::move(piece));
    }
    kept.subject = std::make_shared<const Subject>(std::move(subject));
    return kept;
}

void RoomPictures::paintRoom(QPainter& painter, const RoomOnScreen& shown, const QRectF& rect, const QRect& seen,
                             Kept& kept, std::vector<Order>& missing)
{
    const double scale = kept.subject->scale;
    const CellRange places = piecesOfRoomUnder(shown.room->level.map, scale, QRectF(seen).translated(-rect.topLeft()));

    const std::size_t missedBefore = missing.size();
    for (const Cell place : places) {
        if (kept.pieces.contains({place.col, place.row}))
            continue;
        Order order{shown.room->name, kept.subject, {place.col, place.row}};
        if (m_ready && m_nanosecondsLeft <= m_nanosecondsForAPiece) {
            missing.push_back(std::move(order));
            continue;
        }
        order.make(m_images, m_rules);
        m_nanosecondsLeft -= order.nanoseconds;
        keep(std::move(order));
    }

    if (missing.size() == missedBefore) {
        kept.standIns.clear();
    } else {
        const auto standIn = [&](const Piece& piece) {
            paintStandIn(painter, piece.image,
                         {rect.topLeft() + piece.area.topLeft() * scale, piece.area.size() * scale}, seen);
        };
        if (kept.overview.image.isNull())
            painter.fillRect(seen, kept.subject->style.theme.paper);
        standIn(kept.overview);
        std::ranges::for_each(kept.standIns, standIn);
    }
    kept.overview.shownIn = m_paintings;
    for (const Cell place : places) {
        if (const auto found = kept.pieces.find({place.col, place.row}); found != kept.pieces.end()) {
            const QPoint corner = (rect.topLeft() + QPointF(place.col, place.row) * kRoomPieceSide).toPoint();
            const QRect target = QRect(corner, found->second.image.size()) & seen;
            if (!target.isEmpty())
                painter.drawImage(target.topLeft(), found->second.image, target.translated(-corner));
            found->second.shownIn = m_paintings;
        }
    }
}

void RoomPictures::orderAhead(const Room& room, const QRectF& part, Kept& kept, std::vector<Order>& orders) const
{
    kept.overview.shownIn = m_paintings;
    for (const Cell place : piecesOfRoomUnder(room.level.map, kept.subject->scale, part)) {
        if (const auto found = kept.pieces.find({place.col, place.row}); found != kept.pieces.end())
            found->second.shownIn = m_paintings;
        else
            orders.push_back({room.name, kept.subject, {place.col, place.row}});
    }
}

void RoomPictures::keep(Order order)
{
    m_nanosecondsForAPiece = (3 * m_nanosecondsForAPiece + order.nanoseconds) / 4;
    const auto found = m_kept.find(order.room);
    if (found == m_kept.end())
        return;
    Kept& kept = found->second;
    order.piece.shownIn = m_paintings;
    m_hasGrown = true;
    const QSizeF whole = sizeOfRoomPicture(order.subject->level.map, order.subject->scale);
    if (std::max(whole.width(), whole.height()) <= kLargestOverviewSide && order.subject->level == kept.subject->level
        && order.piece.image.width() >= kept.overview.image.width())
        kept.overview = order.piece;
    if (order.subject == kept.subject)
        kept.pieces[order.place] = std::move(order.piece);
}

void RoomPictures::makeInBackground(std::vector<Order> orders)
{
    // From the end, while paint() goes on from the beginning, and not for long, since the view may move on.
    const auto work = [orders = std::move(orders), &images = m_images, &rules = m_rules](const KeepGoing& keepGoing) {
        constexpr int kMostMilliseconds = 40;
        QElapsedTimer time;
        time.start();
        std::vector<Order> made;
        for (auto order = orders.rbegin(); order != orders.rend() && time.elapsed() < kMostMilliseconds && keepGoing(0);
             ++order)
            made.emplace_back(*order).make(images, rules);
        return made;
    };
    m_making.start(work, [this](std::vector<Order> made) {
        for (Order& order : made)
            keep(std::move(order));
        m_ready();
    });
}

qsizetype RoomPictures::bytes() const
{
    qsizetype total = 0;
    for (const auto& [name, kept] : m_kept) {
        total += kept.overview.image.sizeInBytes();
        for (const auto& [place, piece] : kept.pieces)
            total += piece.image.sizeInBytes();
        for (const Piece& piece : kept.standIns)
            total += piece.image.sizeInBytes();
    }
    return total;
}

void RoomPictures::dropDownTo(qsizetype most)
{
    qsizetype total = bytes();
    if (total <= most)
        return;

    // What has been out of sight longest goes first, but the overviews, which are small, go last.
    std::vector<std::tuple<bool, std::int64_t, Piece*>> unseen;
    for (auto& [name, kept] : m_kept) {
        const auto offer = [&, overview = &kept.overview](Piece& piece) {
            if (piece.shownIn < m_paintings)
                unseen.emplace_back(&piece == overview, piece.shownIn, &piece);
        };
        offer(kept.overview);
        std::ranges::for_each(kept.standIns, offer);
        for (auto& [place, piece] : kept.pieces)
            offer(piece);
    }
    std::ranges::sort(unseen);
    // With some to spare, so that a pan need not do this in every frame.
    for (auto next = unseen.begin(); next != unseen.end() && total > most * 7 / 8; ++next)
        total -= std::exchange(std::get<Piece*>(*next)->image, {}).sizeInBytes();

    for (auto entry = m_kept.begin(); entry != m_kept.end();) {
        Kept& kept = entry->second;
        std::erase_if(kept.pieces, [](const auto& placed) { return placed.second.image.isNull(); });
        std::erase_if(kept.standIns, [](const Piece& piece) { return piece.image.isNull(); });
        const bool isUnused =
            kept.pieces.empty() && kept.overview.image.isNull() && kept.overview.shownIn < m_paintings;
        entry = isUnused ? m_kept.erase(entry) : std::next(entry);
    }
}

} // namespace tilestep
