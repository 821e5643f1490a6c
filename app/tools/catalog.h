#pragma once

#include "formats/format.h"
#include "tool_types.h"

namespace tilestep {

/// All that the program offers. The window and the commands know controllers, resolvers, formats and tools only from
/// here, and it outlives them.
struct Catalog {
    Rules rules = Rules::builtIn();
    Formats formats = builtInFormats();
    std::vector<ToolType> tools = builtInTools();
};

} // namespace tilestep
