#pragma once

#include "collision/laid_collision.h"

namespace tilestep {

/// A guess with the collision that it gives, and what goes wrong when that is played.
struct PlayedGuess {
    Guess guess;
    LaidCollision laid;
    std::optional<ImportDoubt> doubt;
};

/// The best guess that passes tryStart(), or else the first, with the user's choices applied to it. The choices never
/// change a guess. It points into `imported`, and refuses too much work by throwing a ParseError.
[[nodiscard]] PlayedGuess guessByPlaying(const ImportedMap& imported, const QString& path, const ReadOptions& options);

} // namespace tilestep
