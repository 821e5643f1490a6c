#pragma once

#include <array>
#include <memory_resource>
#include <vector>

namespace tilestep {

#ifdef TILESTEP_COMPACT

/// The memory resources would add to the download, so a frame allocates as anything else does.
struct Scratch {};

template <typename T>
struct ScratchVector : std::vector<T> {
    explicit ScratchVector(Scratch* /*scratch*/ = nullptr) {}
};

#else

/// Memory for one frame. A few dozen moving entities need no more than it holds, and so no allocation.
class Scratch final : public std::pmr::monotonic_buffer_resource {
public:
    Scratch() : monotonic_buffer_resource(&m_bytes, sizeof m_bytes) {}

private:
    std::array<std::byte, 4096> m_bytes;
};

template <typename T>
using ScratchVector = std::pmr::vector<T>;

#endif

} // namespace tilestep
