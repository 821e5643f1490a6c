#include "level_models.h"

#include "document/edits/shape_edits.h"
#include "render/tile_symbols.h"
#include "tools/long_work.h"

#include <tilestep/geometry/text.h>

#include <QPainter>

namespace tilestep {

namespace {

/// What tells a shape from others of its type, such as "slope up, 0 to 8". Heights are in pixels.
QString wordsForShape(const Shape& shape, const TileMap& map)
{
    const auto pixels = [&](double share) { return toQt(roundedText(share * map.tileHeight(), 1)); };
    if (shape.type == Shape::Type::Ledge)
        return PaletteModel::tr("ledge, %1").arg(toQt(nameOf(shape.direction)));
    if (shape.type == Shape::Type::Mask) {
        const Box area = shape.mask.opaqueBounds();
        return PaletteModel::tr("mask, %1×%2 at %3, %4").arg(area.w).arg(area.h).arg(area.x).arg(area.y);
    }
    if (shape.type != Shape::Type::Slope)
        return {};
    if (shape.left == shape.right)
        return (shape.ceiling ? PaletteModel::tr("ceiling, %1") : PaletteModel::tr("step, %1")).arg(pixels(shape.left));
    return (shape.ceiling              ? PaletteModel::tr("ceiling, %1 to %2")
            : shape.left < shape.right ? PaletteModel::tr("slope up, %1 to %2")
                                       : PaletteModel::tr("slope down, %1 to %2"))
        .arg(pixels(shape.left), pixels(shape.right));
}

/// The picture of the first sheet tile that paints an id. Null if there is none.
QImage artOfId(const Level& level, ImageStore& images, TileId id)
{
    for (const Tileset& tileset : *level.tilesets) {
        for (const auto& [index, tile] : tileset.tiles) {
            if (tile.collision == id)
                return images.tile(tileset, index);
        }
    }
    return {};
}

} // namespace

QString idLabel(const TileMap& map, TileId id)
{
    const Tile* tile = map.tile(id);
    QString name = tile ? toQt(tile->name) : QString();
    if (const QString words = tile ? wordsForShape(tile->shape, map) : QString();
        !words.isEmpty()
        && (name.isEmpty() || tile->name == Shape::kTypeNames[static_cast<std::size_t>(tile->shape.type)]))
        name = words;
    if (name.isEmpty() && (id == 0 || id == kOutside))
        name = id == 0 ? PaletteModel::tr("empty") : PaletteModel::tr("outside");
    return QString(tile && tile->turnedFrom ? PaletteModel::tr("%1 %2, turned") : "%1 %2")
        .arg(QString::number(id), name)
        .trimmed();
}

PaletteModel::PaletteModel(const EditContext& context, ImageStore& images, QObject* parent)
    : TableModel({tr("Id"), tr("Solid")}, parent), m_document(context.document()), m_images(images)
{
    const auto follow = [this, &context] {
        m_ids = context.knownIds();
        refresh(m_ids.size());
    };
    connect(&m_document, &Document::levelChanged, this, follow);
    follow();
}

QModelIndex PaletteModel::indexOf(TileId id) const
{
    const auto found = std::ranges::find(m_ids, id);
    return index(static_cast<int>(found - m_ids.begin()), 0);
}

QVariant PaletteModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid() || index.row() >= std::ssize(m_ids))
        return {};
    const TileMap& map = m_document.level().map;
    const TileId id = idAt(index.row());
    if (index.column() == 1)
        return role == Qt::CheckStateRole ? checkState(id == kOutside || map.solidIds().contains(id)) : QVariant();
    if (role == Qt::DisplayRole)
        return idLabel(map, id);
    if (role != Qt::DecorationRole)
        return {};

    const bool hasSheets = !m_document.level().tilesets->empty();
    QImage swatch(hasSheets ? 80 : 40, 40, QImage::Format_ARGB32_Premultiplied);
    swatch.setDevicePixelRatio(2);
    swatch.fill(Qt::transparent);
    QPainter painter(&swatch);
    // With room for the shapes that reach out of the cell.
    const Box reach =
        reachOfShapes(map.tile(id) ? map.tile(id)->collisionShapes : std::span<const CollisionShape>(), map.tileSize());
    const Vec2 scale{18 / reach.w, 18 / reach.h};
    paintTile(painter,
              {1 - reach.x * scale.x, 1 - reach.y * scale.y, map.tileWidth() * scale.x, map.tileHeight() * scale.y},
              map, id);
    painter.drawImage(QRectF(21, 1, 18, 18), artOfId(m_document.level(), m_images, id));
    painter.end();
    return swatch;
}

Qt::ItemFlags PaletteModel::flags(const QModelIndex& index) const
{
    return TableModel::flags(index) | (index.column() == 1 ? Qt::ItemIsUserCheckable : Qt::NoItemFlags);
}

bool PaletteModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (role != Qt::CheckStateRole || index.column() != 1 || idAt(index.row()) == kOutside)
        return false;
    const TileId id = idAt(index.row());
    return editWithProgress(m_document, tr("Change solidity"),
                            [id, solid = value.toInt() == Qt::Checked](Level& level) {
                                level.map.tile(id) ? describeTile(level.map, id, Tile(*level.map.tile(id)), solid)
                                                   : level.map.setSolid(id, solid);
                            });
}

EntitiesModel::EntitiesModel(const Document& document, QObject* parent)
    : TableModel({tr("Entity"), tr("Kind")}, parent), m_entities(document.level().entities)
{
    connect(&document, &Document::levelChanged, this, [this](const LevelDiff& diff) {
        m_entities = diff.after.entities;
        // Any change makes the view measure up to a thousand rows, so it is told only of names and controllers.
        const auto keepsController = [&](int at) {
            return diff.before.entities[at].controller == m_entities[at].controller
                   && diff.before.entities[at].type == m_entities[at].type;
        };
        if (diff.keepsEntityNames() && std::ranges::all_of(*diff.entities, keepsController))
            return;
        if (diff.entities && diff.entities->size() == 1)
            emit dataChanged(index(diff.entities->front(), 0), index(diff.entities->front(), 1));
        else
            refresh(m_entities.size());
    });
    refresh(m_entities.size());
}

QVariant EntitiesModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid() || role != Qt::DisplayRole || index.row() >= m_entities.size())
        return {};
    const Entity& entity = m_entities[index.row()];
    return toQt(index.column() == 0 ? entity.name : entity.type.empty() ? entity.controller : entity.type);
}

} // namespace tilestep

#include "moc_level_models.cpp"
