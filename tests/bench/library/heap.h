#pragma once

#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace tilestep::bench {

/// The bytes that are allocated now, or 0 where the C library cannot tell.
inline double heapBytes()
{
#ifdef __GLIBC__
    const auto heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
#else
    return 0;
#endif
}

} // namespace tilestep::bench
