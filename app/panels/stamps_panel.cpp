#include "panels.h"
#include "widgets.h"

#include <QToolButton>
#include <QTreeView>

namespace tilestep {
namespace {

class StampsPanel final : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(StampsPanel)

public:
    explicit StampsPanel(const Workbench& bench)
    {
        SavedStamps& stamps = bench.settings.stamps();
        QTreeView* view = tableView(&stamps, tr("Stamps"), [] {
            return tr("Drag on the canvas with the right button to make a stamp, and press + to keep it. The keys 1 to "
                      "9 then take it up.");
        });
        view->setHeaderHidden(true);
        view->setIconSize({48, 48});
        const auto use = [bench](const QModelIndex& index) { bench.settings.useStamp(index.row(), bench.context); };
        connect(view, &QTreeView::clicked, this, use);
        connect(view, &QTreeView::activated, this, use);
        const auto add = [bench, &stamps] { stamps.add(bench.context, bench.images); };
        const auto remove = [view, &stamps] { stamps.remove(view->currentIndex().row()); };
        stackIn(this,
                {view, sideBySide({smallButton(tr("Save the current stamp"), "add", add),
                                   smallButton(tr("Remove this stamp"), "remove", remove), nullptr})},
                0);
    }
};

} // namespace

const PanelFactory kStampsPanel = kFactoryOf<StampsPanel>;

} // namespace tilestep
