#include "arena.h"
#include "bench.h"
#include "program.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/files.h>
#include <tilestep/io/json.h>
#include <tilestep/io/level_json.h>

#include <fstream>

namespace tilestep::bench {
namespace {

namespace fs = std::filesystem;

struct Cost {
    double seconds = HUGE_VAL;
    double mebibytes = 0;
};

/// The time and peak memory of a whole process.
std::optional<Cost> costOf(std::vector<std::string> command, const fs::path& folder, int tries)
{
    const fs::path peak = folder / "peak.txt";
    command.insert(command.begin(), {"env", "QT_QPA_PLATFORM=offscreen", "XDG_RUNTIME_DIR=" + folder.string(),
                                     "XDG_CONFIG_HOME=" + folder.string(), "time", "-f", "%M", "-o", peak.string()});
    bool succeeded = true;
    const double time = bestMilliseconds([&] { succeeded = outputOf(command) && succeeded; }, tries);
    double kibibytes = 0;
    return succeeded && std::ifstream(peak) >> kibibytes ? std::optional(Cost{time / 1000, kibibytes / 1024})
                                                         : std::nullopt;
}

std::string cellsOf(const Grid& grid)
{
    std::string packed;
    for (const Cell cell : grid.range())
        packCell(packed, grid.at(cell));
    return packed;
}

/// A map in Tiled's JSON, with one layer and a tileset of one tile.
std::string tiledJsonOf(const Grid& grid)
{
    std::string cells;
    for (const Cell cell : grid.range())
        cells.append(cells.empty() ? "" : ", ").append(std::to_string(grid.at(cell)));
    const std::string size = concat(R"("width": )", grid.cols(), R"(, "height": )", grid.rows());
    return concat(R"({"type": "map", "orientation": "orthogonal", "tilewidth": 16, "tileheight": 16, )", size,
                  R"(, "tilesets": [{"firstgid": 1, "name": "wall", "tilewidth": 16, "tileheight": 16, )",
                  R"("tiles": [{"id": 0}]}], "layers": [{"type": "tilelayer", "name": "collision", "opacity": 1, )",
                  R"("visible": true, )", size, R"(, "data": [)", cells, "]}]}");
}

bool holdsCells(const fs::path& path, const Grid& grid)
{
    const std::array places{GridPlace{.path = "data", .isUnsigned = true, .isFlat = true}};
    const Result<ParsedJson> saved = parseJson(*readFile(path), places);
    const Value& layer = saved->root.as<Object>()->find("layers")->as<Array>()->front();
    return *layer.as<Object>()->find("data")->as<Object>()->find(kPackedCells) == Value(cellsOf(grid));
}

/// Each program loads the same cells from its own JSON and saves them again.
bool loadAndSave(int side, const fs::path& folder, double timeTarget, double memoryTarget, double sameFormatTarget)
{
    const Level level{.map = Arena(side, 0).map};
    const auto in = [&](const char* name) { return (folder / name).string(); };
    if (!saveLevel(in("in.json"), level) || !writeFile(in("in.tmj"), tiledJsonOf(level.map.grid())))
        return false;

    const auto ours = costOf({TILESTEP_PROGRAM, "convert", in("in.json"), in("out.json")}, folder, 3);
    const auto oursOnTheirs = costOf({TILESTEP_PROGRAM, "convert", in("in.tmj"), in("ours.tmj")}, folder, 3);
    const auto theirs =
        costOf({"tiled", "--export-map", "json", in("in.tmj"), in("out.tmj")}, folder, side > 1024 ? 1 : 3);
    if (!ours || !oursOnTheirs || !theirs)
        return false;
    report({concat("load and save ", side, " by ", side, " cells"), "s", ours->seconds, "Tiled", theirs->seconds,
            timeTarget});
    report({"the same, peak memory", "MiB", ours->mebibytes, "Tiled", theirs->mebibytes, memoryTarget});
    report(
        {"the same, both in Tiled's format", "s", oursOnTheirs->seconds, "Tiled", theirs->seconds, sameFormatTarget});
    return loadLevel(in("out.json"))->level == level && holdsCells(in("out.tmj"), level.map.grid())
           && holdsCells(in("ours.tmj"), level.map.grid());
}

bool files()
{
    const fs::path folder = fs::path(TILESTEP_PROGRAM).parent_path() / "bench-files";
    fs::create_directories(folder);
    fs::permissions(folder, fs::perms::owner_all);
    const bool right = loadAndSave(1024, folder, 5, 0, 10) && loadAndSave(4096, folder, 30, 8, 0);
    fs::remove_all(folder);
    return right;
}

const bool kFiles = add("files", files);

} // namespace
} // namespace tilestep::bench
