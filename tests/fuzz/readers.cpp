#include "readers.h"

#include "formats/aseprite/aseprite.h"
#include "formats/grids/bare_grid.h"
#include "formats/level_file.h"
#include "formats/tiled/tiled_writer.h"

#include <tilestep/io/json.h>
#include <tilestep/io/query.h>
#include <tilestep/io/replay_json.h>

#include <QTemporaryDir>

#include <cstdio>

namespace tilestep::test {
namespace {

/// Large levels are slow and reach no further code.
constexpr int kMostFuzzedCells = 10'000;

template <typename T>
void mustSucceed(const Result<T>& result, const char* step)
{
    if (result)
        return;
    std::ignore = std::fprintf(stderr, "%s failed: %s\n", step, result.error().message().c_str());
    std::abort();
}

/// In an empty folder, so that the files that an input names are not found by chance.
QString scratchPath(const char* name)
{
    static const QTemporaryDir folder;
    // Image decoders complain of every damaged file.
    qInstallMessageHandler([](QtMsgType, const QMessageLogContext&, const QString&) {});
    return folder.filePath(name);
}

template <typename Loaded>
void exercise(const Result<Loaded>& loaded)
{
    constexpr int kLargestTile = 64;
    if (!loaded || loaded->level.map.cols() * loaded->level.map.rows() > kMostFuzzedCells)
        return;
    const Level& level = loaded->level;
    const std::string saved = levelToJson(level);
    mustSucceed(levelFromJson(saved), "Opening the saved level");

    const auto simulation = Simulation::create(level);
    mustSucceed(simulation, "Starting the level");
    State state = simulation->start();
    for (int frame = 0; frame < 2; ++frame)
        simulation->step(state, Input::holding({Action::Right, Action::Jump}));

    // Exporting costs many times more than reading, so only some levels are exported.
    if (saved.size() % 8 != 0 || std::max(level.map.tileWidth(), level.map.tileHeight()) > kLargestTile)
        return;
    OutputFiles files(scratchPath("out.tmx"), {});
    if (const auto project = ldtkFormat().write(level, files))
        mustSucceed(parseJson(project->bytes), "Parsing the exported project");
    std::ignore = shapesFormat().write(level, files);
    if (auto map = toTiledExport(level, files)) {
        std::ignore = tmxText(map->root, map->lost);
        mustSucceed(parseJson(tmjText(map->root)), "Parsing the exported map");
    }
}

void importAs(const char* name, const std::string& bytes)
{
    ReadOptions options;
    options.offersHero = true;
    exercise(readLevelBytes(bytes, scratchPath(name), options));
}

/// Whatever the bytes look like. What follows a zero byte is written as `companion`, if that is given.
void importWith(const Format& format, const char* name, const std::string& bytes, const char* companion = nullptr)
{
    const std::size_t end = companion ? std::min(bytes.find('\0'), bytes.size()) : bytes.size();
    if (companion) {
        QFile file(scratchPath(companion));
        if (file.open(QIODevice::WriteOnly))
            file.write(QByteArray::fromStdString(bytes.substr(std::min(end + 1, bytes.size()))));
    }
    ReadOptions options;
    options.offersHero = true;
    exercise(format.read(bytes.substr(0, end), scratchPath(name), options));
}

/// Paints a cell, moves an entity and writes the project back.
void editLdtk(const std::string& bytes)
{
    SourceFile source{scratchPath("in.ldtk"), bytes};
    source.options.marksSources = true;
    auto opened = ldtkFormat().read(bytes, source.path, source.options);
    if (!opened || opened->level.map.cols() * opened->level.map.rows() > kMostFuzzedCells)
        return;
    source.opened = *std::move(opened);
    Level level = source.opened.level;
    level.map.set({}, level.map.at({}) == 0 ? 1 : 0);
    if (level.entities.size() > 0)
        level.entities.edit(0).box.x += 1;
    OutputFiles files(scratchPath("elsewhere/out.ldtk"), {});
    if (const auto written = ldtkFormat().writeBack(level, source, files))
        mustSucceed(parseJson(written->bytes), "Parsing the project that was written back");
}

} // namespace

void fuzzLevel(const std::string& bytes)
{
    exercise(levelFromJson(bytes));
}

void fuzzReplay(const std::string& bytes)
{
    if (const auto replay = replayFromJson(bytes))
        mustSucceed(replayFromJson(replayToJson(*replay)), "Opening the saved replay");
}

void fuzzQuery(const std::string& bytes)
{
    QueryServer server;
    TextLines lines(bytes);
    while (const auto line = lines.next())
        mustSucceed(parseJson(server.answer(std::string(*line))), "Parsing the answer");
}

void fuzzTmx(const std::string& bytes)
{
    importAs("in.tmx", bytes);
}

void fuzzTmj(const std::string& bytes)
{
    importAs("in.tmj", bytes);
}

void fuzzLdtk(const std::string& bytes)
{
    importAs("in.ldtk", bytes);
    editLdtk(bytes);
}

void fuzzSimple(const std::string& bytes)
{
    importWith(ldtkSimpleFormat(), "data.json", bytes, "Walls.csv");
}

void fuzzOgmo(const std::string& bytes)
{
    importWith(ogmoFormat(), "in.json", bytes, "in.ogmo");
}

void fuzzFusion(const std::string& bytes)
{
    importWith(spriteFusionFormat(), "map.json", bytes);
}

void fuzzPico8(const std::string& bytes)
{
    importWith(pico8Format(), "in.p8", bytes);
}

void fuzzAseprite(const std::string& bytes)
{
    std::ignore = decodeAseprite(bytes, static_cast<int>(bytes.size() % 2));
}

void fuzzTable(const std::string& bytes)
{
    std::ignore = looksLikeTable(bytes);
    exercise(readTable(bytes));
}

void fuzzText(const std::string& bytes)
{
    exercise(readTextMap(bytes));
}

void fuzzImage(const std::string& bytes)
{
    exercise(readImageGrid(bytes));
}

} // namespace tilestep::test
