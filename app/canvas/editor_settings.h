#pragma once

#include "render/scene.h"
#include "tools/tool.h"

namespace tilestep {

/// The choices that hold for every open level: the tool and how things are shown.
class EditorSettings : public QObject {
    Q_OBJECT

public:
    struct Values {
        QString tool = "brush";
        ToolOptions toolOptions;
        Look look;
        bool jumpArcs = false;
        bool follow = true; ///< the simulation's camera follows the entity
    };

    using QObject::QObject;

    [[nodiscard]] const Values& values() const { return m_values; }

    void change(const std::function<void(Values&)>& apply)
    {
        apply(m_values);
        emit changed();
    }

    void chooseTool(const QString& id)
    {
        m_values.tool = id;
        emit changed();
    }

    /// Takes up the tool that places it.
    void choosePreset(const std::string& id)
    {
        m_values.toolOptions.preset = id;
        chooseTool("place");
    }

signals:
    void changed();

private:
    Values m_values;
};

} // namespace tilestep
