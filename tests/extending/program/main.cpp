#include "../extended_catalog.h"
#include "cli/command_line.h"

int main(int argc, char** argv)
{
    return tilestep::runProgram(argc, argv, tilestep::test::extendedCatalog());
}
