#include "room_warnings.h"

#include "formats/strings.h"

#include <tilestep/geometry/text.h>

namespace tilestep {

void RoomWarnings::add(const std::string& room, const std::vector<std::string>& sentences)
{
    for (const std::string& sentence : sentences) {
        std::vector<std::string>& rooms = m_rooms[sentence];
        if (rooms.empty())
            m_sentences.push_back(sentence);
        rooms.push_back(inQuotes(room));
    }
}

void RoomWarnings::appendTo(std::vector<std::string>& warnings) const
{
    constexpr std::size_t kMostNamed = 3;
    for (const std::string& sentence : m_sentences) {
        const std::vector<std::string>& rooms = m_rooms.at(sentence);
        const std::string where = rooms.size() <= kMostNamed
                                      ? commaList(rooms)
                                      : concat(rooms[0], ", ", rooms[1], " and ", rooms.size() - 2, " more rooms");
        warnings.push_back(concat("In ", where, ": ", sentence));
    }
}

} // namespace tilestep
