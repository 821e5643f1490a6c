#pragma once

#include "tools/tool.h"

namespace tilestep {

/// A tool as the menus know it.
struct ToolType {
    QString id; ///< also the name of its icon
    QString name;
    QString shortcut;
    QString hint; ///< how to use it, for the status bar
    std::function<std::unique_ptr<Tool>(const Tool::Environment&)> create;

    template <typename T, typename... Arguments>
    [[nodiscard]] static auto of(Arguments... arguments)
    {
        return [=](const Tool::Environment& environment) { return std::make_unique<T>(environment, arguments...); };
    }
};

/// Each group has a source file of its own.
[[nodiscard]] std::vector<ToolType> paintingTools();
[[nodiscard]] std::vector<ToolType> ruleTools();
[[nodiscard]] std::vector<ToolType> selectionTools();
[[nodiscard]] std::vector<ToolType> shapeTools();
[[nodiscard]] std::vector<ToolType> entityTools();
[[nodiscard]] std::vector<ToolType> pictureTools();
[[nodiscard]] std::vector<ToolType> outlineTools();

/// Every tool, in the order of the tool bar.
[[nodiscard]] inline std::vector<ToolType> builtInTools()
{
    std::vector<ToolType> all;
    for (const auto& group :
         {paintingTools(), ruleTools(), selectionTools(), shapeTools(), entityTools(), pictureTools(), outlineTools()})
        all.insert(all.end(), group.begin(), group.end());
    return all;
}

/// Makes the stamp from a rectangle of the current layer. A single cell also chooses its tile.
void captureStamp(EditContext& context, const CellRange& range);

} // namespace tilestep
