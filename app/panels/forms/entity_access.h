#pragma once

#include "canvas/workbench.h"
#include "form.h"

class QMenu;
class QToolButton;

namespace tilestep {

/// What a form's rows read and change. That is the chosen type if `isType`, and otherwise the selected entities: the
/// first is shown, and all are changed.
struct EntityAccess {
    using KeyTest = std::function<bool(const std::string&)>;

    Form& form;
    Workbench bench;
    bool isType = false;

    [[nodiscard]] const Entity& entity() const;
    /// The chosen type, or that of the entity. Null if it has none.
    [[nodiscard]] const EntityType* type() const;

    /// What the change would make invalid, such as an entity with another controller, is left as it was.
    void change(const std::function<void(Entity&)>& apply) const;

    template <typename T>
    [[nodiscard]] auto get(T Entity::*member) const
    {
        return [*this, member] { return entity().*member; };
    }
    template <typename T>
    [[nodiscard]] auto set(T Entity::*member) const
    {
        return [*this, member](const auto& value) {
            change([&](Entity& changed) { changed.*member = static_cast<T>(value); });
        };
    }

    [[nodiscard]] QToolButton* button(const QString& text, const std::function<void()>& action) const;

    /// For an instance, marks the row of `control` while it overrides one of `keys`, and lets a click reset them.
    /// Returns `control`.
    QWidget* marked(QWidget* control, const QString& name, const KeyTest& keys) const;
    QWidget* marked(QWidget* control, const std::string& key) const;

    /// Whether a rule or a field of the room in hand can mean an entity by this name.
    [[nodiscard]] bool canReferTo(const std::string& name) const;

    /// A field for an entity's name, with the word "missing" beside it while there is none of that name. `set` is given
    /// only names that there are, or an empty one if `mayBeEmpty`.
    [[nodiscard]] QWidget* referenceControl(const QString& name, const Form::Get<std::string>& get,
                                            const Form::Set<const std::string&>& set, bool mayBeEmpty) const;

    /// Adds the nearest other entities, and a submenu for those of other rooms. `isTaken` disables a name.
    void offerEntities(QMenu& menu, const Form::Set<const std::string&>& choose, const KeyTest& isTaken = {}) const;

    /// A button that opens a menu, which `fill` fills each time.
    [[nodiscard]] QToolButton* menuButton(const QString& text, const QString& icon,
                                          const std::function<void(QMenu&)>& fill) const;
};

} // namespace tilestep
