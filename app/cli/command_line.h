#pragma once

#include "tools/catalog.h"

namespace tilestep {

/// The whole program: a subcommand, or the window. Returns the exit status.
int runProgram(int argc, char** argv, const Catalog& catalog);

} // namespace tilestep
