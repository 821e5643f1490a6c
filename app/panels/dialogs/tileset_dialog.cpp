#include "canvas/map_view.h"
#include "document/edits/layer_edits.h"
#include "document/edits/reshape.h"
#include "document/edits/terrain.h"
#include "formats/sheet_image.h"
#include "panels/forms/form.h"
#include "panels/widgets.h"
#include "sheet_dialogs.h"
#include "tools/long_work.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QPushButton>

namespace tilestep {
namespace {

/// An image with something marked on it.
class ImagePreview final : public MapView {
public:
    ImagePreview(QImage image, std::function<void(OverlayPainter&)> mark)
        : m_image(std::move(image)), m_mark(std::move(mark))
    {
        setMinimumSize(440, 340);
    }

protected:
    [[nodiscard]] Box contentBounds() const override
    {
        return Box::between({}, Pixel{m_image.width(), m_image.height()}.corner());
    }

    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.fillRect(rect(), theme().outside);
        painter.fillRect(viewport().clipped(contentBounds()), theme().paper);
        painter.drawImage(viewport().toScreen(contentBounds()), m_image);
        OverlayPainter overlay(painter, viewport());
        m_mark(overlay);
    }

private:
    QImage m_image;
    std::function<void(OverlayPainter&)> m_mark;
};

/// A form beside a preview that follows it.
class PreviewDialog final : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(PreviewDialog)

public:
    PreviewDialog(QWidget* parent, const QString& title, const QImage& image,
                  const std::function<void(OverlayPainter&)>& mark, const std::function<bool()>& acceptable)
        : QDialog(parent), form(new Form)
    {
        setWindowTitle(title);
        auto* preview = new ImagePreview(image, mark);
        preview->setAccessibleName(tr("Preview"));
        QDialogButtonBox* buttons = dialogButtons(this);
        form->setFixedWidth(300);
        auto* layout = new QVBoxLayout(this);
        layout->addWidget(sideBySide({form, preview}), 1);
        layout->addWidget(buttons);
        form->onRefresh([=] {
            buttons->button(QDialogButtonBox::Ok)->setEnabled(acceptable());
            preview->update();
        });
    }

    Form* form;
};

Box boxOfTile(const Tileset& tileset, int index)
{
    const QRectF rect = tileRect(tileset, index);
    return {rect.x(), rect.y(), rect.width(), rect.height()};
}

bool askHowToCut(QWidget* parent, const QImage& image, Tileset& tileset, const std::function<void(Form&)>& addMore = {})
{
    constexpr int kMostOutlined = 4096;
    cutSheet(tileset, image.size());
    const auto outlineTiles = [&](OverlayPainter& overlay) {
        for (int index = 0; index < std::min(tileset.tileCount, kMostOutlined); ++index)
            overlay.outline(boxOfTile(tileset, index), {colors::kBox, Qt::SolidLine, 0.75});
    };
    PreviewDialog dialog(parent, PreviewDialog::tr("Tileset"), image, outlineTiles,
                         [&] { return tileset.tileCount > 0; });
    Form& form = *dialog.form;
    form.addText(
        PreviewDialog::tr("Name"), [&] { return toQt(tileset.name); },
        [&](const QString& name) { tileset.name = name.toStdString(); });
    const auto addSize = [&](const QString& label, int& value, int minimum) {
        form.addNumber(
            label, {.minimum = minimum + 0.0, .maximum = limits::kPixelsPerSide, .whole = true, .live = true},
            [&value] { return value; },
            [&](double size) {
                value = static_cast<int>(size);
                cutSheet(tileset, image.size());
            });
    };
    addSize(PreviewDialog::tr("Tile width"), tileset.tileWidth, 1);
    addSize(PreviewDialog::tr("Tile height"), tileset.tileHeight, 1);
    addSize(PreviewDialog::tr("Margin"), tileset.margin, 0);
    addSize(PreviewDialog::tr("Spacing"), tileset.spacing, 0);
    form.addNote([&] {
        return PreviewDialog::tr("The image is %1 by %2 pixels, which makes %3 by %4 tiles.")
            .arg(image.width())
            .arg(image.height())
            .arg(tileset.columns)
            .arg(tileset.tileCount / tileset.columns);
    });
    if (addMore)
        addMore(form);
    return dialog.exec() == QDialog::Accepted;
}

} // namespace

void addTilesetFromImage(QWidget* parent, const Workbench& bench, QString path)
{
    if (path.isEmpty())
        path = askForImage(parent, PreviewDialog::tr("Add Tileset"), bench.document().path());
    if (path.isEmpty())
        return;
    const TileMap map = bench.level().map;
    const QFileInfo file(path);
    Tileset tileset{.name = file.completeBaseName().toStdString(),
                    .image = file.absoluteFilePath().toStdString(),
                    .tileWidth = map.tileWidth(),
                    .tileHeight = map.tileHeight()};
    const QImage image = bench.images.image(tileset.image);
    if (image.isNull())
        return showError(parent, fileError(path, PreviewDialog::tr("cannot be read as an image")));

    bool resizesCells = bench.level().tilesets->empty();
    const auto addResizeFlag = [&](Form& form) {
        form.addFlag(
            PreviewDialog::tr("Give the map's cells this size"), [&] { return resizesCells; },
            [&](bool on) { resizesCells = on; });
    };
    if (!askHowToCut(parent, image, tileset, addResizeFlag))
        return;
    int added = 0;
    bench.document().edit(PreviewDialog::tr("Add tileset"), [&](Level& level) {
        added = addTileset(level, tileset);
        if (resizesCells)
            rescale(level, tileset.tileWidth, tileset.tileHeight, bench.rules());
        if (level.layers->empty())
            addLayer(level, kCollisionLayer, PreviewDialog::tr("ground").toStdString(), true);
    });
    bench.context.chooseSheetTiles({added, {0}});
}

void recutChosenTileset(QWidget* parent, const Workbench& bench)
{
    Tileset tileset = *bench.context.tileset();
    const int index = bench.context.sheet().tileset;
    if (askHowToCut(parent, bench.images.image(tileset.image), tileset))
        editWithProgress(bench.document(), PreviewDialog::tr("Change tileset"),
                         [=](Level& level) { recutTileset(level, index, tileset); });
}

void addTerrain(QWidget* parent, const Workbench& bench)
{
    const Tileset tileset = *bench.context.tileset();
    const SheetSelection selection = bench.context.sheet();
    const std::vector<TerrainLayout> layouts = terrainLayouts();
    int first = selection.indices.empty() ? 0 : selection.indices.front();
    const auto fits = [&](const TerrainLayout& layout) {
        return layout.terrainAt(tileset, first) && (selection.indices.size() != 16 || !layout.corners);
    };
    int chosen = static_cast<int>((std::ranges::find_if(layouts, fits) - layouts.begin()) % std::ssize(layouts));
    QString name = PreviewDialog::tr("terrain %1").arg(tileset.terrains.size() + 1);

    // Each tile gets a stroke toward every neighbour that it is taken to join, to be checked against the art.
    const auto markJoins = [&](OverlayPainter& overlay) {
        const Terrain terrain = layouts[chosen].terrainAt(tileset, first).value_or(Terrain{});
        for (const auto& [arrangement, index] : terrain.tiles) {
            const Box box = boxOfTile(tileset, index);
            for (unsigned bit = 0; bit < kNeighbours.size(); ++bit) {
                if ((arrangement >> bit & 1) != 0)
                    overlay.line(box.centre(),
                                 box.centre() + Vec2{kNeighbours[bit].col * box.w, kNeighbours[bit].row * box.h} * 0.4,
                                 {colors::kSweep, Qt::SolidLine, 1});
            }
            overlay.dot(box.centre(), colors::kSweep, true, 2);
        }
    };
    PreviewDialog dialog(parent, PreviewDialog::tr("Add Terrain"), bench.images.image(tileset.image), markJoins,
                         [&] { return layouts[chosen].terrainAt(tileset, first).has_value(); });
    QStringList names;
    for (const TerrainLayout& layout : layouts)
        names << layout.name;
    Form& form = *dialog.form;
    form.addText(
        PreviewDialog::tr("Name"), [&] { return name; }, [&](const QString& text) { name = text; });
    form.addChoice(
        PreviewDialog::tr("Layout"), names, [&] { return chosen; }, [&](int index) { chosen = index; });
    form.addNumber(
        PreviewDialog::tr("First tile"), {.maximum = tileset.tileCount - 1.0, .whole = true, .live = true},
        [&] { return first; }, [&](double index) { first = static_cast<int>(index); });
    form.addNote([&] {
        if (!layouts[chosen].terrainAt(tileset, first))
            return PreviewDialog::tr("This layout does not fit on the sheet from that tile.");
        return PreviewDialog::tr(
            "The strokes show which neighbours each tile joins. Choose the layout in which they match the art.");
    });
    if (dialog.exec() != QDialog::Accepted)
        return;

    Terrain terrain = *layouts[chosen].terrainAt(tileset, first);
    terrain.name = name.toStdString();
    bench.document().edit(PreviewDialog::tr("Add terrain"),
                          [&](Level& level) { level.tilesets.edit()[selection.tileset].terrains.push_back(terrain); });
    bench.context.chooseTerrain(static_cast<int>(tileset.terrains.size()));
    bench.settings.chooseTool("terrain");
}

} // namespace tilestep
