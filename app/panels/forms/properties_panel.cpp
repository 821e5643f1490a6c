#include "field_control.h"
#include "forms.h"
#include "panels/panels.h"
#include "rule_form.h"
#include "shape_editor.h"

#include <tilestep/geometry/text.h>
#include <tilestep/world/instances.h>

#include <QScrollArea>
#include <QScrollBar>

namespace tilestep {
namespace {

/// Shows a form for whatever was chosen last. The form is refreshed while its rows stay the same, and replaced when
/// they would differ.
class PropertiesPanel final : public QScrollArea {
public:
    explicit PropertiesPanel(const Workbench& bench) : m_bench(bench)
    {
        setWidgetResizable(true);
        setFrameShape(QFrame::NoFrame);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        connect(&bench.context, &EditContext::changed, this, [this] { follow(); });
        // What a form refers to may lie in another room.
        connect(&bench.document(), &Document::projectChanged, this, [this] { follow(); });
        follow();
    }

private:
    /// What is shown, and all that decides which rows its form has.
    struct Layout {
        std::string subject;
        std::string rows;

        friend bool operator==(const Layout&, const Layout&) = default;
    };

    [[nodiscard]] std::string rowsOfTile(TileId id) const
    {
        const Tile* tile = m_bench.level().map.tile(id);
        return concat(id, " ", tile ? static_cast<int>(tile->shape.type) : 0, " ", tile && tile->turnedFrom, " ",
                      tile && !tile->collisionShapes.empty());
    }

    [[nodiscard]] static std::string rowsOfEntity(const Entity& entity)
    {
        std::string motions;
        for (const std::string_view motion : Sprite::kMotions)
            motions += entity.sprite && entity.sprite->animations.contains(motion) ? '1' : '0';
        return concat(entity.controller, " ", entity.resolver, entity.sprite.has_value(), entity.mask.has_value(),
                      motions, layoutOfRules(entity));
    }

    [[nodiscard]] Layout wantedLayout() const
    {
        const EditContext& context = m_bench.context;
        const Level& level = context.level();
        switch (context.subject()) {
        case EditContext::Subject::Level: break;
        case EditContext::Subject::Tile: return {concat("id ", context.tileId()), rowsOfTile(context.tileId())};
        case EditContext::Subject::Sheet: {
            const SheetTile* first = context.tileset()->tile(context.sheet().indices.front());
            const auto id = commonCollision(context);
            return {concat("sheet ", context.sheet().tileset, " ", commaList(context.sheet().indices)),
                    concat(first ? first->animation.size() : 0, " ", level.map.tiles().size(), " ",
                           id ? rowsOfTile(*id) : "")};
        }
        case EditContext::Subject::Entity: {
            const Entity& first = context.firstEntity();
            std::string rows = rowsOfEntity(first) + first.type;
            for (const auto& [name, type] : *level.types)
                rows += concat("\n", name, name == first.type ? layoutOfFields(type) : "");
            return {concat("entities ", commaList(context.entities())), rows};
        }
        case EditContext::Subject::Type: {
            const EntityType& type = level.types->at(context.type());
            return {"type " + context.type(),
                    concat(rowsOfEntity(type.entity), type.entity.box.empty(), layoutOfFields(type))};
        }
        case EditContext::Subject::Layer: return {concat("layer ", context.layer()), {}};
        case EditContext::Subject::Picture: return {concat("picture ", context.layer(), " ", *context.picture()), {}};
        case EditContext::Subject::Shape: return {concat("shapes ", commaList(context.shapes())), {}};
        }
        return {"level", concat(level.boundaries->size())};
    }

    void follow()
    {
        const Layout before = std::exchange(m_layout, wantedLayout());
        if (m_layout == before)
            return m_form->refresh();

        // The old form may be in the middle of the very edit that led here.
        const int scrolled = m_layout.subject == before.subject ? verticalScrollBar()->value() : 0;
        const bool hadKeyboard = m_form && m_form->focusWidget() && m_form->focusWidget()->hasFocus();
        const QString focused = hadKeyboard ? m_form->focusWidget()->accessibleName() : QString();
        if (m_form) {
            m_form->retire();
            takeWidget()->setParent(this);
            m_form->deleteLater();
        }

        m_form = new Form;
        connect(m_form, &Form::refused, &m_bench.context, &EditContext::notice);
        switch (m_bench.context.subject()) {
        case EditContext::Subject::Level: fillLevelForm(*m_form, m_bench); break;
        case EditContext::Subject::Tile: fillTileForm(*m_form, m_bench, m_bench.context.tileId()); break;
        case EditContext::Subject::Sheet: fillSheetForm(*m_form, m_bench); break;
        case EditContext::Subject::Entity: fillEntityForm(*m_form, m_bench); break;
        case EditContext::Subject::Type: fillTypeForm(*m_form, m_bench); break;
        case EditContext::Subject::Layer: fillLayerForm(*m_form, m_bench); break;
        case EditContext::Subject::Picture: fillPictureForm(*m_form, m_bench); break;
        case EditContext::Subject::Shape: fillShapeForm(*m_form, m_bench); break;
        }
        setWidget(m_form);
        verticalScrollBar()->setValue(scrolled);
        if (auto* editor = m_form->findChild<ShapeEditor*>();
            editor && m_bench.context.subject() != EditContext::Subject::Entity
            && m_bench.context.subject() != EditContext::Subject::Type)
            QTimer::singleShot(0, editor, [this, editor] { ensureWidgetVisible(editor, 0, 0); });
        for (QWidget* control : hadKeyboard ? m_form->findChildren<QWidget*>() : QWidgetList()) {
            if (!focused.isEmpty() && control->accessibleName() == focused)
                control->setFocus();
        }
    }

    Workbench m_bench;
    Layout m_layout;
    Form* m_form = nullptr;
};

} // namespace

const PanelFactory kPropertiesPanel = kFactoryOf<PropertiesPanel>;

} // namespace tilestep
