#include "canvas/sheet_view.h"
#include "document/edits/layer_edits.h"
#include "panels.h"
#include "panels/dialogs/sheet_dialogs.h"
#include "tools/long_work.h"
#include "widgets.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileInfo>
#include <QLabel>
#include <QToolButton>

namespace tilestep {
namespace {

class SheetsPanel final : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(SheetsPanel)

public:
    explicit SheetsPanel(const Workbench& bench) : m_bench(bench), m_sheet(new SheetView(bench))
    {
        m_tilesets->setAccessibleName(tr("Tileset"));
        m_terrains->setAccessibleName(tr("Terrain"));
        m_terrains->setPlaceholderText(tr("No terrain"));
        for (QComboBox* box : {m_tilesets, m_terrains})
            box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        connect(m_tilesets, &QComboBox::activated, this, [this](int index) {
            m_bench.context.chooseSheetTiles({index, {}});
        });
        connect(m_terrains, &QComboBox::activated, this, [this](int index) {
            m_bench.context.chooseTerrain(index);
            if (!QStringList{"fill", "line", "rectangle", "ellipse"}.contains(m_bench.settings.values().tool))
                m_bench.settings.chooseTool("terrain");
        });

        m_find = smallButton(tr("Find the image…"), {}, [this] { findImage(); });
        m_remove = smallButton(tr("Remove this tileset and erase its tiles"), "remove", [this] { removeChosen(); });
        m_terrainRow = sideBySide(
            {m_terrains,
             smallButton(tr("Add a terrain from the selected tile"), "add", [this] { addTerrain(this, m_bench); }),
             smallButton(tr("Remove this terrain"), "remove", [this] { removeTerrain(); })});
        m_sheetRow =
            sideBySide({smallButton(tr("Derive collision…"), {}, [this] { deriveCollisionFromArt(this, m_bench); }),
                        smallButton(tr("Tile size…"), {}, [this] { recutChosenTileset(this, m_bench); }), nullptr});
        m_leavesMap->setAccessibleName(m_leavesMap->text());
        m_leavesMap->setToolTip(tr("Otherwise a terrain that you paint there gets a border along the map's edge."));
        m_leavesMap->setChecked(bench.context.terrainsLeaveMap());
        connect(m_leavesMap, &QCheckBox::toggled, &bench.context, &EditContext::setTerrainsLeaveMap);
        m_message->setAlignment(Qt::AlignCenter);
        stackIn(this,
                {sideBySide({m_tilesets,
                             smallButton(tr("Add a tileset"), "add", [this] { addTilesetFromImage(this, m_bench); }),
                             m_remove, smallButton(tr("Zoom out"), "zoom-out", [this] { m_sheet->zoomBy(-1); }),
                             smallButton(tr("Zoom in"), "zoom-in", [this] { m_sheet->zoomBy(1); }),
                             smallButton(tr("Show the whole sheet"), "fit", [this] { m_sheet->fit(); })}),
                 m_message, m_find, m_sheet, m_sheetRow, m_terrainRow, m_leavesMap},
                3);

        connect(&bench.context, &EditContext::changed, this, [this] { refresh(); });
        connect(&bench.images, &ImageStore::changed, this, [this] { refresh(); });
        refresh();
    }

private:
    void refresh()
    {
        const Tileset* tileset = m_bench.context.tileset();
        const bool missing = tileset && !tileset->image.empty() && m_bench.images.image(tileset->image).isNull();
        setChoices(m_tilesets, toQtList(*m_bench.level().tilesets, &Tileset::name),
                   tileset ? m_bench.context.sheet().tileset : -1);
        setChoices(m_terrains, tileset ? toQtList(tileset->terrains, &Terrain::name) : QStringList(),
                   m_bench.context.terrain());
        m_message->setText(missing ? tr("The image %1 is missing.").arg(QFileInfo(toQt(tileset->image)).fileName())
                                   : tr("Drop a tile sheet on the window, or press + to choose one."));
        m_message->setVisible(!tileset || missing);
        m_find->setVisible(missing);
        m_remove->setEnabled(tileset != nullptr);
        m_sheetRow->setEnabled(tileset && !missing && !tileset->image.empty());
        m_terrainRow->setEnabled(tileset && !missing);
        m_leavesMap->setVisible(tileset && !tileset->terrains.empty());
    }

    void findImage()
    {
        const QString lost = toQt(m_bench.context.tileset()->image);
        const QString found =
            askForImage(this, tr("Find %1").arg(QFileInfo(lost).fileName()), m_bench.document().path());
        if (!found.isEmpty())
            m_bench.document().edit(tr("Find image"), [&](Level& level) {
                changeImagePaths(level, [&](const QString& path) { return path == lost ? found : path; });
            });
    }

    void removeChosen()
    {
        editWithProgress(m_bench.document(), tr("Remove tileset"),
                         [index = m_bench.context.sheet().tileset](Level& level) { removeTileset(level, index); });
    }

    void removeTerrain()
    {
        m_bench.document().edit(tr("Remove terrain"), [this](Level& level) {
            std::vector<Terrain>& terrains = level.tilesets.edit()[m_bench.context.sheet().tileset].terrains;
            if (!terrains.empty())
                terrains.erase(terrains.begin() + m_bench.context.terrain());
        });
    }

    Workbench m_bench;
    QComboBox* m_tilesets = new QComboBox;
    QComboBox* m_terrains = new QComboBox;
    QCheckBox* m_leavesMap = new QCheckBox(tr("Goes on past the edge"));
    QLabel* m_message = plainLabel();
    SheetView* m_sheet;
    QWidget* m_find;
    QWidget* m_remove;
    QWidget* m_terrainRow;
    QWidget* m_sheetRow;
};

} // namespace

const PanelFactory kSheetsPanel = kFactoryOf<SheetsPanel>;

} // namespace tilestep
