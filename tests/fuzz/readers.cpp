#include "readers.h"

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
    // Large levels are slow and reach no further code.
    constexpr int kMostCells = 10'000;
    constexpr int kLargestTile = 64;
    if (!loaded || loaded->level.map.cols() * loaded->level.map.rows() > kMostCells)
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
