#include "input_history.h"

#include <utility>

namespace tilestep::c {

InputHistory::Stretch::Stretch(const Input& held, int length, std::shared_ptr<Stretch> earlier)
    : input(held), frames(length), before(std::move(earlier))
{
}

InputHistory::Stretch::~Stretch()
{
    // One destructor within another would overflow the stack after a long run.
    for (std::shared_ptr<Stretch> next = std::move(before); next.use_count() == 1;)
        next = std::shared_ptr(next->before);
}

void InputHistory::append(const Input& input)
{
    if (m_frames > 0 && input != m_input) {
        m_ended = std::make_shared<Stretch>(m_input, m_frames, m_ended);
        m_frames = 0;
    }
    m_input = input;
    ++m_frames;
}

InputTrack InputHistory::track() const
{
    std::vector<const Stretch*> ended;
    for (const Stretch* stretch = m_ended.get(); stretch; stretch = stretch->before.get())
        ended.push_back(stretch);
    InputTrack inputs;
    for (auto stretch = ended.rbegin(); stretch != ended.rend(); ++stretch)
        inputs.append((*stretch)->input, (*stretch)->frames);
    inputs.append(m_input, m_frames);
    return inputs;
}

} // namespace tilestep::c
