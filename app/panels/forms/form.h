#pragma once

#include "shape_editor.h"

#include <tilestep/world/setting.h>

class QCheckBox;
class QFormLayout;

namespace tilestep {

struct NumberRange {
    double minimum = 0;
    double maximum = limits::kCoordinate;
    bool whole = false;
    bool live = false;   ///< set as it is typed, not only when it is entered
    double sliderTo = 0; ///< adds a slider from `minimum` to this
    std::string_view unit;
};

inline constexpr NumberRange kAnyCoordinate{.minimum = -limits::kCoordinate, .unit = "px"};

/// What forms call a setting.
[[nodiscard]] QString labelOf(const Setting& setting);

/// Labelled controls, each bound to a value by a getter and a setter. The form holds no data: refresh() reads it all
/// again, and follows every setter.
class Form : public QWidget {
    Q_OBJECT

public:
    template <typename T>
    using Get = std::function<T()>;
    template <typename T>
    using Set = std::function<void(T)>;

    explicit Form(QWidget* parent = nullptr);

    QWidget* addHeading(const QString& text);
    QWidget* addNote(const Get<QString>& text);
    QWidget* addText(const QString& label, const Get<QString>& get, const Set<const QString&>& set);
    QWidget* addFlag(const QString& label, const Get<bool>& get, const Set<bool>& set);
    QWidget* addChoice(const QString& label, const QStringList& choices, const Get<int>& get, const Set<int>& set);
    QWidget* addNumber(const QString& label, const NumberRange& range, const Get<double>& get, const Set<double>& set);
    QWidget* addPair(const QString& label, const NumberRange& range, const Get<Vec2>& get, const Set<Vec2>& set);

    /// The control that suits a declared setting. `set` is given only values that pass its check.
    QWidget* addSetting(const Setting& setting, const Get<Object>& values, const Set<const Value&>& set);

    /// The caller shows the shape in it, from onRefresh().
    ShapeEditor* addShapeEditor(const Set<const Shape&>& set);
    /// A table of typed custom properties. Returns its heading.
    QWidget* addProperties(const Get<Object>& get, const Set<const Object&>& set);

    /// While `isOverridden`, the row of `control` has a bold label, and a button named `resetName` that calls `reset`.
    void markOverride(QWidget* control, const QString& resetName, const Get<bool>& isOverridden,
                      const std::function<void()>& reset);

    // Bound controls that are in no row yet, for a row that has several. `name` is the accessible name.
    [[nodiscard]] QWidget* textControl(const QString& name, const Get<QString>& get, const Set<const QString&>& set,
                                       const Get<QStringList>& completions = {});
    [[nodiscard]] QWidget* numberControl(const QString& name, const NumberRange& range, const Get<double>& get,
                                         const Set<double>& set);
    [[nodiscard]] QCheckBox* flagControl(const QString& name, const Get<bool>& get, const Set<bool>& set);
    [[nodiscard]] QWidget* choiceControl(const QString& name, const QStringList& choices, const Get<int>& get,
                                         const Set<int>& set);
    [[nodiscard]] QWidget* pairControl(const QString& name, const NumberRange& range, const Get<Vec2>& get,
                                       const Set<Vec2>& set);
    [[nodiscard]] QWidget* settingControl(const QString& name, const Setting& setting, const Get<Object>& values,
                                          const Set<const Value&>& set, bool withSlider);

    /// Gives `control` and its label a tooltip: `help`, and the `key` under which a file has the value.
    QWidget* explain(QWidget* control, std::string_view key, const QString& help = {});

    void addRow(QWidget* widget, const QString& label = {});

    /// Calls `update` now and at every refresh().
    void onRefresh(std::function<void()> update);
    void refresh();

    /// Stops all getters and setters, because what they refer to may be gone.
    void retire() { m_retired = true; }
    [[nodiscard]] bool isRetired() const { return m_retired; }

    /// Names the current use of a control, so that one drag of a slider is one undo step.
    [[nodiscard]] QString gesture() const;
    void endGesture() { ++m_uses; }

    /// Runs a setter, unless the form is refreshing or retired.
    void commit(const std::function<void()>& set);
    void commitAsOneStep(const std::function<void()>& set);

signals:
    /// Something that the user typed was refused.
    void refused(const QString& why);

private:
    QWidget* added(QWidget* control, const QString& label = {});

    QFormLayout* m_layout;
    std::vector<std::function<void()>> m_updates;
    bool m_refreshing = false;
    bool m_retired = false;
    int m_uses = 0;
};

} // namespace tilestep
