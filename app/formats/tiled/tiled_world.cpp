#include "tiled_world.h"

#include "formats/json_node.h"
#include "formats/level_file.h"
#include "formats/references.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/json.h>
#include <tilestep/io/project_json.h>

#include <QRegularExpression>

namespace tilestep {
namespace {

constexpr const char* kNewWorld = "{\n    \"maps\": [\n    ],\n    \"onlyShowAdjacentMaps\": false,\n"
                                  "    \"type\": \"world\"\n}\n";

Vec2 readWorldPair(Members& members, std::string_view x, std::string_view y, Vec2 pair = {})
{
    members.read(x, pair.x);
    members.read(y, pair.y);
    return pair;
}

Box worldArea(Vec2 corner, Vec2 size)
{
    return {corner.x, corner.y, size.x, size.y};
}

/// `names` are the files in `folder`.
std::vector<WorldMap> mapsOfPatterns(Members& world, const QDir& folder, const QStringList& names)
{
    constexpr std::size_t kMostPatterns = 100;
    std::vector<WorldMap> maps;
    for (const Field& element : world.elements("patterns", kMostPatterns)) {
        Members pattern(element);
        const Field text = pattern.require("regexp");
        const QRegularExpression expression(toQt(text.text()));
        if (!expression.isValid())
            text.refuse("not a regular expression: " + expression.errorString().toStdString());
        if (expression.captureCount() != 2)
            text.refuse(concat("expected 2 groups, for x and y, found ", expression.captureCount()));
        const Vec2 step = readWorldPair(pattern, "multiplierX", "multiplierY", {1, 1});
        const Vec2 offset = readWorldPair(pattern, "offsetX", "offsetY");
        const Vec2 size = readWorldPair(pattern, "mapWidth", "mapHeight", {std::abs(step.x), std::abs(step.y)});
        pattern.noteMisspellings();
        for (const QString& name : names) {
            const QRegularExpressionMatch match = expression.match(name);
            // A pattern need not be anchored, and then also fits the files that go with a map.
            if (!match.hasMatch() || name.endsWith(kSideFileEnding) || name.endsWith(".replay.json")
                || imageExtensions().contains(QFileInfo(name).suffix().toLower()))
                continue;
            const Vec2 place{match.captured(1).toInt() * step.x, match.captured(2).toInt() * step.y};
            maps.push_back({folder.filePath(name), worldArea(limits::clamped(place + offset), size)});
        }
    }
    return maps;
}

QStringList namesAfterChanges(const QDir& folder, const FileChanges& changes)
{
    QStringList names = folder.entryList(QDir::Files, QDir::Name);
    for (const auto& [path, content] : changes.contents()) {
        if (const QFileInfo file(path); file.path() == folder.path()) {
            names.removeOne(file.fileName());
            if (content)
                names << file.fileName();
        }
    }
    return names;
}

void placeWorldEntry(JsonNode& entry, const Box& area)
{
    for (const auto& [key, value] : {std::pair("x", area.x), {"y", area.y}, {"width", area.w}, {"height", area.h}}) {
        if (entry.numberOf(key) != value)
            entry.set(key, value);
    }
}

} // namespace

Result<TiledWorld> readTiledWorld(std::string bytes, const QString& path)
{
    return guarded([&] {
        const Value root = orThrow(parseJson(std::move(bytes))).root;
        Misspellings misspellings;
        const Field field(root, "", &misspellings);
        Members members(field);
        std::vector<WorldMap> maps;
        for (const Field& element : members.elements("maps", kMostRooms)) {
            Members entry(element);
            const Field name = entry.require("fileName");
            if (name.text().empty() || name.text().find('\0') != std::string::npos)
                name.expected("the path of a map");
            maps.push_back({referencedPath(path, name.text()),
                            worldArea(readWorldPair(entry, "x", "y"), readWorldPair(entry, "width", "height"))});
            entry.noteMisspellings();
        }
        const std::size_t listed = maps.size();
        const QDir folder = QFileInfo(absolutePath(path)).dir();
        if (members.find("patterns"))
            std::ranges::move(mapsOfPatterns(members, folder, namesAfterChanges(folder, {})), std::back_inserter(maps));
        members.noteMisspellings();

        TiledWorld world{.warnings = misspellings.warnings()};
        std::set<QString> seen;
        for (std::size_t index = 0; index < maps.size(); ++index) {
            if (seen.insert(maps[index].file).second)
                world.maps.push_back(maps[index]);
            else if (index < listed)
                world.warnings.push_back(concat(QFileInfo(maps[index].file).fileName().toStdString(),
                                                " is listed again, and only its first place is used."));
        }
        if (world.maps.empty())
            field.refuse(members.find("patterns") ? "no file in its folder fits its patterns, and it lists no maps"
                                                  : "the world has no maps");
        if (world.maps.size() > kMostRooms)
            field.refuse(concat(world.maps.size(), " maps are past the limit of ", kMostRooms));
        return world;
    });
}

Result<Written> writeTiledWorld(const std::string& bytes, const QString& from, const QString& to,
                                const std::vector<WorldMapChange>& maps, const FileChanges& others)
{
    return guarded([&] {
        JsonFile file(bytes.empty() ? kNewWorld : bytes);
        JsonNode& root = file.root();
        Written written;
        std::map<QString, const WorldMap*> byEarlierFile;
        std::map<QString, Box> unlisted;
        for (const WorldMapChange& map : maps) {
            byEarlierFile[map.was] = &map.is;
            unlisted[map.is.file] = map.is.area;
        }

        std::set<QString> seen;
        const auto follow = [&](JsonNode& entry) {
            const std::string reference = entry.textOf("fileName");
            const QString was = referencedPath(from, reference);
            if (!byEarlierFile.contains(was))
                return false;
            const WorldMap& map = *byEarlierFile.at(was);
            if (referencedPath(to, reference) != map.file)
                entry.set("fileName", referenceTo(map.file, to).toStdString());
            if (seen.insert(was).second)
                placeWorldEntry(entry, map.area);
            unlisted.erase(map.file);
            return true;
        };
        if (JsonNode* list = root.find("maps"))
            list->parts().remove_if([&](JsonNode& entry) { return !follow(entry); });

        const Value value = root.value();
        Members members{Field(value)};
        const QDir folder = QFileInfo(absolutePath(to)).dir();
        const std::vector<WorldMap> found = mapsOfPatterns(members, folder, namesAfterChanges(folder, others));
        std::set<QString> all;
        for (const WorldMapChange& map : maps)
            all.insert(map.is.file);
        const auto isTrue = [&](const WorldMap& map) {
            return unlisted.contains(map.file) ? unlisted.at(map.file).position() == map.area.position()
                                               : all.contains(map.file);
        };
        if (std::ranges::all_of(found, isTrue)) {
            for (const WorldMap& map : found)
                unlisted.erase(map.file);
        } else {
            root.parts().remove_if([](const JsonNode& part) { return part.key() == "patterns"; });
            written.warnings.emplace_back("The world's patterns no longer place every map, so it now lists the maps.");
        }

        for (const WorldMapChange& map : maps) {
            if (unlisted.erase(map.is.file) == 0)
                continue;
            JsonNode& list = root.find("maps") ? *root.find("maps") : root.set("maps", Array());
            const bool isFirst = list.parts().empty();
            const Box& area = map.is.area;
            list.append(Object{{"fileName", referenceTo(map.is.file, to).toStdString()},
                               {"height", area.h},
                               {"width", area.w},
                               {"x", area.x},
                               {"y", area.y}});
            if (isFirst)
                list.indentParts("\n        ");
        }
        written.bytes = file.bytes();
        return written;
    });
}

} // namespace tilestep
