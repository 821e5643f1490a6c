#pragma once

#include "hero_keys.h"
#include "render/scene.h"
#include "saved_stamps.h"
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
        HeroKeys heroKeys = HeroKeys::saved();
    };

    using QObject::QObject;

    [[nodiscard]] const Values& values() const { return m_values; }

    [[nodiscard]] SavedStamps& stamps() { return m_stamps; }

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

    /// Takes up a saved stamp, with the brush unless the tool paints with stamps too.
    void useStamp(int row, EditContext& context)
    {
        if (m_stamps.use(row, context) && !QStringList{"fill", "line", "rectangle", "ellipse"}.contains(m_values.tool))
            chooseTool("brush");
    }

signals:
    void changed();

private:
    Values m_values;
    SavedStamps m_stamps;
};

} // namespace tilestep
