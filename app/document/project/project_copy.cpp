#include "project_copy.h"

#include "document/disk_file.h"
#include "formats/strings.h"

#include <tilestep/io/project_json.h>

#include <QDir>
#include <QUuid>

namespace tilestep {
namespace {

std::string digestOfRoomLevel(const Level& level)
{
    return digestOf(levelToJson(level)).toStdString();
}

/// Empty if `list` has no text there.
std::string textInOutline(const Value& list, std::size_t index)
{
    const auto* values = list.as<Array>();
    const std::string* text = values && index < values->size() ? (*values)[index].as<std::string>() : nullptr;
    return text ? *text : std::string();
}

} // namespace

Result<Value> ProjectCopyWriter::write(const QString& folder, const Project& project, const Project& saved,
                                       const std::vector<std::string>& savedNames)
{
    Project listed = project;
    std::map<std::string, Copied> copies;
    Array lines;
    for (int index = 0; index < project.size(); ++index) {
        const Room& room = project[index];
        listed.rooms[index].edit().file = std::to_string(index) + ".json"; // a new room has none
        const auto was = saved.findRoom(savedNames[index]);
        if (room.failure || (was && saved[*was].level == room.level)) {
            lines.emplace_back(Array{savedNames[index]});
            continue;
        }
        Copied& copy = copies[room.name] = m_rooms[room.name];
        const auto pathOf = [&] { return QDir(folder).filePath(toQt(copy.file)); };
        if (copy.file.empty() || copy.level != room.level || !QFile::exists(pathOf())) {
            copy = {room.level, QUuid::createUuid().toString(QUuid::Id128).toStdString() + ".json",
                    was ? digestOfRoomLevel(saved[*was].level) : std::string()};
            QDir().mkpath(folder);
            if (const auto written = saveLevel(toPath(pathOf()), room.level); !written)
                return written.error();
        }
        lines.emplace_back(Array{savedNames[index], copy.file, copy.savedDigest});
    }
    m_rooms = std::move(copies);
    return Value(Object{{"project", projectToJson(listed)},
                        {"rooms", lines},
                        {"shared_is_unsaved", saved.rooms.empty() || project.shared != saved.shared}});
}

void ProjectCopyWriter::removeOthers(const QString& folder) const
{
    std::set<std::string> named;
    for (const auto& [name, copy] : m_rooms)
        named.insert(copy.file);
    for (const QString& file : QDir(folder).entryList(QDir::Files)) {
        if (!named.contains(file.toStdString()))
            QDir(folder).remove(file);
    }
}

Result<LostProject> readProjectCopy(const Value& outline, const QString& folder, const Rules& rules)
{
    const auto member = [&](std::string_view key) {
        const Value* found = outline.as<Object>() ? outline.as<Object>()->find(key) : nullptr;
        return found ? *found : Value();
    };
    const Value text = member("project");
    const Value lines = member("rooms");
    auto loaded = projectFromJson(text.as<std::string>() ? *text.as<std::string>() : std::string(), rules);
    if (!loaded)
        return loaded.error();
    if (!lines.as<Array>() || lines.as<Array>()->size() != loaded->project.rooms.size())
        return Error{.place = "rooms", .cause = "expected a line for each of the project's rooms"};

    LostProject lost{.project = loaded->project, .hasUnsavedSharedParts = member("shared_is_unsaved") == Value(true)};
    for (int index = 0; index < lost.project.size(); ++index) {
        const Value& line = (*lines.as<Array>())[index];
        lost.lines.push_back({textInOutline(line, 0), false, textInOutline(line, 2)});
        const QString file = QFileInfo(toQt(textInOutline(line, 1))).fileName();
        if (file.isEmpty())
            continue;
        if (const auto copy = loadLevel(toPath(QDir(folder).filePath(file)), {.rules = &rules})) {
            lost.project.rooms[index].edit().level = copy->level;
            lost.lines.back().isCopied = true;
        } else {
            lost.damage = copy.error();
        }
    }
    return lost;
}

ProjectOverFiles LostProject::over(const Project& onDisk) const
{
    ProjectOverFiles whole{project};
    if (!hasUnsavedSharedParts && !onDisk.rooms.empty())
        whole.project.shared = onDisk.shared;
    for (int index = 0; index < project.size(); ++index) {
        const Line& line = lines[index];
        const auto found = onDisk.findRoom(line.savedName);
        const Room stored = found ? onDisk[*found] : Room();
        Room& room = whole.project.rooms[index].edit();
        room.file = stored.file;
        room.part = stored.part;
        whole.namesOnDisk.push_back(stored.name);
        if (!line.isCopied) {
            room.level = stored.level;
            room.failure = found ? stored.failure
                                 : Error{.place = room.name, .cause = "the project's files no longer have this room"};
        } else if (found && digestOfRoomLevel(stored.level) != line.savedDigest) {
            whole.clashes.push_back(room.name);
        }
    }
    return whole;
}

} // namespace tilestep
