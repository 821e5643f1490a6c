#include "files.h"
#include "json.h"
#include "level_value.h"
#include "project_paths.h"
#include "project_value.h"
#include "type_json.h"

#include <tilestep/geometry/text.h>

namespace tilestep {
namespace {

constexpr std::array<std::string_view, 3> kSharedMapKeys{"solid_tiles", "tiles", "tilesets"};
constexpr std::int64_t kUsualHuntFrames = 100'000;

std::int64_t readLargeCount(const Field& field)
{
    constexpr double kLargestExact = 9e15;
    const double number = field.number(0, kLargestExact);
    if (number != std::floor(number))
        field.expected("a whole number");
    return static_cast<std::int64_t>(number);
}

ProjectTests readProjectTests(const Field& field)
{
    Members members(field);
    ProjectTests tests;
    if (const auto replays = members.find("replays"))
        tests.replays = replays->texts();
    if (const auto reach = members.find("reach"))
        tests.reach = reach->texts();
    members.read("softlocks", tests.softlocks);
    Object restOfHunt;
    if (const auto hunt = members.find("hunt")) {
        Members parts(*hunt);
        const auto frames = parts.find("frames");
        tests.huntFrames = frames ? readLargeCount(*frames) : kUsualHuntFrames;
        if (const auto seed = parts.find("seed"))
            tests.huntSeed = readLargeCount(*seed);
        restOfHunt = parts.rest();
    }
    tests.unknown = members.rest();
    if (!restOfHunt.empty())
        tests.unknown.set("hunt", std::move(restOfHunt));
    return tests;
}

Object writeProjectTests(const ProjectTests& tests)
{
    Object object;
    if (!tests.replays.empty())
        object.append("replays", Value::arrayOf(tests.replays));
    if (!tests.reach.empty())
        object.append("reach", Value::arrayOf(tests.reach));
    if (tests.softlocks)
        object.append("softlocks", true);
    Object hunt{{"frames", tests.huntFrames}};
    if (tests.huntSeed != ProjectTests().huntSeed)
        hunt.append("seed", tests.huntSeed);
    if (const Value* rest = tests.unknown.find("hunt"); rest && rest->as<Object>())
        hunt = merged(hunt, *rest->as<Object>());
    if (hunt != Object{{"frames", 0}})
        object.append("hunt", std::move(hunt));
    return merged(object, tests.unknown);
}

/// They are read as those of a level with no cells.
SharedParts readSharedParts(Members& members, const Rules& rules, const std::string& path, Misspellings& misspellings)
{
    Object keys{{"grid", Grid(1, 1)}};
    for (const std::string_view key : kSharedMapKeys) {
        if (const auto field = members.find(key))
            keys.set(key, field->value());
    }
    const Level level = orThrow(levelFromValue(keys, path, {.rules = &rules}, &misspellings));
    SharedParts shared{level.map.tiles(), level.map.solidIds(), *level.tilesets};
    auto sheet = shared.tilesets.begin();
    for (const Field& element : kCompact ? std::vector<Field>() : members.elements("tilesets")) {
        sheet->tileWidth = Members(element).find("tile_width") ? sheet->tileWidth : 0;
        sheet->tileHeight = Members(element).find("tile_height") ? sheet->tileHeight : 0;
        ++sheet;
    }
    if (const auto types = members.find("types"))
        shared.types = readTypes(*types, rules);
    return shared;
}

Object writeSharedParts(const SharedParts& shared)
{
    const Level level{.map = TileMap(Grid(1, 1), 1, 1, shared.solidIds, shared.tiles), .tilesets = shared.tilesets};
    const Value asLevel = parseJson(levelToJson(level), kLevelGrids)->root;
    Object object;
    for (const std::string_view key : kSharedMapKeys) {
        if (const Value* value = asLevel.as<Object>()->find(key); value && *value != Value(Array()))
            object.set(key, *value);
    }
    if (const Value* listed = object.find("tilesets")) {
        Array sheets = *listed->as<Array>();
        for (Value& sheet : sheets) {
            Object keys = *sheet.as<Object>();
            for (const char* key : {"tile_width", "tile_height"}) {
                if (*keys.find(key) == Value(0))
                    keys.erase(key);
            }
            sheet = std::move(keys);
        }
        object.set("tilesets", std::move(sheets));
    }
    if (!shared.types.empty())
        object.append("types", writeTypes(shared.types));
    return object;
}

Room readRoomEntry(const Field& field)
{
    Members members(field);
    Room room{.file = members.require("file").text()};
    if (room.file.empty() || room.file.find('\0') != std::string::npos)
        members.require("file").expected("the path of a level");
    members.read("level", room.part);
    const std::string leaf = room.file.substr(room.file.find_last_of("/\\") + 1);
    room.name = room.part.empty() ? leaf.substr(0, leaf.rfind('.')) : room.part;
    members.read("name", room.name);
    if (room.name.empty())
        field.refuse("a level needs a name");
    readRoomPlace(members, room);
    room.unknown = members.rest();
    return room;
}

Value writeRoomEntry(const Shared<Room>& room)
{
    Object object{{"name", room->name}, {"file", room->file}};
    if (!room->part.empty())
        object.append("level", room->part);
    if (room->at)
        object.append("at", *room->at);
    if (room->layer != 0)
        object.append("layer", room->layer);
    return merged(object, room->unknown);
}

Project readProjectKeys(const Value& root, const Rules& rules, Misspellings& misspellings)
{
    const Field field(root, "", &misspellings);
    Members members(field);
    members.checkVersion(kProjectFormatVersion);
    if (field.object().find("grid") && !field.object().find("levels"))
        field.refuse("this is a level, not a project: give it a name that ends in .json");

    Project project;
    const Field levels = members.require("levels");
    std::set<std::string_view> names;
    for (const Field& element : levels.elements(kMostRooms)) {
        const Room& room = *project.rooms.emplace_back(readRoomEntry(element));
        if (!names.insert(room.name).second)
            element.child(element.value(), "name").refuse(concat("another level is already named \"", room.name, "\""));
    }
    if (project.rooms.empty())
        levels.expected("at least one level");
    if (const auto start = members.find("start")) {
        const auto room = project.findRoom(start->text());
        if (!room) {
            const std::vector<std::string_view> known(names.begin(), names.end());
            start->refuse(
                concat("no level is named \"", start->text(), "\"", didYouMean(meantKey({}, start->text(), known))));
        }
        project.start = *room;
    }
    readProjectSettings(members, project, rules, "", misspellings);
    project.unknown = members.rest();
    return project;
}

/// The shared parts of the project in `folder`, with their images named as the level in `file` would.
SharedParts sharedPartsSeenFrom(SharedParts shared, const std::filesystem::path& folder, const std::string& file)
{
    const auto rebase = [&](std::string& image) { image = pathSeenFrom(image, folder, file); };
    for (Tileset& sheet : shared.tilesets) {
        rebase(sheet.image);
        for (auto& [index, tile] : sheet.tiles)
            rebase(tile.image);
    }
    for (auto& [name, type] : shared.types) {
        if (type.entity.sprite)
            rebase(type.entity.sprite->image);
    }
    return shared;
}

} // namespace

void readRoomPlace(Members& members, Room& room)
{
    constexpr int kFurthestLayer = 100'000'000;
    if (const auto at = members.find("at"))
        room.at = at->point();
    members.read("layer", room.layer, -kFurthestLayer, kFurthestLayer);
}

void readProjectSettings(Members& members, Project& project, const Rules& rules, const std::string& path,
                         Misspellings& misspellings)
{
    project.shared = readSharedParts(members, rules, path, misspellings);
    if (const auto tests = members.find("tests"); tests && !kCompact)
        project.tests = readProjectTests(*tests);
}

Object projectSettingsOf(const Project& project)
{
    Object object = writeSharedParts(*project.shared);
    if (Object tests = writeProjectTests(project.tests); !tests.empty())
        object.append("tests", std::move(tests));
    return merged(object, project.unknown);
}

std::string failureWarning(const Room& room)
{
    return concat("The room \"", room.name, "\" is left empty. ", room.failure->message(), ".");
}

void readRooms(LoadedProject& loaded, const std::filesystem::path& folder, const Rules& rules, const LevelReader& read)
{
    for (Shared<Room>& entry : loaded.project.rooms) {
        Room& room = entry.edit();
        const SharedParts shared = sharedPartsSeenFrom(*loaded.project.shared, folder, room.file);
        auto level = read(room.file, {.rules = &rules, .types = shared.types});
        if (!level) {
            room.failure = level.error();
            loaded.warnings.push_back(failureWarning(room));
            continue;
        }
        room.level = std::move(level->level);
        addSharedTiles(room.level, shared);
        for (const std::string& warning : level->warnings)
            loaded.warnings.push_back(concat("In \"", room.name, "\": ", warning));
    }
}

Result<LoadedProject> projectFromJson(std::string text, const Rules& rules)
{
    return guarded([&] {
        const ParsedJson parsed = orThrow(parseJson(std::move(text)));
        Misspellings misspellings;
        LoadedProject loaded{readProjectKeys(parsed.root, rules, misspellings)};
        loaded.warnings = misspellings.warnings();
        if (parsed.hadComments)
            loaded.warnings.emplace_back("The file has comments, which a save that changes it drops.");
        return loaded;
    });
}

Result<LoadedProject> loadProject(const std::filesystem::path& path, const Rules& rules)
{
    auto text = readFile(path, opensAsJsonOrXml);
    auto loaded = text ? projectFromJson(std::move(*text), rules) : text.error();
    if (!loaded)
        return inFile(path, loaded.error());

    std::error_code ignored;
    const std::filesystem::path folder = std::filesystem::absolute(path, ignored).parent_path();
    readRooms(*loaded, folder, rules, [&](const std::string& file, const LoadOptions& options) {
        return loadLevel(path.parent_path() / pathOfUtf8(file), options);
    });
    return loaded;
}

std::string projectToJson(const Project& project)
{
    Object object{{"format_version", kProjectFormatVersion}};
    if (project.start < project.size())
        object.append("start", project[project.start].name);
    object.append("levels", valuesOf(project.rooms, writeRoomEntry));
    return toJsonDocument(merged(object, projectSettingsOf(project)));
}

} // namespace tilestep
