// The formats that hold only cells.

#include "bare_grid.h"
#include "formats/format.h"
#include "formats/import/art_scale.h"
#include "formats/import/hero.h"
#include "formats/import/source_list.h"

#include <tilestep/io/cell_text.h>
#include <tilestep/io/json_text.h>

#include <QBuffer>
#include <QImageReader>

namespace tilestep {
namespace {

using GridReader = Result<BareGrid> (*)(const std::string&);

auto levelReader(GridReader read, const char* format)
{
    return [=](const std::string& bytes, const QString& /*path*/, const ReadOptions& options) {
        return levelFromGrid(read(bytes), format, options);
    };
}

/// What is wrong with the first lines of a text is wrong with the whole.
OpeningCheck firstLinesCheck(GridReader read)
{
    return [read](const std::string& opening) {
        const auto text = toUtf8(opening);
        const auto grid = text ? read(text->substr(0, text->find_last_of("\r\n"))) : text.error();
        return grid ? Result<>() : grid.error();
    };
}

bool startsAsImage(const std::string& bytes)
{
    QByteArray data = QByteArray::fromRawData(bytes.data(), static_cast<qsizetype>(bytes.size()));
    QBuffer buffer(&data);
    // A map in text may happen to begin with an image's magic letters, but it has no control characters.
    const auto isControl = [](char letter) { return letter >= 0 && letter < '\t'; };
    return (bytes.starts_with("\x89PNG") || std::ranges::any_of(std::string_view(bytes).substr(0, 64), isControl))
           && buffer.open(QIODevice::ReadOnly) && !QImageReader::imageFormat(&buffer).isEmpty();
}

Likeness likenessToTable(const FileSample& file)
{
    if (file.extension == "csv" || file.extension == "tsv")
        return Likeness::Likely;
    // Under a JSON name, what could be broken JSON is best reported as that.
    const bool couldBeJson =
        QStringList{"json", "tmj", "ldtk", "ldtkl"}.contains(file.extension)
        && (firstLetters(file.bytes).starts_with('[') || file.bytes.find(',') == std::string::npos);
    return !file.jsonKeys && !couldBeJson && looksLikeTable(file.bytes) ? Likeness::Likely : Likeness::None;
}

Written writeTable(const Level& level, OutputFiles& /*files*/)
{
    Written written{.lost = {"the tile size", "which ids are solid"}};
    std::ranges::copy(lostInPlainJson(level), std::back_inserter(written.lost));
    const Grid& grid = level.map.grid();
    bool hasEmptyRow = false;
    for (int row = 0; row < grid.rows(); ++row) {
        written.bytes += textOfRow(grid, row) + '\n';
        hasEmptyRow = hasEmptyRow || grid.rowLength(row) == 0;
    }
    if (hasEmptyRow)
        written.warnings.emplace_back("A row of no cells becomes a blank line, which readers of CSV skip.");
    if (std::ranges::binary_search(grid.distinctValues(), -1))
        written.warnings.emplace_back("The grid holds -1, so Tilestep would read this file with every id one higher.");
    return written;
}

} // namespace

Result<OpenedLevel> levelFromGrid(Result<BareGrid> loaded, std::string format, const ReadOptions& options)
{
    if (!loaded)
        return loaded.error();
    if (!options.solidIds && !options.choices.onlyNamed && options.choices.roles.empty())
        loaded->warnings.push_back(loaded->guess);
    OpenedLevel opened{{std::move(loaded->level), loaded->warnings}, std::move(format), {}, {}, options.choices};
    if (options.solidIds)
        opened.level.map.setSolidIds(*options.solidIds);
    if (options.tileSize)
        resizeImportedCells(opened.level, *options.tileSize);
    auto outcome = chooseAmongIds(opened, options);
    outcome = outcome ? settleHero(opened, {}, options) : outcome;
    return outcome ? Result(std::move(opened)) : outcome.error();
}

Format imageFormat()
{
    return {.id = "image",
            .name = Format::tr("Image with a pixel for each cell"),
            .extensions = {"png", "bmp", "gif", "ppm", "pgm", "pbm"},
            .recognise =
                [](const FileSample& file) { return startsAsImage(file.bytes) ? Likeness::Certain : Likeness::None; },
            .read = levelReader(readImageGrid, "image"),
            .checkOpening = opensAsImageGrid,
            .isSeldomALevel = true};
}

Format tableFormat()
{
    return {.id = "csv",
            .name = Format::tr("Grid of ids"),
            .extensions = {"csv", "tsv"},
            .recognise = likenessToTable,
            .read = levelReader(readTable, "table of ids"),
            .checkOpening = firstLinesCheck(readTable),
            .write = writeTable,
            .noun = "A CSV file"};
}

Format textMapFormat()
{
    return {.id = "text",
            .name = Format::tr("Map drawn as text"),
            .extensions = {"txt"},
            .recognise = [](const FileSample&) { return Likeness::LastResort; },
            .read = levelReader(readTextMap, "map drawn as text"),
            .checkOpening = firstLinesCheck(readTextMap)};
}

} // namespace tilestep
