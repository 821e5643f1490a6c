#include "saved_stamps.h"

#include "document/edits/clipping.h"
#include "render/art_painter.h"
#include "render/tile_symbols.h"

#include <QIcon>
#include <QPainter>
#include <QSettings>

namespace tilestep {
namespace {

QImage pictureOfStamp(const Stamp& stamp, const Level& level, ImageStore& images)
{
    constexpr int kSide = 128;
    const double cell = static_cast<double>(kSide) / std::max({stamp.size().col, stamp.size().row, 2});
    const QPointF corner = (QPointF(kSide, kSide) - cell * QPointF(stamp.size().col, stamp.size().row)) / 2;
    QImage picture(kSide, kSide, QImage::Format_ARGB32_Premultiplied);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    for (const Cell place : stamp.range()) {
        const QRectF area(corner + cell * QPointF(place.col, place.row), QSizeF(cell, cell));
        const ArtCell art = ArtCell::unpack(stamp.at(place).value_or(0));
        if (stamp.art)
            painter.drawImage(area, artImage(level, images, {art.number, combined(art.flips, stamp.flips)}));
        else if (const auto id = stamp.at(place))
            paintTile(painter, area, level.map, *id);
    }
    return picture;
}

} // namespace

SavedStamps::SavedStamps()
{
    QSettings settings;
    const int count = settings.beginReadArray("stamps");
    for (int index = 0; index < count; ++index) {
        settings.setArrayIndex(index);
        m_entries << Entry{settings.value("name").toString(), settings.value("picture").value<QImage>(),
                           settings.value("clipping").toMap()};
    }
}

void SavedStamps::save() const
{
    QSettings settings;
    settings.remove("stamps");
    settings.beginWriteArray("stamps");
    for (int index = 0; index < m_entries.size(); ++index) {
        settings.setArrayIndex(index);
        settings.setValue("name", m_entries[index].name);
        settings.setValue("picture", m_entries[index].picture);
        settings.setValue("clipping", m_entries[index].clipping);
    }
    settings.endArray();
}

bool SavedStamps::add(EditContext& context, ImageStore& images)
{
    constexpr int kLongestSide = 128;
    const Stamp& stamp = context.stamp();
    if (stamp.empty() || std::max(stamp.size().col, stamp.size().row) > kLongestSide) {
        emit context.notice(stamp.empty() ? tr("First make a stamp: drag on the canvas with the right button.")
                                          : tr("A saved stamp has at most %1 cells a side.").arg(kLongestSide));
        return false;
    }
    Entry entry{tr("%1 by %2").arg(stamp.size().col).arg(stamp.size().row),
                pictureOfStamp(stamp, context.level(), images)};
    for (const auto& [type, text] : clippingOf(stamp, context.level()))
        entry.clipping[type] = text;
    beginInsertRows({}, rowCount(), rowCount());
    m_entries << entry;
    endInsertRows();
    save();
    return true;
}

void SavedStamps::remove(int row)
{
    if (row < 0 || row >= rowCount())
        return;
    beginRemoveRows({}, row, row);
    m_entries.remove(row);
    endRemoveRows();
    save();
}

bool SavedStamps::use(int row, EditContext& context) const
{
    if (row < 0 || row >= rowCount()) {
        emit context.notice(tr("There is no saved stamp %1. Tools > Save Stamp keeps the current one.").arg(row + 1));
        return false;
    }
    QMimeData clipping;
    for (const QString& type : m_entries[row].clipping.keys())
        clipping.setData(type, m_entries[row].clipping[type].toByteArray());
    return paste(context, clipping);
}

int SavedStamps::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_entries.size());
}

QVariant SavedStamps::data(const QModelIndex& index, int role) const
{
    const Entry entry = m_entries.value(index.row());
    if (role == Qt::DisplayRole && index.isValid())
        return QString("%1  %2").arg(index.row() + 1).arg(entry.name);
    if (role == Qt::DecorationRole && index.isValid())
        return QIcon(QPixmap::fromImage(entry.picture));
    return role == Qt::EditRole && index.isValid() ? entry.name : QVariant();
}

Qt::ItemFlags SavedStamps::flags(const QModelIndex& index) const
{
    return QAbstractListModel::flags(index) | (index.isValid() ? Qt::ItemIsEditable : Qt::NoItemFlags);
}

bool SavedStamps::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (!index.isValid() || role != Qt::EditRole)
        return false;
    m_entries[index.row()].name = value.toString();
    emit dataChanged(index, index);
    save();
    return true;
}

} // namespace tilestep

#include "moc_saved_stamps.cpp"
