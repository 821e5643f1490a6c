#include "type_palette.h"

#include "document/edits/presets.h"
#include "document/edits/type_edits.h"
#include "render/entity_painter.h"
#include "table_model.h"
#include "widgets.h"

#include <QKeyEvent>
#include <QListView>
#include <QPainter>

namespace tilestep {
namespace {

constexpr int kTypePictureSide = 28;

class TypesModel final : public TableModel {
    Q_DECLARE_TR_FUNCTIONS(TypesModel)

public:
    TypesModel(const Workbench& bench, QObject* parent) : TableModel({tr("Type")}, parent), m_bench(bench)
    {
        connect(&bench.document(), &Document::levelChanged, this, [this](const LevelDiff& diff) {
            if (diff.before.types != diff.after.types)
                follow();
        });
        follow();
    }

    [[nodiscard]] const std::vector<std::string>& names() const { return m_names; }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override
    {
        if (!index.isValid() || index.row() >= std::ssize(m_names))
            return {};
        const std::string& name = m_names[index.row()];
        if (role == Qt::DisplayRole)
            return toQt(name);
        if (role == Qt::ToolTipRole)
            return "<qt>" + toQt(name).toHtmlEscaped();
        return role == Qt::DecorationRole && m_bench.level().types->contains(name) ? pictureOf(name) : QVariant();
    }

private:
    void follow()
    {
        m_names.clear();
        for (const auto& entry : *m_bench.level().types)
            m_names.push_back(entry.first);
        m_models.clear();
        refresh(m_names.size());
    }

    [[nodiscard]] QImage pictureOf(const std::string& name) const
    {
        const auto [known, isNew] = m_models.try_emplace(name);
        Entity& entity = known->second;
        if (isNew)
            entity = placedInstance(m_bench.level(), name, {}, {}, m_bench.rules());
        Box area = entity.box;
        if (const QImage sprite = entity.sprite ? m_bench.images.sprite(*entity.sprite) : QImage(); !sprite.isNull())
            area = Box::between({}, entity.sprite->size.value_or(Pixel{sprite.width(), sprite.height()}.corner()))
                       .at(entity.box.position() + entity.sprite->offset);
        QImage picture(2 * kTypePictureSide, 2 * kTypePictureSide, QImage::Format_ARGB32_Premultiplied);
        picture.setDevicePixelRatio(2);
        picture.fill(Qt::transparent);
        Viewport view{.size = QSizeF(kTypePictureSide, kTypePictureSide)};
        view.fit(area, 2);
        QPainter painter(&picture);
        EntityPainter(painter, view, m_bench.rules(), m_bench.images, true).paint(entity);
        painter.end();
        return picture;
    }

    Workbench m_bench;
    std::vector<std::string> m_names;
    mutable std::map<std::string, Entity> m_models; ///< what each picture shows
};

class TypePalette final : public QListView {
public:
    explicit TypePalette(const Workbench& bench) : m_bench(bench), m_model(new TypesModel(bench, this))
    {
        setAccessibleName(TypesModel::tr("Types"));
        setModel(m_model);
        setViewMode(IconMode);
        setMovement(Static);
        setResizeMode(Adjust);
        setIconSize({kTypePictureSide, kTypePictureSide});
        setGridSize({kWidth, rowHeight()});
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setEditTriggers(NoEditTriggers);
        setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
        connect(this, &QListView::clicked, this, [this] { takeUp(); });
        connect(&bench.settings, &EditorSettings::changed, this, [this] { follow(); });
        // Queued, so that the model has heard of the same change first.
        connect(
            &bench.context, &EditContext::changed, this, [this] { follow(); }, Qt::QueuedConnection);
        if (m_model->names().empty())
            hide();
    }

    [[nodiscard]] QSize minimumSizeHint() const override { return {kWidth, rowHeight() + 2 * frameWidth()}; }
    [[nodiscard]] QSize sizeHint() const override
    {
        const int across = std::max((width() - 24) / kWidth, 1);
        const int rows = std::clamp((m_model->rowCount() + across - 1) / across, 1, 3);
        return {3 * kWidth, rows * rowHeight() + 2 * frameWidth() + 2};
    }

protected:
    void keyPressEvent(QKeyEvent* event) override
    {
        const QModelIndex before = currentIndex();
        QListView::keyPressEvent(event);
        if (currentIndex() != before || event->key() == Qt::Key_Return || event->key() == Qt::Key_Space)
            takeUp();
    }

    void resizeEvent(QResizeEvent* event) override
    {
        QListView::resizeEvent(event);
        updateGeometry();
    }

private:
    static constexpr int kWidth = 64;

    [[nodiscard]] int rowHeight() const { return kTypePictureSide + fontMetrics().height() + 8; }

    void takeUp()
    {
        if (!currentIndex().isValid())
            return;
        const std::string name = m_model->names()[currentIndex().row()];
        m_bench.context.chooseType(name);
        m_bench.settings.choosePreset(presetOfType(name));
    }

    void follow()
    {
        const std::vector<std::string>& names = m_model->names();
        setHidden(names.empty());
        updateGeometry();
        const EditorSettings::Values& values = m_bench.settings.values();
        const auto shown = std::ranges::find_if(names, [&](const std::string& name) {
            return m_bench.context.subject() == EditContext::Subject::Type
                       ? name == m_bench.context.type()
                       : values.tool == "place" && values.toolOptions.preset == presetOfType(name);
        });
        if (shown == names.end())
            clearSelection();
        else
            setCurrentIndex(m_model->index(static_cast<int>(shown - names.begin()), 0));
    }

    Workbench m_bench;
    TypesModel* m_model;
};

} // namespace

QWidget* createTypePalette(const Workbench& bench)
{
    return new TypePalette(bench);
}

void startBlankType(const Workbench& bench)
{
    const std::string name = addBlankType(bench.document());
    bench.context.chooseType(name);
    bench.settings.choosePreset(presetOfType(name));
}

void startTypeFromSelection(const Workbench& bench)
{
    if (bench.context.entities().empty())
        emit bench.context.notice(TypesModel::tr("First select the entity to make a type of."));
    else
        bench.context.chooseType(makeTypeFrom(bench.document(), std::vector(bench.context.entityIndices())));
}

void showTypeOfSelection(const Workbench& bench)
{
    const EntityTypes& types = *bench.level().types;
    const std::string wanted =
        bench.context.entities().empty() ? bench.context.type() : bench.context.firstEntity().type;
    if (types.empty())
        emit bench.context.notice(TypesModel::tr("There are no types yet. Make one from an entity, or a new one."));
    else
        bench.context.chooseType(types.contains(wanted) ? wanted : types.begin()->first);
}

} // namespace tilestep
