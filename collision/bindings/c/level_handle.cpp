#include "level_handle.h"

#include "calls.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/files.h>
#include <tilestep/io/json.h>
#include <tilestep/io/project_value.h>
#include <tilestep/sim/room_margin.h>

TilestepLevel::TilestepLevel(std::shared_ptr<const tilestep::c::LoadedRooms> rooms, int index)
    : loaded(std::move(rooms)), room(&loaded->project[index]),
      shapedMap(mapWithNeighbours(loaded->project, index, {}, true).value_or(room->level.map)),
      plainMap(mapWithNeighbours(loaded->project, index, {}, false).value_or(room->level.map))
{
}

namespace tilestep::c {
namespace {

/// The text of a file, by its name.
using TextSource = std::function<std::string(const std::string&)>;

bool namesProject(std::string_view name)
{
    return name.ends_with(".tilestep");
}

template <typename T>
T parsedOrFail(const std::string& name, Result<T> result)
{
    if (!result)
        failCall(TILESTEP_BAD_LEVEL, Error{name, result.error().place, result.error().cause}.message());
    return *std::move(result);
}

TilestepLevel levelAlone(const std::string& name, std::string text)
{
    LoadedLevel level = parsedOrFail(name, levelFromJson(std::move(text)));
    LoadedRooms loaded{.warnings = std::move(level.warnings)};
    loaded.project.rooms.emplace_back(Room{.level = std::move(level.level)});
    return {std::make_shared<const LoadedRooms>(std::move(loaded)), 0};
}

/// Unlike the editor, a game has no use for a project with a room missing.
TilestepLevel startRoom(const std::string& name, std::string text, const TextSource& textOfRoom)
{
    LoadedProject loaded = parsedOrFail(name, projectFromJson(std::move(text)));
    readRooms(loaded, ".", Rules::builtIn(), [&](const std::string& file, const LoadOptions& options) {
        return parsedOrFail(file, levelFromJson(textOfRoom(file), options));
    });
    const int start = loaded.project.start;
    return {
        std::make_shared<const LoadedRooms>(LoadedRooms{std::move(loaded.project), true, std::move(loaded.warnings)}),
        start};
}

std::string textOnDisk(const std::filesystem::path& path)
{
    auto text = readFile(path, opensAsJsonOrXml);
    if (text)
        return std::move(*text);
    std::error_code ignored;
    const bool isMissing = std::filesystem::status(path, ignored).type() == std::filesystem::file_type::not_found;
    const TilestepStatus unreadable = isMissing ? TILESTEP_MISSING_FILE : TILESTEP_FILE_ERROR;
    failCall(text.error().place.empty() ? unreadable : TilestepStatus{TILESTEP_BAD_LEVEL}, text.error().message());
}

std::string nameOfGiven(const TilestepFile& file)
{
    return std::string(requiredText(file.name, "a file's name"));
}

std::string textOfGiven(const TilestepFile& file)
{
    if (file.size > limits::kFileBytes)
        failCall(TILESTEP_BAD_LEVEL, concat(nameOfGiven(file), ": it is past the limit of 1 GiB"));
    return {&required(file.text, "a file's text"), file.size};
}

} // namespace
} // namespace tilestep::c

TilestepStatus tilestep_level_load(const char* path, TilestepLevel** level)
{
    using namespace tilestep::c;
    return createHandle(level, [&] {
        const std::filesystem::path file = checkedPath(path);
        if (!namesProject(path))
            return levelAlone(path, textOnDisk(file));
        return startRoom(path, textOnDisk(file), [&](const std::string& room) {
            return textOnDisk(file.parent_path() / checkedPath(room.c_str()));
        });
    });
}

TilestepStatus tilestep_level_parse(const TilestepFile* files, size_t count, TilestepLevel** level)
{
    using namespace tilestep::c;
    return createHandle(level, [&] {
        const std::span given(&required(files, "files"), count);
        if (given.empty())
            failCall(TILESTEP_BAD_ARGUMENT, "count: expected at least one file");
        const std::string name = nameOfGiven(given.front());
        if (!namesProject(name))
            return levelAlone(name, textOfGiven(given.front()));
        return startRoom(name, textOfGiven(given.front()), [&](const std::string& room) {
            const auto found = std::ranges::find(given, room, nameOfGiven);
            if (found == given.end())
                failCall(TILESTEP_MISSING_FILE, tilestep::concat(name, ": the text of ", room, " was not given"));
            return textOfGiven(*found);
        });
    });
}

TilestepStatus tilestep_level_files(const TilestepFile* file, const char** text)
{
    using namespace tilestep;
    return c::returnText(text, [&] {
        const std::string name = c::nameOfGiven(c::required(file, "file"));
        if (!c::namesProject(name))
            return toJsonLine(Array());
        const LoadedProject loaded = c::parsedOrFail(name, projectFromJson(c::textOfGiven(*file)));
        return toJsonLine(valuesOf(loaded.project.rooms, [](const Shared<Room>& room) { return room->file; }));
    });
}

TilestepStatus tilestep_level_room(const TilestepLevel* level, const char* name, TilestepLevel** room)
{
    using namespace tilestep::c;
    return createHandle(room, [&] {
        const auto& loaded = required(level, "level").loaded;
        const auto index = loaded->project.findRoom(requiredText(name, "name"));
        if (!index || !loaded->isProject)
            failCall(TILESTEP_NOT_FOUND, tilestep::concat("no room is named \"", name, "\""));
        return TilestepLevel(loaded, *index);
    });
}

void tilestep_level_free(TilestepLevel* level)
{
    delete level;
}

TilestepStatus tilestep_level_info(const TilestepLevel* level, TilestepLevelInfo* info)
{
    using namespace tilestep::c;
    return statusOf([&] {
        const tilestep::Room& room = *required(level, "level").room;
        const tilestep::TileMap& map = room.level.map;
        required(info, "info") = {map.cols(), map.rows(), map.tileWidth(), map.tileHeight(), room.name.c_str()};
    });
}

TilestepStatus tilestep_level_tile(const TilestepLevel* level, const TilestepVec* point, TilestepTile* tile)
{
    using namespace tilestep::c;
    return statusOf([&] {
        const tilestep::TileMap& map = required(level, "level").room->level.map;
        const tilestep::Cell cell = map.cellAt(checkedVec(required(point, "point"), "point"));
        required(tile, "tile") = {cell.col, cell.row, map.at(cell), map.isSolid(cell) ? 1 : 0};
    });
}

TilestepStatus tilestep_level_json(const TilestepLevel* level, const char** text)
{
    using namespace tilestep::c;
    return returnText(text, [&] { return levelToJson(required(level, "level").room->level); });
}

TilestepStatus tilestep_level_summary(const TilestepLevel* level, const char** text)
{
    using namespace tilestep;
    return c::returnText(text, [&] {
        const c::LoadedRooms& loaded = *c::required(level, "level").loaded;
        const auto describe = [](const Shared<Room>& room) {
            Object object{{"name", room->name}, {"file", room->file}};
            if (room->at)
                object.append("at", *room->at);
            return object;
        };
        return toJsonLine(Object{{"rooms", loaded.isProject ? valuesOf(loaded.project.rooms, describe) : Array()},
                                 {"warnings", Value::arrayOf(loaded.warnings)}});
    });
}
