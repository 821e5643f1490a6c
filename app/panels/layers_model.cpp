#include "layers_model.h"

#include "document/edits/layer_painter.h"
#include "formats/tiling/rule_painting.h"
#include "render/icon.h"
#include "tools/long_work.h"

namespace tilestep {
namespace {

constexpr std::array kFlagOfColumn{&ArtLayer::visible, &ArtLayer::locked, &ArtLayer::collides};

/// The group just inside `within` that a layer is in, by its whole path. Empty if it is in none.
std::string groupInside(const ArtLayer& layer, const std::string& within)
{
    return layer.group.size() > within.size() ? layer.group.substr(0, layer.group.find('/', within.size() + 1)) : "";
}

} // namespace

LayersModel::LayersModel(Document& document, QObject* parent)
    : TableModel({tr("Layer"), tr("Lock"), tr("Collides")}, parent), m_document(document)
{
    connect(&document, &Document::levelChanged, this, &LayersModel::listRows);
    listRows();
}

void LayersModel::listRows()
{
    m_layers = m_document.level().layers;
    const auto behind = static_cast<int>(std::ranges::count(*m_layers, false, &ArtLayer::front));
    m_rows.clear();
    listLayers({behind, static_cast<int>(m_layers->size()) - 1}, {}, 0);
    m_rows.push_back({{kCollisionLayer, kCollisionLayer}});
    listLayers({0, behind - 1}, {}, 0);
    refresh(m_rows.size());
}

void LayersModel::listLayers(LayerRun run, const std::string& within, int depth)
{
    constexpr int kDeepest = 8;
    for (int top = run.last; top >= run.first;) {
        // A layer that has rules stands for its overflow too.
        top = std::max(ruleLayerOf(m_document.level(), top).value_or(top), run.first);
        const std::string group = depth < kDeepest ? groupInside((*m_layers)[top], within) : "";
        int bottom = top;
        while (!group.empty() && bottom > run.first && groupInside((*m_layers)[bottom - 1], within) == group)
            --bottom;
        m_rows.push_back({{bottom, top}, group, depth});
        if (!group.empty() && !m_folded.contains(group))
            listLayers({bottom, top}, group, depth + 1);
        top = bottom - 1;
    }
}

LayersModel::Row LayersModel::rowAt(int row) const
{
    return row >= 0 && row < std::ssize(m_rows) ? m_rows[row] : Row{{kCollisionLayer, kCollisionLayer}};
}

int LayersModel::rowOf(int layer) const
{
    int row = static_cast<int>(m_rows.size()) - 1;
    while (row > 0 && !m_rows[row].layers.holds(layer))
        --row;
    return row;
}

void LayersModel::toggleFolding(int row)
{
    if (isHeading(row) && m_folded.erase(m_rows[row].group) == 0)
        m_folded.insert(m_rows[row].group);
    listRows();
}

QVariant LayersModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (section == Name || orientation != Qt::Horizontal)
        return TableModel::headerData(section, orientation, role);
    if (role == Qt::ToolTipRole || role == Qt::AccessibleTextRole)
        return TableModel::headerData(section, orientation, Qt::DisplayRole);
    return role == Qt::DecorationRole ? icon(section == Locked ? "lock" : "contacts") : QVariant();
}

QVariant LayersModel::data(const QModelIndex& index, int role) const
{
    const Row row = rowAt(index.row());
    if (row.layers.last == kCollisionLayer)
        return index.isValid() && index.column() == Name && role == Qt::DisplayRole ? tr("— collision —") : QVariant();
    const auto layers = std::span(*m_layers).subspan(row.layers.first, row.layers.last + 1 - row.layers.first);
    if (index.column() == Collides && row.group.empty() && layers.front().rules)
        return role == Qt::DecorationRole ? icon("fix-rules")
               : role == Qt::ToolTipRole || role == Qt::AccessibleTextRole
                   ? tr("Rules paint it from the collision layer.")
                   : QVariant();
    if (role == Qt::CheckStateRole) {
        const auto ticked = std::ranges::count(layers, true, kFlagOfColumn[index.column()]);
        return ticked == 0 || ticked == std::ssize(layers) ? checkState(ticked > 0) : Qt::PartiallyChecked;
    }
    if (role == Qt::ToolTipRole)
        return std::array{tr("Untick to hide. Double-click to rename."), tr("A locked layer cannot be painted."),
                          tr("Its tiles write their collision into the map.")}[index.column()];
    if (index.column() != Name)
        return {};
    const QString name = row.group.empty() ? toQt(layers.front().name) : toQt(row.group).section('/', -1);
    if (role == Qt::DecorationRole && !row.group.empty())
        return icon(m_folded.contains(row.group) ? "folded" : "group");
    if (role == Qt::DisplayRole)
        return QString(qsizetype{3} * row.depth, ' ') + name;
    return role == Qt::EditRole ? name : QVariant();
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
    const Row row = rowAt(index.row());
    if (row.layers.last == kCollisionLayer || (role != Qt::CheckStateRole && role != Qt::EditRole))
        return false;
    const int column = index.column();
    const auto change = [=](Level& level) {
        for (int layer = row.layers.first; layer <= row.layers.last; ++layer) {
            ArtLayer& edited = level.layers.edit()[layer];
            if (role != Qt::EditRole)
                edited.*kFlagOfColumn[column] =
                    value.toInt() == Qt::Checked && (column != Collides || !ruleLayerOf(level, layer));
            else if (row.group.empty())
                renameLayer(level, layer, value.toString().toStdString());
            else
                edited.group = renamedGroup(edited.group, row.group, value.toString().trimmed().toStdString());
        }
    };
    return editWithProgress(m_document, tr("Change layer"),
                            [=](Level& level) { column == Collides ? changeArt(level, change) : change(level); });
}

} // namespace tilestep

#include "moc_layers_model.cpp"
