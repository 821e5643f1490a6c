#pragma once

#include "tools/tool_types.h"

namespace tilestep::test {

class PillarTool final : public Tool {
public:
    using Tool::Tool;

private:
    void extend(const Pointer& pointer) override
    {
        revise("Pillar", [&](Level& edited) {
            for (int row = 0; row < edited.map.rows(); ++row)
                edited.map.set({pointer.cell.col, row}, 1);
        });
    }
};

inline ToolType pillarTool()
{
    return {"pillar", "Pillar", "Ctrl+Alt+P", "Click to fill a column.", ToolType::of<PillarTool>()};
}

} // namespace tilestep::test
