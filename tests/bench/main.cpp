#include "bench.h"

#include <cstdio>

int main()
{
    if (tilestep::bench::seeking() && tilestep::bench::searching())
        return 0;
    std::puts("The work that was timed gave a wrong result.");
    return 1;
}
