#include "formats/sheet_image.h"
#include "panels/widgets.h"
#include "render/tile_symbols.h"
#include "sheet_dialogs.h"
#include "tools/long_work.h"

#include <tilestep/geometry/text.h>

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QListWidget>
#include <QToolButton>

#include <numeric>

namespace tilestep {
namespace {

struct Derived {
    int index = 0;
    Shape shape;
};

class DeriveDialog final : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(DeriveDialog)

public:
    DeriveDialog(QWidget* parent, const Workbench& bench, const std::vector<Derived>& derived, bool keepsExisting)
        : QDialog(parent), m_list(new QListWidget)
    {
        setWindowTitle(tr("Derive Collision from Art"));
        resize(760, 520);
        m_list->setAccessibleName(tr("Derived shapes"));
        m_list->setViewMode(QListView::IconMode);
        m_list->setResizeMode(QListView::Adjust);
        m_list->setMovement(QListView::Static);
        m_list->setIconSize({kThumbnail, kThumbnail});
        m_list->setGridSize({112, 86});
        m_list->setSelectionMode(QAbstractItemView::ExtendedSelection);

        const Tileset& tileset = *bench.context.tileset();
        for (const Derived& tile : derived) {
            auto* item = new QListWidgetItem(thumbnail(bench, tile), describe(tile.shape), m_list);
            const bool hasCollision = tileset.tile(tile.index) && tileset.tile(tile.index)->collision;
            item->setCheckState(hasCollision && keepsExisting ? Qt::Unchecked : Qt::Checked);
        }
        const auto tick = [this](Qt::CheckState state) {
            const bool all = m_list->selectedItems().empty();
            for (int row = 0; row < m_list->count(); ++row) {
                if (all || m_list->item(row)->isSelected())
                    m_list->item(row)->setCheckState(state);
            }
        };
        auto* layout = new QVBoxLayout(this);
        layout->addWidget(plainLabel(tr("Each tile shows the shape that its opaque pixels suggest. Untick those that "
                                        "should stay as they are, such as sky and decoration.")));
        layout->addWidget(m_list);
        layout->addWidget(sideBySide({smallButton(tr("Tick selected, or all"), {}, [tick] { tick(Qt::Checked); }),
                                      smallButton(tr("Untick selected, or all"), {}, [tick] { tick(Qt::Unchecked); }),
                                      dialogButtons(this)}));
    }

    [[nodiscard]] bool isTicked(int row) const { return m_list->item(row)->checkState() == Qt::Checked; }

private:
    static constexpr int kThumbnail = 56;

    static QString describe(const Shape& shape)
    {
        if (shape.type == Shape::Type::Slope)
            return (shape.ceiling ? tr("roof %1–%2") : tr("slope %1–%2"))
                .arg(toQt(roundedText(shape.left, 1)), toQt(roundedText(shape.right, 1)));
        return shape.type == Shape::Type::Mask ? tr("mask") : tr("full");
    }

    static QPixmap thumbnail(const Workbench& bench, const Derived& tile)
    {
        QPixmap picture(kThumbnail, kThumbnail);
        picture.fill(Theme::dark().paper);
        QPainter painter(&picture);
        painter.drawImage(picture.rect(), bench.images.tile(*bench.context.tileset(), tile.index));
        paintShape(painter, picture.rect(), tile.shape, bench.level().map.tileSize(), colors::kBox, true);
        return picture;
    }

    QListWidget* m_list;
};

} // namespace

void deriveCollisionFromArt(QWidget* parent, const Workbench& bench)
{
    const Tileset tileset = *bench.context.tileset();
    SheetSelection selection = bench.context.sheet();
    const bool wholeSheet = selection.indices.size() <= 1;
    if (wholeSheet) {
        selection.indices.resize(tileset.tileCount);
        std::iota(selection.indices.begin(), selection.indices.end(), 0);
    }

    const auto derive =
        [tileset, selection, image = bench.images.image(tileset.image),
         cell = QSize(bench.level().map.tileWidth(), bench.level().map.tileHeight())](const KeepGoing& keepGoing) {
            std::vector<Derived> shapes;
            for (const int index : selection.indices) {
                const auto opaque = maskFromAlpha(image.copy(tileRect(tileset, index)).scaled(cell));
                if (const auto shape = opaque ? deriveShape(*opaque) : std::nullopt)
                    shapes.push_back({index, *shape});
                if (!keepGoing(static_cast<double>(index) / tileset.tileCount))
                    break;
            }
            return shapes;
        };
    auto derived = runLongWork(DeriveDialog::tr("Deriving shapes…"), derive);
    if (!derived)
        return;
    // Slopes and masks are what needs a look, so they come first.
    std::stable_partition(derived->begin(), derived->end(),
                          [](const Derived& tile) { return tile.shape.type != Shape::Type::None; });
    DeriveDialog dialog(parent, bench, *derived, wholeSheet);
    if (dialog.exec() != QDialog::Accepted)
        return;

    std::vector<Derived> ticked;
    for (int row = 0; row < std::ssize(*derived); ++row) {
        if (dialog.isTicked(row))
            ticked.push_back((*derived)[row]);
    }
    editWithProgress(bench.document(), DeriveDialog::tr("Derive collision"), [ticked, selection](Level& level) {
        changeArt(level, [&](Level& changed) {
            for (const Derived& tile : ticked)
                changed.tilesets.edit()[selection.tileset].tiles[tile.index].collision =
                    idForShape(changed.map, tile.shape);
        });
    });
}

} // namespace tilestep
