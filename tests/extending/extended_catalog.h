#pragma once

#include "ghost.h"
#include "hopper.h"
#include "pillar_tool.h"
#include "strip_format.h"
#include "tools/catalog.h"

namespace tilestep::test {

inline Catalog extendedCatalog()
{
    Catalog catalog;
    catalog.rules.controllers.push_back(hopperController());
    catalog.rules.resolvers.push_back(ghostResolver());
    catalog.tools.push_back(pillarTool());
    catalog.formats.push_back(stripFormat());
    return catalog;
}

} // namespace tilestep::test
