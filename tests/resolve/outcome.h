#pragma once

#include <tilestep/geometry/text.h>
#include <tilestep/resolve/move.h>
#include <tilestep/trace/sentences.h>

#include <QString>

#include <algorithm>

namespace tilestep::test {

/// A position, to six places, and its contacts, as one thing to compare: "36, 4: right, down".
inline QString outcome(Vec2 position, Contacts contacts)
{
    const auto text = [](double value) { return exactText(std::round(value * 1e6) / 1e6); };
    return QString::fromStdString(concat(text(position.x), ", ", text(position.y), ": ", textOf(contacts)));
}

inline QString outcome(const Resolution& end)
{
    return outcome(end.box.position(), end.contacts);
}

inline bool hasVerdict(const Trace& trace, Verdict verdict)
{
    return std::ranges::any_of(
        trace, [&](const Stage& stage) { return std::ranges::count(stage.tests, verdict, &Test::verdict) > 0; });
}

/// A mask from rows of `#` and `.`.
inline Mask drawMask(const std::vector<std::string>& rows)
{
    return *Mask::fromRows(rows);
}

} // namespace tilestep::test
