#pragma once

#include <tilestep/geometry/vec2.h>

#include <initializer_list>
#include <optional>
#include <vector>

namespace tilestep {

/// An index into Rules::actions. A controller's own actions follow these.
enum class Action : std::uint8_t { Left, Right, Up, Down, Jump, Dash };

/// What the player holds during one frame.
struct Input {
    static constexpr int kMostActions = 32;

    std::uint32_t keys = 0;   ///< a bit for each action
    std::optional<Vec2> axis; ///< analog input, which replaces the four direction keys

    [[nodiscard]] static constexpr Input holding(std::initializer_list<Action> actions)
    {
        Input input;
        for (const Action action : actions)
            input.set(action);
        return input;
    }

    [[nodiscard]] constexpr bool has(Action action) const { return (keys >> static_cast<unsigned>(action) & 1U) != 0; }
    constexpr void set(Action action, bool held = true)
    {
        const std::uint32_t bit = 1U << static_cast<unsigned>(action);
        keys = held ? keys | bit : keys & ~bit;
    }

    [[nodiscard]] constexpr Vec2 direction() const
    {
        const auto balance = [this](Action negative, Action positive) {
            return (has(positive) ? 1.0 : 0.0) - (has(negative) ? 1.0 : 0.0);
        };
        return axis.value_or(Vec2{balance(Action::Left, Action::Right), balance(Action::Up, Action::Down)});
    }

    friend constexpr bool operator==(const Input&, const Input&) = default;
};

/// The inputs of a run, kept as stretches of equal frames. The input at index `n` leads from frame `n` to `n + 1`.
class InputTrack {
public:
    struct Stretch {
        int begin = 0;
        int end = 0; ///< one past its last index
        Input input;

        friend bool operator==(const Stretch&, const Stretch&) = default;
    };

    [[nodiscard]] int size() const { return m_stretches.empty() ? 0 : m_stretches.back().end; }
    [[nodiscard]] const std::vector<Stretch>& stretches() const { return m_stretches; }

    /// Nothing is held past the end.
    [[nodiscard]] Input at(int index) const;

    void append(const Input& input, int frames = 1);

    /// The inputs from `begin` up to `end`, as a track of their own.
    [[nodiscard]] InputTrack slice(int begin, int end) const;

    /// A copy with the inputs from `begin` up to `end` cut out.
    [[nodiscard]] InputTrack without(int begin, int end) const;

    /// A copy with `action` held or released from `begin` up to `end`, lengthened if need be.
    [[nodiscard]] InputTrack withAction(Action action, bool held, int begin, int end) const;

    friend bool operator==(const InputTrack&, const InputTrack&) = default;

private:
    std::vector<Stretch> m_stretches;
};

} // namespace tilestep
