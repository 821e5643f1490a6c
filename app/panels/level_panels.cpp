#include "document/edits/layer_edits.h"
#include "document/edits/presets.h"
#include "layers_model.h"
#include "level_models.h"
#include "panels.h"
#include "tools/long_work.h"
#include "type_palette.h"
#include "widgets.h"

#include <QHeaderView>
#include <QMenu>
#include <QScopedValueRollback>
#include <QSlider>
#include <QToolButton>
#include <QTreeView>

namespace tilestep {
namespace {

/// A list whose selection mirrors the edit context, in both directions.
class MirroredPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(MirroredPanel)

protected:
    /// `show` puts the context's choice into the view, and `choose` does the reverse when the user selects.
    void mirror(const EditContext& context, QTreeView* view, const std::function<void()>& show,
                const std::function<void()>& choose)
    {
        const auto guarded = [this](const std::function<void()>& call) {
            return [this, call] {
                if (!m_busy) {
                    const QScopedValueRollback busy(m_busy, true);
                    call();
                }
            };
        };
        // Queued, so that the model has heard of the same change first.
        connect(&context, &EditContext::changed, this, guarded(show), Qt::QueuedConnection);
        connect(view->model(), &QAbstractItemModel::modelReset, this, guarded(show), Qt::QueuedConnection);
        connect(view->selectionModel(), &QItemSelectionModel::selectionChanged, this, guarded(choose));
        connect(view, &QTreeView::clicked, this, guarded(choose));
        guarded(show)();
    }

private:
    bool m_busy = false;
};

class PalettePanel final : public MirroredPanel {
public:
    explicit PalettePanel(const Workbench& bench)
    {
        auto* model = new PaletteModel(bench.context, bench.images, this);
        QTreeView* view = tableView(model, tr("Palette"));
        const auto add = [bench] {
            const TileId id = unusedId(bench.level().map);
            if (editWithProgress(bench.document(), tr("Add id"),
                                 [id](Level& level) { describeTile(level.map, id, {}, true); }))
                bench.context.chooseTile(id);
        };
        const auto remove = [bench] {
            editWithProgress(bench.document(), tr("Remove id"), [id = bench.context.tileId()](Level& level) {
                replaceId(level, id, 0);
                level.map.removeTile(id);
                level.map.setSolid(id, false);
            });
        };
        stackIn(this,
                {view, sideBySide({smallButton(tr("Add an id"), "add", add),
                                   smallButton(tr("Remove this id and erase its cells"), "remove", remove), nullptr})},
                0);
        mirror(
            bench.context, view, [=] { view->setCurrentIndex(model->indexOf(bench.context.tileId())); },
            [=] {
                if (view->currentIndex().isValid())
                    bench.context.chooseTile(model->idAt(view->currentIndex().row()));
            });
    }
};

class LayersPanel final : public MirroredPanel {
public:
    explicit LayersPanel(const Workbench& bench)
        : m_context(bench.context), m_model(new LayersModel(bench.document(), this)),
          m_view(tableView(m_model, tr("Layers")))
    {
        m_view->header()->setMinimumSectionSize(16);
        auto* opacity = new QSlider(Qt::Horizontal);
        opacity->setAccessibleName(tr("Opacity"));
        opacity->setToolTip(tr("Opacity"));
        opacity->setRange(0, 100);
        connect(opacity, &QSlider::actionTriggered, this, [this, opacity] {
            const int layer = m_context.layer();
            m_context.document().edit(
                tr("Change opacity"),
                [&](Level& level) { level.layers.edit()[layer].opacity = opacity->sliderPosition() / 100.0; },
                QString("opacity %1").arg(layer));
        });

        QWidget* layerControls = sideBySide(
            {smallButton(tr("Remove layer"), "remove", [this] { remove(); }),
             smallButton(tr("Raise layer"), "up", [this] { shift(1); }),
             smallButton(tr("Lower layer"), "down", [this] { shift(-1); }),
             smallButton(tr("Put in a new group, or fold this one"), "group", [this] { groupOrFold(); }), opacity});
        stackIn(this,
                {m_view, sideBySide({smallButton(tr("Add an art layer"), "add", [this] { add(); }), layerControls})},
                0);

        // At once, unlike the list, because these act on the current layer.
        const auto enable = [=, this] { layerControls->setEnabled(m_context.onArtLayer()); };
        connect(&m_context, &EditContext::changed, this, enable);
        enable();

        const auto show = [=, this] {
            if (!m_view->currentIndex().isValid() || m_model->layerAt(row()) != m_context.layer())
                m_view->setCurrentIndex(m_model->index(m_model->rowOf(m_context.layer()), 0));
            opacity->setValue(
                m_context.onArtLayer() ? qRound((*m_context.level().layers)[m_context.layer()].opacity * 100) : 100);
        };
        mirror(m_context, m_view, show, [this] {
            if (m_view->currentIndex().isValid())
                m_context.chooseLayer(m_model->layerAt(row()));
        });
    }

private:
    [[nodiscard]] int row() const { return m_view->currentIndex().row(); }

    /// The current layer, or all of the group whose heading is current.
    [[nodiscard]] LayerRun chosen() const
    {
        return isGroupChosen() ? m_model->layersAt(row()) : LayerRun{m_context.layer(), m_context.layer()};
    }
    [[nodiscard]] bool isGroupChosen() const
    {
        return m_model->isHeading(row()) && m_model->layersAt(row()).holds(m_context.layer());
    }

    void groupOrFold()
    {
        if (isGroupChosen())
            return m_model->toggleFolding(row());
        m_context.document().edit(tr("Group layer"), [this](Level& level) {
            std::string& group = level.layers.edit()[m_context.layer()].group;
            group += (group.empty() ? "" : "/") + tr("group %1").arg(m_context.layer() + 1).toStdString();
        });
    }

    void add()
    {
        std::optional<int> added;
        m_context.document().edit(tr("Add layer"), [&](Level& level) {
            added = addLayer(level, m_context.layer(), tr("art %1").arg(level.layers->size() + 1).toStdString(),
                             level.layers->empty());
        });
        if (added)
            m_context.setLayer(*added);
        else
            emit m_context.notice(tr("The level has reached the limit of %1 layers.").arg(limits::kLayers));
    }

    void remove()
    {
        editWithProgress(m_context.document(), tr("Remove layer"), [run = chosen()](Level& level) {
            for (int layer = run.last; layer >= run.first; --layer)
                removeLayer(level, layer);
        });
    }

    void shift(int direction)
    {
        const auto layer = std::make_shared<int>(m_context.layer());
        const LayerRun run = chosen();
        const std::string group = isGroupChosen() ? m_model->groupAt(row()) : "";
        if (!editWithProgress(m_context.document(), tr("Reorder layers"),
                              [=](Level& level) { *layer = moveAmongGroups(level, run, group, direction); }))
            return;
        m_context.setLayer(*layer);
        // The same layer or heading stays current.
        int current = m_model->rowOf(*layer);
        while (!group.empty() && current > 0
               && (!m_model->isHeading(current) || m_model->layersAt(current).first > *layer - run.last + run.first))
            --current;
        m_view->setCurrentIndex(m_model->index(current, 0));
    }

    EditContext& m_context;
    LayersModel* m_model;
    QTreeView* m_view;
};

class EntitiesPanel final : public MirroredPanel {
public:
    explicit EntitiesPanel(const Workbench& bench)
    {
        auto* model = new EntitiesModel(bench.document(), this);
        QTreeView* view = tableView(model, tr("Entities"), [] {
            return tr("No entities yet. Choose a kind under Place, then click the canvas.");
        });
        view->setSelectionMode(QAbstractItemView::ExtendedSelection);

        auto* presets = new QMenu(this);
        for (bool reacting = false; const Preset& preset : presetsOf(bench.rules())) {
            if (std::exchange(reacting, preset.reacts) != preset.reacts)
                presets->addSeparator();
            presets->addAction(toQt(preset.label + "\t" + preset.summary), this,
                               [bench, id = preset.id] { bench.settings.choosePreset(id); });
        }
        presets->addSeparator();
        presets->addAction(tr("New Type\tOne of your own, which all of its entities follow."), this,
                           [bench] { startBlankType(bench); });
        presets->addAction(tr("Make Type\tThe same, from the selected entity."), this,
                           [bench] { startTypeFromSelection(bench); });
        QToolButton* place = smallButton(tr("Place"), "place", [] {});
        place->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        place->setPopupMode(QToolButton::InstantPopup);
        place->setMenu(presets);
        const auto follow = [bench] {
            if (!bench.context.entities().empty())
                bench.playback.takes().follow(*bench.context.entities().begin());
        };
        stackIn(this,
                {createTypePalette(bench), view,
                 sideBySide({place, nullptr, smallButton(tr("Debug this one"), {}, follow)})},
                1);

        const auto show = [=] {
            const std::vector<int>& chosen = bench.context.entityIndices();
            QItemSelection rows;
            for (auto first = chosen.begin(); first != chosen.end();) {
                auto last = std::adjacent_find(first, chosen.end(), [](int row, int next) { return next != row + 1; });
                last = std::min(last, chosen.end() - 1);
                rows.select(model->index(*first, 0), model->index(*last, 1));
                first = last + 1;
            }
            // In two steps, or Qt compares each range of the old selection with each of the new.
            if (rows != view->selectionModel()->selection()) {
                view->clearSelection();
                view->selectionModel()->select(rows, QItemSelectionModel::Select);
            }
        };
        mirror(bench.context, view, show, [=] {
            std::set<std::string> names;
            for (const QItemSelectionRange& rows : view->selectionModel()->selection()) {
                for (int row = rows.top(); row <= rows.bottom(); ++row)
                    names.insert(bench.level().entities[row].name);
            }
            bench.context.selectEntities(names);
        });
    }
};

} // namespace

const PanelFactory kPalettePanel = kFactoryOf<PalettePanel>;
const PanelFactory kLayersPanel = kFactoryOf<LayersPanel>;
const PanelFactory kEntitiesPanel = kFactoryOf<EntitiesPanel>;

} // namespace tilestep
