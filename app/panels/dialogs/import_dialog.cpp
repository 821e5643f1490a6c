#include "import_dialog.h"

#include "canvas/map_view.h"
#include "formats/import/hero.h"
#include "formats/import/source_list.h"
#include "formats/level_file.h"
#include "panels/widgets.h"
#include "render/entity_painter.h"
#include "render/shape_painter.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QHeaderView>
#include <QLabel>
#include <QMouseEvent>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScrollBar>
#include <QSplitter>
#include <QTreeWidget>

namespace tilestep {
namespace {

/// `flags` are those of an ImportDoubt: each is --hero or --collision, followed by its value.
void chooseAsFlagsSay(ImportChoices& choices, const std::vector<std::string>& flags)
{
    for (std::size_t index = 1; index < flags.size(); index += 2) {
        const std::string& value = flags[index];
        const std::size_t equals = value.rfind('=');
        if (flags[index - 1] == "--hero")
            choices.hero = value;
        else
            chooseRole(choices, value.substr(0, equals),
                       static_cast<Role>(std::ranges::find(kRoleNames, value.substr(equals + 1)) - kRoleNames.begin()));
    }
}

} // namespace

/// A level's art, dimmed, under its collision in one bright colour for each role.
class ImportPreview final : public MapView {
public:
    ImportPreview(const Rules& rules, ImageStore& images, std::function<void(Cell)> clicked)
        : m_rules(rules), m_images(images), m_clicked(std::move(clicked))
    {
        setMinimumSize(400, 320);
        setCursor(Qt::PointingHandCursor);
    }

    void setLevel(Level level)
    {
        const TileMap map = level.map;
        std::map<TileId, Tile> tiles = map.tiles();
        for (const TileId id : map.solidIds())
            tiles.try_emplace(id);
        for (auto& [id, tile] : tiles) {
            QColor color = tile.shape.type == Shape::Type::None ? colors::kGhost : colors::kGood;
            if (tile.deadly || map.solidIds().contains(id) || !tile.collisionShapes.empty())
                color = tile.deadly ? colors::kMiss : kSolid;
            tile.color = color.name().toStdString();
        }
        m_level = std::move(level);
        m_level.map = TileMap(map.grid(), map.tileWidth(), map.tileHeight(), map.solidIds(), std::move(tiles));
        m_level.map.setCollisionShapes(map.collisionShapes());
        update();
    }

protected:
    [[nodiscard]] Box contentBounds() const override { return m_level.map.bounds(); }

    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        MapPainter map(m_level, m_images, {theme(), MapLook::Art});
        map.paintBehind(painter, viewport());
        map.paintInFront(painter, viewport());
        if (std::ranges::any_of(*m_level.layers, &ArtLayer::visible)) {
            painter.fillRect(viewport().clipped(contentBounds()), faded(colors::kRim, 0.25));
            CollisionPainter(m_level.map, true).paint(painter, viewport());
        }
        paintMapShapes(painter, viewport(), m_level.map, {{kSolid, colors::kGood, colors::kGood, colors::kMiss}, true});
        EntityPainter entities(painter, viewport(), m_rules, m_images, true);
        for (const Entity& entity : *m_level.entities) {
            // A bare marker's box would be taken for a colour of the legend.
            if (entity.controller != "static" || (entity.sprite && !entity.sprite->image.empty()))
                entities.paint(entity);
        }
        OverlayPainter overlay(painter, viewport());
        for (const Entity& entity : *m_level.entities) {
            if (entity.controller != "static") {
                overlay.outline(entity.box.grown(4 / viewport().zoom), {colors::kBox});
            } else if (entity.deadly || entity.solid.value_or(false)) {
                const QColor color = entity.deadly ? colors::kMiss : kSolid;
                overlay.fill(entity.box, faded(color, 0.3));
                overlay.outline(entity.box, {color});
            }
        }
    }

    void mousePressEvent(QMouseEvent* event) override
    {
        if (event->button() == Qt::LeftButton && !startsPanning(*event))
            m_clicked(m_level.map.cellAt(viewport().toMap(event->position())));
        else
            MapView::mousePressEvent(event);
    }

private:
    static constexpr QColor kSolid{255, 64, 200};

    Level m_level;
    const Rules& m_rules;
    ImageStore& m_images;
    std::function<void(Cell)> m_clicked;
};

ImportDialog::ImportDialog(QWidget* parent, OpenedLevel opened, ReadOptions options, Read read, ImageStore& images)
    : QDialog(parent), m_opened(std::move(opened)), m_options(std::move(options)), m_read(std::move(read)),
      m_levels(new QComboBox), m_hero(new QComboBox), m_heroNote(plainLabel()), m_sources(new QTreeWidget),
      m_warnings(new QPlainTextEdit)
{
    setWindowTitle(tr("Import %1").arg(QFileInfo(importedFrom(m_opened.level)).fileName()));
    // Another level may lack what a choice was about.
    m_options.forgivesChoices = true;
    m_preview = new ImportPreview(*m_options.rules, images, [this](Cell cell) {
        change([this, cell](ImportChoices& choices) { toggleSolidAt(choices, m_opened, cell); });
    });
    m_preview->setAccessibleName(tr("Preview"));
    connect(&images, &ImageStore::changed, m_preview, qOverload<>(&QWidget::update));

    m_levels->addItems(toQtList(m_opened.levels));
    m_levels->setAccessibleName(tr("Level"));
    connect(m_levels, &QComboBox::activated, this, [this](int index) {
        change([name = m_opened.levels[index]](ImportChoices& choices) { choices.level = name; });
        QTimer::singleShot(0, m_preview, &MapView::fit);
    });
    for (const ControllerType* type : heroTypes(*m_options.rules))
        m_hero->addItem(toQt(type->label.empty() ? type->name : type->label), toQt(type->name));
    m_hero->addItem(tr("No hero"), "none");
    m_hero->setAccessibleName(tr("Hero"));
    connect(m_hero, &QComboBox::activated, this, [this] {
        change(
            [hero = m_hero->currentData().toString().toStdString()](ImportChoices& choices) { choices.hero = hero; });
    });

    m_sources->setAccessibleName(tr("What collides"));
    m_sources->setHeaderLabels({tr("What collides, and why"), tr("As")});
    m_sources->setRootIsDecorated(false);
    m_sources->setAlternatingRowColors(true);
    m_sources->header()->setStretchLastSection(false);
    m_sources->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_sources->header()->resizeSection(1, fontMetrics().horizontalAdvance(tr("As tiles say")) * 3 / 2);
    connect(m_sources, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem* item) {
        const CollisionSource source = m_opened.sources[m_sources->indexOfTopLevelItem(item)];
        const Role ticked = source.guess == Role::None ? Role::Solid : source.guess;
        const Role role = item->checkState(0) == Qt::Checked ? ticked : Role::None;
        change([source, role](ImportChoices& choices) { chooseRole(choices, source.key, role); });
    });
    m_warnings->setAccessibleName(tr("Warnings"));
    m_warnings->setReadOnly(true);
    m_warnings->setTabChangesFocus(true);
    m_warnings->setMaximumHeight(fontMetrics().lineSpacing() * 8);

    auto* form = new QFormLayout;
    form->addRow(tr("&Level"), m_levels);
    form->addRow(tr("&Hero"), m_hero);
    form->setRowVisible(m_levels, m_opened.levels.size() > 1);
    auto* choices = new QWidget;
    auto* column = new QVBoxLayout(choices);
    column->setContentsMargins({});
    column->addLayout(form);
    column->addWidget(m_heroNote);
    column->addWidget(m_sources, 1);
    column->addWidget(m_warnings);
    auto* shown = new QWidget;
    stackIn(shown,
            {m_preview, plainLabel(tr("Pink is solid, green is a ladder or one-way, and orange is deadly. Click a tile "
                                      "to make all like it solid, or passable again. Ctrl+wheel zooms."))},
            0);
    auto* halves = new QSplitter;
    halves->addWidget(choices);
    halves->addWidget(shown);
    halves->setChildrenCollapsible(false);
    halves->setStretchFactor(1, 1);
    halves->setSizes({460, 680});

    QDialogButtonBox* buttons = dialogButtons(this);
    buttons->button(QDialogButtonBox::Ok)->setText(tr("Open"));
    connect(buttons->addButton(tr("&Guess Again"), QDialogButtonBox::ResetRole), &QPushButton::clicked, this,
            [this] { change([](ImportChoices& all) { all = {.level = all.level}; }); });
    m_nextGuess = buttons->addButton(tr("&Next Best Guess"), QDialogButtonBox::ResetRole);
    connect(m_nextGuess, &QPushButton::clicked, this,
            [this] { change([flags = m_opened.doubt->flags](ImportChoices& all) { chooseAsFlagsSay(all, flags); }); });
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(halves, 1);
    layout->addWidget(buttons);
    buttons->button(QDialogButtonBox::Ok)->setDefault(true);
    resize(1160, 660);
    refresh();
}

ReadOptions ImportDialog::options() const
{
    ReadOptions applied = m_options;
    applied.choices.level = m_opened.choices.level;
    applied.choices.roles = m_opened.choices.roles;
    return applied;
}

void ImportDialog::change(const std::function<void(ImportChoices&)>& edit)
{
    // Later, because the control that asked is about to be replaced.
    QTimer::singleShot(0, this, [this, edit] {
        ReadOptions options = m_options;
        edit(options.choices);
        if (auto opened = m_read(options)) {
            m_opened = std::move(*opened);
            m_options = options;
            m_options.choices.roles = m_opened.choices.roles;
        }
        refresh();
    });
}

void ImportDialog::refresh()
{
    m_levels->setCurrentText(toQt(m_opened.choices.level));
    m_hero->setCurrentIndex(m_hero->findData(toQt(m_opened.choices.hero)));
    m_heroNote->setText(m_opened.choices.hero == "none" ? QString() : toQt(m_opened.heroNote));
    listSources();
    m_nextGuess->setVisible(m_opened.doubt && !m_opened.doubt->flags.empty());

    QStringList warnings = toQtList(m_opened.warnings) + toQtList(unreadableImageWarnings(m_opened.level));
    for (const QString& image : missingImages(m_opened.level))
        warnings << tr("The image %1 is missing.").arg(image);
    m_warnings->setPlainText("• " + warnings.join("\n• "));
    m_warnings->setVisible(!warnings.empty());
    m_preview->setLevel(m_opened.level);
}

void ImportDialog::listSources()
{
    constexpr int kMostRows = 1024;
    const QStringList roleNames{tr("Nothing"), tr("Solid"),  tr("One-way"),
                                tr("Ladder"),  tr("Deadly"), tr("As tiles say")};
    const QSignalBlocker quiet(m_sources);
    const int scrolled = m_sources->verticalScrollBar()->value();
    const int current = m_sources->indexOfTopLevelItem(m_sources->currentItem());
    m_sources->clear();
    for (const CollisionSource& source : m_opened.sources) {
        if (m_sources->topLevelItemCount() == kMostRows)
            break;
        const QString reason = source.role == source.guess ? toQt(source.reason) : tr("Your choice.");
        auto* item = new QTreeWidgetItem(m_sources, {toQt(source.label) + '\n' + reason});
        item->setCheckState(0, source.role == Role::None ? Qt::Unchecked : Qt::Checked);
        item->setToolTip(0, Qt::convertFromPlainText(toQt(source.key) + '\n' + toQt(source.reason), Qt::WhiteSpacePre));
        auto* roles = new QComboBox;
        roles->setAccessibleName(toQt(source.label));
        roles->addItems(source.key.starts_with("layer:") ? roleNames : roleNames.first(static_cast<int>(Role::ByTile)));
        roles->setCurrentIndex(static_cast<int>(source.role));
        connect(roles, &QComboBox::activated, this, [this, key = source.key](int index) {
            change([key, index](ImportChoices& choices) { chooseRole(choices, key, static_cast<Role>(index)); });
        });
        m_sources->setItemWidget(item, 1, roles);
    }
    m_sources->setCurrentItem(m_sources->topLevelItem(current));
    m_sources->doItemsLayout();
    m_sources->verticalScrollBar()->setValue(scrolled);
}

} // namespace tilestep

#include "moc_import_dialog.cpp"
