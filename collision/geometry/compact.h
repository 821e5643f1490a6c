#pragma once

// The library in the npm package is compact, because a web page must download it. It gives the same results, but is
// built for size before speed, and leaves out what only an editor can use: traces, and the words for forms.

#ifdef TILESTEP_COMPACT
#define TILESTEP_ALWAYS_INLINE
#define TILESTEP_FLATTEN
#else
#define TILESTEP_ALWAYS_INLINE [[gnu::always_inline]]
#define TILESTEP_FLATTEN [[gnu::flatten]]
#endif

namespace tilestep {

#ifdef TILESTEP_COMPACT
inline constexpr bool kCompact = true;
#else
inline constexpr bool kCompact = false;
#endif

} // namespace tilestep
