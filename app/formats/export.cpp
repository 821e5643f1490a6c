#include "export.h"

#include "export_shapes.h"
#include "level_file.h"
#include "tiled_writer.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/cell_text.h>
#include <tilestep/io/files.h>

namespace tilestep {
namespace {

/// A file's content, and sentences about what it lacks.
struct Exported {
    std::string bytes;
    std::vector<std::string> warnings;
};

std::vector<std::string> leavesOut(std::string_view format, const std::vector<std::string>& lost)
{
    if (lost.empty())
        return {};
    return {concat(format, " leaves out ", commaList(lost), ".")};
}

Exported exportCsv(const Level& level)
{
    std::vector<std::string> lost{"the tile size", "which ids are solid"};
    std::ranges::copy(lostInPlainJson(level), std::back_inserter(lost));
    const Grid& grid = level.map.grid();
    Exported exported;
    bool hasEmptyRow = false;
    for (int row = 0; row < grid.rows(); ++row) {
        exported.bytes += textOfRow(grid, row) + '\n';
        hasEmptyRow = hasEmptyRow || grid.rowLength(row) == 0;
    }
    exported.warnings = leavesOut("A CSV file", lost);
    if (hasEmptyRow)
        exported.warnings.emplace_back("A row of no cells becomes a blank line, which readers of CSV skip.");
    if (std::ranges::binary_search(grid.distinctValues(), -1))
        exported.warnings.emplace_back("The grid holds -1, so Tilestep would read this file with every id one higher.");
    return exported;
}

Result<Exported> exportedText(const Level& level, ExportFormat format, OutputFiles& files)
{
    if (format == ExportFormat::Plain)
        return Exported{levelToPlainJson(level), leavesOut("A plain map", lostInPlainJson(level))};
    if (format == ExportFormat::Csv)
        return exportCsv(level);
    if (format == ExportFormat::Shapes) {
        auto text = levelToShapesJson(level);
        if (!text)
            return text.error();
        return Exported{*std::move(text), leavesOut("A file of collision shapes", lostInShapesJson(level))};
    }
    auto map = toTiledExport(level, files);
    if (!map)
        return map.error();
    std::string text = format == ExportFormat::Tmx ? tmxText(map->root, map->lost) : tmjText(map->root);
    return Exported{std::move(text), leavesOut("A Tiled map", {map->lost.begin(), map->lost.end()})};
}

} // namespace

std::optional<ExportFormat> exportFormatOf(const QString& path)
{
    for (const auto& [extension, format] :
         {std::pair{".json", ExportFormat::Full}, std::pair{".tmx", ExportFormat::Tmx},
          std::pair{".tmj", ExportFormat::Tmj}, std::pair{".csv", ExportFormat::Csv}}) {
        if (path.endsWith(extension, Qt::CaseInsensitive))
            return format;
    }
    return std::nullopt;
}

Result<std::vector<std::string>> exportLevel(const QString& path, const Level& level, ExportFormat format,
                                             InputFiles inputs)
{
    if (format == ExportFormat::Full) {
        const auto written = writeLevelFile(path, level, std::move(inputs));
        return written ? Result(std::vector<std::string>()) : written.error();
    }
    inputs.addNamedBy(level);
    OutputFiles files(path, std::move(inputs));
    const auto exported = exportedText(level, format, files);
    if (!exported)
        return inFile(toPath(path), exported.error());
    const auto written = files.commit(exported->bytes);
    return written ? Result(exported->warnings) : written.error();
}

} // namespace tilestep
