#include "trace.h"

namespace tilestep {

void Tracer::add(const Test& found) const
{
    // An edge can be thousands of cells long. Past this many, only the tests that decided something are kept.
    constexpr std::size_t kRoutineTests = 256;
    constexpr std::size_t kAllTests = 1024;
    std::vector<Test>& tests = m_trace->back().tests;
    if (tests.size() < (isContact(found.verdict) ? kAllTests : kRoutineTests))
        tests.push_back(found);
}

bool isContact(Verdict verdict)
{
    using enum Verdict;
    constexpr std::array kVerdicts{Blocked,   BlockedBehind, Overlapped, PixelsBlocked, PixelsSupported,
                                   Supported, Lifted,        Lowered,    SteppedUp,     TooTall,
                                   Wedged,    SampleSolid,   SlidAlong};
    return std::ranges::find(kVerdicts, verdict) != kVerdicts.end();
}

bool isMiss(Verdict verdict)
{
    return !isContact(verdict) && verdict != Verdict::Empty && verdict != Verdict::SampleEmpty
           && verdict != Verdict::LeftGround;
}

} // namespace tilestep
