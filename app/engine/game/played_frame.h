#pragma once

#include <tilestep/analysis/recording/game_frame.h>

#include <unordered_map>

namespace tilestep {

/// The inputs that lead to a frame of a game. Runs share the stretches that they begin with.
class InputHistory {
public:
    [[nodiscard]] InputHistory then(const Input& input) const;
    [[nodiscard]] InputTrack track() const;

private:
    struct Stretch;

    std::shared_ptr<const Stretch> m_earlier;
    Input m_input;
    int m_frames = 0;
};

/// A frame of a running game, with what it takes to bring a game there again.
struct PlayedFrame : GameFrame {
    std::uint64_t id = 0; ///< equal for frames that have the same future
    InputHistory history;
    bool isLean = false;
    bool isAfterEnd = false; ///< the game has quit, so nothing follows from it
};

using PlayedFramePtr = std::shared_ptr<const PlayedFrame>;

/// Stands for the frame that `input` makes of the one with `id`.
[[nodiscard]] std::uint64_t keyAfter(std::uint64_t id, const Input& input);

/// The frames that were used most recently, by their keyAfter(), up to a number of bytes.
class FrameCache {
public:
    explicit FrameCache(std::size_t mostBytes) : m_mostBytes(mostBytes) {}

    /// Null if it is not there.
    [[nodiscard]] PlayedFramePtr find(std::uint64_t key);
    void add(std::uint64_t key, PlayedFramePtr frame);

private:
    // When the newer half is full, the older one is dropped.
    std::unordered_map<std::uint64_t, PlayedFramePtr> m_newer;
    std::unordered_map<std::uint64_t, PlayedFramePtr> m_older;
    std::size_t m_newerBytes = 0;
    std::size_t m_mostBytes;
};

/// Makes `frame` say all that `earlier`, the frame before it, did and that it does not say anew. Each entity counts as
/// teleported, so the result can follow a frame of any other run.
void foldInto(GameFrame& frame, GameFrame earlier);

} // namespace tilestep
