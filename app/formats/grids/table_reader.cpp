
#include "bare_grid.h"
#include "table_fields.h"

#include <tilestep/geometry/limits.h>
#include <tilestep/geometry/text.h>
#include <tilestep/io/json_text.h>

namespace tilestep {
namespace {

/// A line of the table, with its fields counted from 0.
struct TableLine {
    std::string_view text;
    int number = 0;
    int fields = 0;
    int firstFilled = 0;
    int filledEnd = 0; ///< one past the last field that is not empty
    int filled = 0;
};

/// What one pass over the file finds out, before any memory is taken for cells.
struct TableScan {
    std::optional<char> separator;
    std::vector<TableLine> lines;
    int rows = 0;
    int firstTitleLine = 0;
    int lastTitleLine = 0;
    std::string_view title;            ///< its last line
    std::optional<Error> wordInCorner; ///< a slip in the first row, unless that numbers the columns
    bool countsFromZero = false;
    std::optional<Error> largestId;      ///< the id that cannot go up by one
    std::optional<Error> maybeThousands; ///< 1.000, which is 1 in some countries and 1000 in others
    bool hasThreeDecimals = false;       ///< 0.000 settles that
    bool hasFlipBits = false;
    bool hasUnsignedFlips = false; ///< which cannot be ids
    bool hasOtherLargeIds = false; ///< so the file's ids are just large numbers

    [[nodiscard]] bool hasFlips() const { return hasUnsignedFlips || (hasFlipBits && !hasOtherLargeIds); }
};

/// The tile in a number that Tiled's export wrote for a flipped one. Absent for any other number.
std::optional<TileId> flippedTileIn(double number)
{
    constexpr int kMostTiles = 1 << 20;
    const ArtCell art = ArtCell::unpack(static_cast<std::int32_t>(static_cast<std::int64_t>(number)));
    // The unsigned numbers of a map's own cells count from 1.
    const int lowest = number > INT32_MAX ? 1 : 0;
    return art.flips != 0 && art.number >= lowest && art.number < kMostTiles ? std::optional(art.number) : std::nullopt;
}

Error fieldError(int line, int field, std::string cause)
{
    return {.place = concat("line ", line, ", column ", field + 1), .cause = std::move(cause)};
}

std::string quotedField(std::string_view field)
{
    constexpr std::size_t kShown = 24;
    std::string shown(field.substr(0, kShown));
    std::ranges::replace_if(
        shown, [](char letter) { return letter >= 0 && letter < ' '; }, '?');
    return concat("\"", shown, field.size() > kShown ? "...\"" : "\"");
}

Result<> scanField(TableScan& scan, std::string_view field, int line, int index)
{
    const auto number = numberInField(field);
    const bool fitsBits = number && *number == std::trunc(*number) && *number >= INT32_MIN && *number <= UINT32_MAX;
    const bool isFlipped = fitsBits && flippedTileIn(*number);
    if (!fitsBits || (*number > INT32_MAX && !isFlipped))
        return fieldError(
            line, index,
            concat("expected a whole number from ", INT32_MIN, " to ", INT32_MAX, ", found ", quotedField(field)));
    scan.hasFlipBits = scan.hasFlipBits || isFlipped;
    scan.hasOtherLargeIds = scan.hasOtherLargeIds || (!isFlipped && std::abs(*number) > ArtCell::kNumberBits);
    scan.hasUnsignedFlips = scan.hasUnsignedFlips || *number > INT32_MAX;
    scan.countsFromZero = scan.countsFromZero || *number == -1;
    if (*number == INT32_MAX && !scan.largestId)
        scan.largestId =
            fieldError(line, index, concat("the file holds -1, so ids go up by one, and ", INT32_MAX, " cannot"));
    if (field.ends_with(".000") || field.ends_with(",000")) {
        if (*number == 0 || std::abs(*number) >= 1000)
            scan.hasThreeDecimals = true;
        else if (!scan.maybeThousands)
            scan.maybeThousands = fieldError(line, index,
                                             concat(quotedField(field), " could be ", *number, " or ", *number,
                                                    "000: save ids without decimals or thousands separators"));
    }
    return {};
}

Result<TableLine> scanLine(TableScan& scan, TableLine line)
{
    TableFields fields(line.text, scan.separator.value_or(','));
    for (; const auto field = fields.next(); ++line.fields) {
        if (field->empty())
            continue;
        if (line.fields >= limits::kCellsPerSide)
            return fieldError(line.number, line.fields,
                              concat("past the limit of ", limits::kCellsPerSide, " columns"));
        if (const auto checked = scanField(scan, *field, line.number, line.fields); !checked)
            return checked.error();
        line.firstFilled = line.filled++ == 0 ? line.fields : line.firstFilled;
        line.filledEnd = line.fields + 1;
    }
    return line;
}

Error tooManyRows(int line)
{
    return {.place = concat("line ", line), .cause = concat("past the limit of ", limits::kCellsPerSide, " rows")};
}

Result<TableScan> scanTable(std::string_view text)
{
    // Enough of a line to tell a title from a row, however long the line is.
    constexpr std::size_t kSample = 4096;
    TableScan scan;
    TextLines lines(text);
    while (const auto next = lines.next()) {
        if (next->empty() || isCommentLine(*next))
            continue;
        if (const auto declared = scan.rows == 0 ? declaredSeparator(*next) : std::nullopt) {
            scan.separator = declared;
            continue;
        }
        if (scan.rows == 0 || !scan.separator) {
            const FieldCounts counts = countFields(next->substr(0, kSample), scan.separator);
            if (scan.rows == 0 && counts.words > 0
                && (!counts.isRow() || (counts.words == 1 && isColumnNumbers(*next, counts.separator)))) {
                scan.firstTitleLine = scan.firstTitleLine > 0 ? scan.firstTitleLine : lines.number();
                scan.lastTitleLine = lines.number();
                scan.title = *next;
                if (counts.isRow()) // so its first field is no number
                    scan.wordInCorner =
                        scanField(scan, *TableFields(*next, counts.separator).next(), lines.number(), 0).error();
                scan.lines.clear();
                continue;
            }
            if (counts.isSplit && (counts.numbers + counts.words > 0 || counts.separator != '\t'))
                scan.separator = counts.separator;
        }
        const auto line = scanLine(scan, {.text = *next, .number = lines.number()});
        if (!line)
            return line.error();
        if (line->filled > 0 && ++scan.rows > limits::kCellsPerSide)
            return tooManyRows(line->number);
        // A spreadsheet may save a million lines of nothing but separators below its table.
        if (line->filled > 0 || (line->fields > 1 && std::ssize(scan.lines) <= limits::kCellsPerSide))
            scan.lines.push_back(*line);
    }
    if (scan.rows == 0)
        return Error{.place = "line 1", .cause = "expected rows of ids, such as 1,0,0,1, and found none"};
    if (scan.maybeThousands && !scan.hasThreeDecimals)
        return *scan.maybeThousands;
    if (scan.largestId && scan.countsFromZero)
        return *scan.largestId;
    return scan;
}

/// Takes the numbers of the rows and columns out of the scan, and warns of any that are only suspected.
Result<> dropNumbering(TableScan& scan, std::vector<std::string>& warnings)
{
    const char separator = scan.separator.value_or(',');
    std::vector<TableLine>& lines = scan.lines;
    std::vector<std::string_view> rows;
    for (const TableLine& line : lines) {
        if (line.filled > 0)
            rows.push_back(line.text);
    }
    const Numbering numbering = findNumbering(rows, scan.title, separator);

    const auto top = std::ranges::find_if(lines, [](const TableLine& line) { return line.filled > 0; });
    if (numbering.ofColumns) {
        warnings.push_back(concat("Line ", top->number, " numbers the columns, and is left out."));
        lines.erase(lines.begin(), top + 1);
    } else if (numbering.firstRowCounts) {
        warnings.push_back(concat("Line ", top->number, " is read as cells. If it numbers the columns, remove it."));
    }

    if (!numbering.ofRows && numbering.firstColumnCounts)
        warnings.emplace_back("The first column is read as cells. If it numbers the rows, remove it.");
    if (!numbering.ofRows)
        return scan.wordInCorner ? Result<>(*scan.wordInCorner) : Result<>();
    warnings.emplace_back("The first column numbers the rows, and is left out.");
    for (TableLine& line : lines) {
        TableFields fields(line.text, separator);
        std::ignore = fields.next();
        line = *scanLine(scan, {.text = fields.rest(), .number = line.number});
    }
    return {};
}

/// Empty fields around the whole table are not cells. Those within it are, and then so are lines of nothing else.
Result<Grid> readTableCells(const TableScan& scan, std::vector<std::string>& warnings)
{
    int margin = INT32_MAX;
    int trailing = INT32_MAX;
    int end = 0;
    for (const TableLine& line : scan.lines) {
        if (line.filled == 0)
            continue;
        margin = std::min(margin, line.firstFilled);
        trailing = std::min(trailing, line.fields - line.filledEnd);
        end = std::max(end, line.filledEnd);
    }
    const auto lengthOf = [&](const TableLine& line) { return std::min(end, line.fields - trailing) - margin; };
    const bool hasGaps = std::ranges::any_of(
        scan.lines, [&](const TableLine& line) { return line.filled > 0 && line.filled < lengthOf(line); });
    if (end == 0)
        return Error{.place = "line 1",
                     .cause = "expected rows of ids, and found only the numbers of rows and columns"};
    if (hasGaps) {
        // The sheet was drawn by filling only some cells, so an empty first column is as much a part of it as any.
        margin = 0;
        warnings.emplace_back("Fields that are empty are read as id 0.");
    } else if (margin > 0) {
        warnings.push_back(
            concat("The table starts in column ", margin + 1, "; the empty ones before it are left out."));
    }

    Grid grid;
    std::vector<TileId> ids;
    for (const TableLine& line : scan.lines) {
        if (line.filled == 0 && !hasGaps)
            continue;
        if (grid.rows() == limits::kCellsPerSide)
            return tooManyRows(line.number);
        ids.assign(hasGaps ? end - margin : lengthOf(line), 0);
        TableFields fields(line.text, scan.separator.value_or(','));
        for (int index = 0; index < line.filledEnd; ++index) {
            const auto number = numberInField(fields.next().value_or(""));
            if (!number || index < margin)
                continue;
            const auto upright = scan.hasFlips() ? flippedTileIn(*number) : std::nullopt;
            ids[index - margin] = static_cast<TileId>((upright ? *upright : *number) + (scan.countsFromZero ? 1 : 0));
        }
        grid.appendRow(ids);
    }
    return grid;
}

std::set<TileId> guessTableSolids(const Grid& grid, std::string& guess)
{
    const std::vector<TileId> ids = grid.distinctValues();
    std::set<TileId> solid(ids.begin(), ids.end());
    const TileId floor = solid.contains(0) ? 0 : likeliestFloor(grid);
    solid.erase(floor);
    guess = concat("A table of ids does not say what is solid, so every id but ", floor,
                   floor == 0 ? "" : ", the commonest away from the border,", " is taken as solid.");
    return solid;
}

} // namespace

bool looksLikeTable(const std::string& bytes)
{
    constexpr std::size_t kSample = 65'536;
    const auto text = toUtf8(bytes.substr(0, kSample));
    if (!text)
        return false;
    int rows = 0;
    int others = 0;
    bool endsInRow = false;
    TextLines lines(*text);
    while (const auto line = lines.next()) {
        if (declaredSeparator(*line))
            return true;
        const FieldCounts counts = countFields(*line, std::nullopt);
        if (counts.numbers + counts.words == 0 || isCommentLine(*line))
            continue;
        endsInRow = counts.isSplit && counts.isRow();
        ++(endsInRow ? rows : others);
    }
    return endsInRow || rows > others;
}

Result<BareGrid> readTable(const std::string& bytes)
{
    const auto text = toUtf8(bytes);
    auto scan = text ? scanTable(*text) : text.error();
    BareGrid loaded;
    const auto dropped = scan ? dropNumbering(*scan, loaded.warnings) : scan.error();
    const auto grid = dropped ? readTableCells(*scan, loaded.warnings) : dropped.error();
    if (!grid)
        return grid.error();

    if (scan->lastTitleLine > scan->firstTitleLine)
        loaded.warnings.push_back(
            concat("Lines ", scan->firstTitleLine, " to ", scan->lastTitleLine, " are a title, and are left out."));
    else if (scan->lastTitleLine > 0)
        loaded.warnings.push_back(concat("Line ", scan->lastTitleLine, " is a title, and is left out."));
    if (scan->hasFlips())
        loaded.warnings.emplace_back("Ids with Tiled's flip bits are read as the upright tile's.");
    if (scan->countsFromZero)
        loaded.warnings.emplace_back(
            "The file holds -1, so it counts from 0 as Tiled's export does: every id has gone up by one.");
    for (int row = 0; row < grid->rows(); ++row) {
        if (grid->rowLength(row) < grid->cols()) {
            loaded.warnings.push_back(concat("Row ", row, " has ", grid->rowLength(row), " of ", grid->cols(),
                                             " cells. Past the end of a short row everything is solid."));
            break;
        }
    }
    loaded.level.map = TileMap(*grid, 16, 16, guessTableSolids(*grid, loaded.guess));
    return loaded;
}

} // namespace tilestep
