#include "document/project/project_files.h"
#include "formats/references.h"
#include "readers.h"

#include <tilestep/io/project_json.h>

#include <QTemporaryDir>

#include <cstdio>

namespace tilestep::test {
namespace {

template <typename T>
void abortOnError(const Result<T>& result, const char* step)
{
    if (result)
        return;
    std::ignore = std::fprintf(stderr, "%s failed: %s\n", step, result.error().message().c_str());
    std::abort();
}

/// Reads `bytes` as a project beside some rooms, with what follows a zero byte as its side file. Then it edits that,
/// and saves it in another folder, so that no file which the input names is written.
void exerciseProjectFile(const QString& name, const std::string& bytes)
{
    constexpr int kMostCells = 10'000;
    static const QTemporaryDir folder;
    const auto put = [](const QString& file, const std::string& content) {
        QFile written(folder.filePath(file));
        if (written.open(QIODevice::WriteOnly))
            written.write(QByteArray::fromStdString(content));
    };
    put("cave.json", R"({"grid": [[0, 0], [1, 2]], "entities": [{"name": "c", "type": "coin", "box": [0, 0, 8, 8]}]})");
    for (const char* map : {"m_0_0.tmx", "m_1_0.tmx"})
        put(map, R"(<map width="2" height="1" tilewidth="8" tileheight="8"><layer name="Walls" width="2" height="1">)"
                 R"(<data encoding="csv">0,1</data></layer></map>)");
    const std::size_t end = std::min(bytes.find('\0'), bytes.size());
    put(name, bytes.substr(0, end));
    put(name + ".tilestep.json", end < bytes.size() ? bytes.substr(end + 1) : "{}");

    const auto opened = readProjectFile(folder.filePath(name));
    const auto isLarge = [](const Shared<Room>& room) {
        return room->level.map.cols() * room->level.map.rows() > kMostCells;
    };
    if (!opened || std::ranges::any_of(opened->project.rooms, isLarge))
        return;
    Project project = opened->project;
    project.tests.replays.clear();
    Room& room = project.rooms.front().edit();
    room.name += " renamed";
    room.at = Vec2{-64, 8};
    room.level.map.set({}, 1);
    if (!room.failure)
        project.rooms.emplace_back(Room{.name = room.name + " again", .level = room.level});
    if (project.findRoom(project[0].name) != 0 || project.findRoom(project.rooms.back()->name) != project.size() - 1)
        return;
    const QTemporaryDir elsewhere;
    if (opened->link.save(project, elsewhere.filePath(name)))
        abortOnError(readProjectFile(elsewhere.filePath(name)), "Opening the saved project");
}

} // namespace

void fuzzProject(const std::string& bytes)
{
    if (const auto loaded = projectFromJson(bytes))
        abortOnError(projectFromJson(projectToJson(loaded->project)), "Reading the project's text again");
    exerciseProjectFile("in.tilestep", bytes);
}

void fuzzWorld(const std::string& bytes)
{
    exerciseProjectFile("in.world", bytes);
}

void fuzzLdtkWorld(const std::string& bytes)
{
    exerciseProjectFile("in.ldtk", bytes);
}

} // namespace tilestep::test
