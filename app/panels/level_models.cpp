#include "level_models.h"

#include "document/edits/layer_edits.h"
#include "document/edits/shape_edits.h"
#include "render/tile_symbols.h"
#include "tools/long_work.h"

#include <QPainter>

namespace tilestep {

QString idLabel(const TileMap& map, TileId id)
{
    const Tile* tile = map.tile(id);
    QString name = tile ? toQt(tile->name) : QString();
    if (name.isEmpty() && (id == 0 || id == kOutside))
        name = id == 0 ? PaletteModel::tr("empty") : PaletteModel::tr("outside");
    return QString(tile && tile->turnedFrom ? PaletteModel::tr("%1 %2, turned") : "%1 %2")
        .arg(QString::number(id), name)
        .trimmed();
}

PaletteModel::PaletteModel(const EditContext& context, QObject* parent)
    : TableModel({tr("Id"), tr("Solid")}, parent), m_document(context.document())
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

    QImage swatch(40, 40, QImage::Format_ARGB32_Premultiplied);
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

LayersModel::LayersModel(Document& document, QObject* parent)
    : TableModel({tr("Layer"), tr("Lock"), tr("Collides")}, parent), m_document(document)
{
    const auto follow = [this] {
        m_layers = m_document.level().layers;
        refresh(m_layers->size() + 1);
    };
    connect(&document, &Document::levelChanged, this, follow);
    follow();
}

int LayersModel::layerAt(int row) const
{
    const int count = static_cast<int>(m_layers->size());
    const int collisionRow = rowOf(kCollisionLayer);
    return row == collisionRow || row > count ? kCollisionLayer : count - row - (row < collisionRow ? 1 : 0);
}

int LayersModel::rowOf(int layer) const
{
    if (layer == kCollisionLayer || layer >= std::ssize(*m_layers))
        return static_cast<int>(std::ranges::count(*m_layers, true, &ArtLayer::front));
    return static_cast<int>(m_layers->size()) - layer - ((*m_layers)[layer].front ? 1 : 0);
}

QVariant LayersModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    if (layerAt(index.row()) == kCollisionLayer)
        return index.column() == Name && role == Qt::DisplayRole ? tr("— collision —") : QVariant();
    const ArtLayer& layer = (*m_layers)[layerAt(index.row())];
    if (index.column() == Collides && (layer.rules || layer.isOverflow))
        return role == Qt::DisplayRole   ? tr("rules")
               : role == Qt::ToolTipRole ? tr("Rules paint it from the collision layer.")
                                         : QVariant();
    if (role == Qt::CheckStateRole)
        return checkState(std::array{layer.visible, layer.locked, layer.collides}[index.column()]);
    if (role == Qt::ToolTipRole)
        return std::array{tr("Untick to hide. Double-click to rename."), tr("A locked layer cannot be painted."),
                          tr("Its tiles write their collision into the map.")}[index.column()];
    return index.column() == Name && (role == Qt::DisplayRole || role == Qt::EditRole) ? toQt(layer.name) : QVariant();
}

Qt::ItemFlags LayersModel::flags(const QModelIndex& index) const
{
    if (!index.isValid() || layerAt(index.row()) == kCollisionLayer)
        return TableModel::flags(index);
    return TableModel::flags(index) | Qt::ItemIsUserCheckable
           | (index.column() == Name ? Qt::ItemIsEditable : Qt::NoItemFlags);
}

bool LayersModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    const int layer = index.isValid() ? layerAt(index.row()) : kCollisionLayer;
    if (layer == kCollisionLayer || (role != Qt::CheckStateRole && role != Qt::EditRole))
        return false;
    const int column = index.column();
    const auto change = [=](Level& level) {
        ArtLayer& edited = level.layers.edit()[layer];
        if (role == Qt::EditRole)
            renameLayer(level, layer, value.toString().toStdString());
        else
            edited.*std::array{&ArtLayer::visible, &ArtLayer::locked, &ArtLayer::collides}[column] =
                value.toInt() == Qt::Checked;
    };
    return editWithProgress(m_document, tr("Change layer"),
                            [=](Level& level) { column == Collides ? changeArt(level, change) : change(level); });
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
