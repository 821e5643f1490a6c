#include "readers.h"

#include <cstdint>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by this name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    tilestep::test::TILESTEP_FUZZED({data, data + size});
    return 0;
}
