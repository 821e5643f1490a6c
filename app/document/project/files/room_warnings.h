#pragma once

#include <map>
#include <string>
#include <vector>

namespace tilestep {

/// Sentences about rooms, each said once however many rooms it is about.
class RoomWarnings {
public:
    void add(const std::string& room, const std::vector<std::string>& sentences);

    /// Such as `In "cave", "hall" and 3 more rooms: The image is missing.`, in the order in which they first came.
    void appendTo(std::vector<std::string>& warnings) const;

private:
    std::vector<std::string> m_sentences;
    std::map<std::string, std::vector<std::string>> m_rooms; ///< by sentence
};

} // namespace tilestep
