#pragma once

#include <tilestep/sim/input.h>

#include <random>

namespace tilestep {

/// Makes up the inputs of a restless player. The same arguments give the same inputs on every machine.
class RandomInput {
public:
    /// It presses the first `actions` actions. It never begins with `previous`, so whatever was watching for steady
    /// input starts afresh.
    RandomInput(std::uint64_t seed, int actions, const Input& previous)
        : m_random(seed % std::minstd_rand::modulus), m_actions(actions)
    {
        do
            choose();
        while (m_input == previous);
    }

    /// The input of one more frame.
    const Input& next()
    {
        if (m_framesLeft == 0)
            choose();
        --m_framesLeft;
        return m_input;
    }

private:
    void choose()
    {
        m_input = {};
        if (const auto across = m_random() % 5; across < 4)
            m_input.set(across < 2 ? Action::Left : Action::Right);
        if (const auto upOrDown = m_random() % 4; upOrDown < 2)
            m_input.set(upOrDown == 0 ? Action::Up : Action::Down);
        m_input.set(Action::Jump, m_random() % 2 == 0);
        for (int action = static_cast<int>(Action::Dash); action < m_actions; ++action)
            m_input.set(static_cast<Action>(action), m_random() % 8 == 0);
        const unsigned longest = m_random() % 3 == 0 ? 4 : 40;
        m_framesLeft = 1 + static_cast<int>(m_random() % longest);
    }

    std::minstd_rand m_random;
    int m_actions;
    Input m_input;
    int m_framesLeft = 0;
};

} // namespace tilestep
