#include "game_recording_json.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/field.h>
#include <tilestep/io/files.h>
#include <tilestep/io/json.h>

namespace tilestep {
namespace {

/// Builds a recording from its lines, in order.
class GameRecordingReader {
public:
    explicit GameRecordingReader(const Rules& rules) : m_rules(rules) {}

    [[nodiscard]] int frames() const { return m_frame; }
    [[nodiscard]] GameRecording take() { return std::move(m_recording); }

    void readFrame(const Field& line)
    {
        if (m_frame > limits::kFrames)
            line.refuse(concat("past the limit of ", limits::kFrames, " frames"));
        Members members(line);
        if (m_frame == 0)
            members.read("fps", m_recording.fps, 1, 10'000);
        if (const auto number = members.find("frame"))
            checkSequence(*number);
        readInput(members);

        const std::set<std::string> died = deathsIn(members);
        for (const Field& entity : members.require("entities").elements(limits::kEntities))
            readEntity(entity, died);
        members.noteMisspellings();
        ++m_frame;
    }

private:
    /// A dropped frame would look like one long move, and be blamed on the game's collision code.
    void checkSequence(const Field& number)
    {
        const std::int64_t offset = std::int64_t{number.integer(0)} - m_frame;
        if (m_offset && offset != *m_offset)
            number.expected(concat(*m_offset + m_frame, ", since each line is the next frame"));
        m_offset = offset;
    }

    void readInput(Members& members)
    {
        Input input;
        for (const Field& key : members.elements("keys"))
            input.set(key.require(m_rules.action(key.text())));
        members.read("axis", input.axis);
        m_recording.hasInputs = m_recording.hasInputs || input.axis || members.find("keys");
        if (m_frame > 0)
            m_recording.inputs.append(input);
    }

    static std::set<std::string> deathsIn(Members& members)
    {
        std::set<std::string> names;
        for (const Field& element : members.elements("events")) {
            if (!element.value().as<Object>())
                continue;
            Members event(element);
            if (const auto type = event.find("type"); type && type->value() == Value("died"))
                names.insert(event.require("entity").text());
            event.noteMisspellings();
        }
        return names;
    }

    void readEntity(const Field& field, const std::set<std::string>& died)
    {
        Members members(field);
        const std::string name = members.require("name").text();
        const auto [entry, isNew] = m_tracks.emplace(name, m_tracks.size());
        if (m_tracks.size() > limits::kEntities)
            field.refuse(concat("past the limit of ", limits::kEntities, " entities"));
        GameRecording::Track& track = isNew ? m_recording.tracks.emplace_back(GameRecording::Track{.name = name})
                                            : m_recording.tracks[entry->second];
        if (track.poseAt(m_frame))
            field.refuse(concat("\"", name, "\" is in this frame twice"));

        GameRecording::Pose pose{.frame = m_frame};
        if (const auto box = members.find("box")) {
            if (track.size && *track.size != box->box().size())
                box->refuse(concat("the size must stay ", track.size->x, " by ", track.size->y));
            track.size = box->box().size();
            pose.position = box->box().position();
        } else {
            pose.position = {members.require("x").number(), members.require("y").number()};
        }
        if (members.find("vx") || members.find("vy"))
            pose.velocity = Vec2{members.require("vx").number(), members.require("vy").number()};
        members.read("delta", pose.delta);
        members.read("from", pose.from);
        members.read("contacts", pose.contacts);
        members.read("alive", pose.alive);
        members.read("teleported", pose.teleported);
        pose.teleported = pose.teleported || died.contains(name) || !track.poseAt(m_frame - 1);
        track.poses.push_back(pose);
        members.noteMisspellings();
    }

    const Rules& m_rules;
    GameRecording m_recording;
    std::map<std::string, std::size_t> m_tracks;
    int m_frame = 0;
    std::optional<std::int64_t> m_offset; ///< from our frame numbers to the game's
};

} // namespace

Result<GameRecording> gameRecordingFromJson(std::string_view text, const Rules& rules)
{
    // After a crash, a file system may fill what was never written with zero bytes.
    using namespace std::string_view_literals;
    const std::size_t end = text.find_last_not_of(" \t\r\n\0"sv) + 1;
    std::string loss = text.find('\0', end) == std::string_view::npos
                           ? ""
                           : "The file ends in zero bytes, as after a crash, so its last frames may be lost.";
    text = text.substr(0, end);

    GameRecordingReader reader(rules);
    Misspellings misspellings;
    for (int number = 1; !text.empty(); ++number) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        if (line.find_first_not_of(" \t\r") == std::string_view::npos)
            continue;
        const auto parsed = parseJson(std::string(line));
        if (!parsed && parsed.error().cause == kJsonCutOff && text.empty() && reader.frames() > 0) {
            loss = concat("Line ", number, " is cut off, as by a crash, and is left out.");
            break;
        }
        misspellings.setLine(number);
        const auto read = parsed ? guarded([&] {
            reader.readFrame(Field(parsed->root, "", &misspellings));
            return true;
        })
                                 : parsed.error();
        if (read)
            continue;
        constexpr std::string_view kOwnLine = "line 1, ";
        const std::string& within = read.error().place;
        return Error{.place = concat("line ", number, within.empty() ? "" : ", ",
                                     within.substr(within.starts_with(kOwnLine) ? kOwnLine.size() : 0)),
                     .cause = read.error().cause};
    }
    if (reader.frames() == 0)
        return Error{.cause = "the recording has no frames"};
    GameRecording recording = reader.take();
    recording.warnings = misspellings.warnings();
    if (!loss.empty())
        recording.warnings.push_back(loss);
    return recording;
}

Result<GameRecording> loadGameRecording(const std::filesystem::path& path, const Rules& rules)
{
    const auto text = readFile(path, opensAsJsonOrXml);
    auto recording = text ? gameRecordingFromJson(*text, rules) : text.error();
    return recording ? std::move(recording) : inFile(path, recording.error());
}

} // namespace tilestep
