#include "input.h"

namespace tilestep {

Input InputTrack::at(int index) const
{
    const auto found = std::ranges::upper_bound(m_stretches, index, {}, &Stretch::end);
    return found == m_stretches.end() ? Input{} : found->input;
}

void InputTrack::append(const Input& input, int frames)
{
    if (frames <= 0)
        return;
    if (!m_stretches.empty() && m_stretches.back().input == input)
        m_stretches.back().end += frames;
    else
        m_stretches.push_back({size(), size() + frames, input});
}

InputTrack InputTrack::slice(int begin, int end) const
{
    InputTrack result;
    for (const Stretch& stretch : m_stretches)
        result.append(stretch.input, std::min(stretch.end, end) - std::max(stretch.begin, begin));
    return result;
}

InputTrack InputTrack::without(int begin, int end) const
{
    InputTrack rest = slice(0, begin);
    for (const Stretch& stretch : m_stretches)
        rest.append(stretch.input, stretch.end - std::max(stretch.begin, end));
    return rest;
}

InputTrack InputTrack::withAction(Action action, bool held, int begin, int end) const
{
    InputTrack padded = *this;
    padded.append({}, end - size());

    InputTrack result;
    for (const Stretch& stretch : padded.m_stretches) {
        const int first = std::clamp(begin, stretch.begin, stretch.end);
        const int last = std::clamp(end, first, stretch.end);
        Input changed = stretch.input;
        changed.set(action, held);
        result.append(stretch.input, first - stretch.begin);
        result.append(changed, last - first);
        result.append(stretch.input, stretch.end - last);
    }
    return result;
}

} // namespace tilestep
