
#include "bare_grid.h"
#include "formats/strings.h"

#include <tilestep/geometry/limits.h>
#include <tilestep/geometry/text.h>
#include <tilestep/io/json_text.h>

namespace tilestep {
namespace {

/// A map as characters, in a grid whose rows may be short.
struct Drawing {
    Grid letters;
    std::map<char32_t, std::int64_t> counts;

    [[nodiscard]] bool has(char32_t letter) const { return counts.contains(letter); }
};

Result<std::vector<TileId>> lettersOfLine(std::string_view line, int number)
{
    constexpr std::size_t kLongestInBytes = 4 * std::size_t{limits::kCellsPerSide + 1};
    std::vector<TileId> letters;
    for (const char32_t letter : toQt(line.substr(0, kLongestInBytes)).toStdU32String()) {
        const auto errorHere = [&](std::string cause) {
            return Error{.place = concat("line ", number, ", column ", letters.size() + 1), .cause = std::move(cause)};
        };
        if (letter == '\t')
            return errorHere("a tab could be any number of cells: use spaces");
        if (letter < ' ' || letter == QChar::ReplacementCharacter)
            return errorHere("this is not text in UTF-8 or UTF-16, nor any other format that Tilestep reads");
        if (std::ssize(letters) == limits::kCellsPerSide)
            return errorHere(concat("past the limit of ", limits::kCellsPerSide, " columns"));
        letters.push_back(letter == QChar::Nbsp ? ' ' : static_cast<TileId>(letter));
    }
    return letters;
}

/// Editors add and strip blank lines and trailing spaces at will, so those around the drawing are no part of it.
/// Nor is a Markdown fence.
Result<Drawing> readDrawing(std::string_view text)
{
    Drawing drawing;
    int blankLines = 0;
    TextLines lines(text);
    while (const auto line = lines.next()) {
        const std::string_view drawn = line->substr(0, line->find_last_not_of(" \t\x1a") + 1);
        if (drawn.empty() || (drawn.starts_with("```") && !drawn.starts_with("````"))) {
            blankLines += drawing.letters.rows() > 0 ? 1 : 0;
            continue;
        }
        if (blankLines >= limits::kCellsPerSide - drawing.letters.rows())
            return Error{.place = concat("line ", lines.number()),
                         .cause = concat("past the limit of ", limits::kCellsPerSide, " rows")};
        const auto letters = lettersOfLine(drawn, lines.number());
        if (!letters)
            return letters.error();
        for (; blankLines > 0; --blankLines)
            drawing.letters.appendRow({});
        drawing.letters.appendRow(*letters);
        for (const TileId letter : *letters)
            ++drawing.counts[static_cast<char32_t>(letter)];
    }
    if (drawing.counts.empty())
        return Error{.place = "line 1, column 1", .cause = "it is empty"};
    return drawing;
}

/// Ids follow from the characters alone, so that they stay the same when the drawing is edited.
TileId idOfLetter(const Drawing& drawing, char32_t letter)
{
    if (letter == ' ' || letter == '.')
        return 0;
    if (letter == '#' && !drawing.has('1'))
        return 1;
    return static_cast<TileId>(letter >= '0' && letter <= '9' ? letter - '0' : letter);
}

std::set<char32_t> wallLetters(const Drawing& drawing)
{
    std::set<char32_t> walls;
    std::set<char32_t> digits;
    for (const auto& [letter, count] : drawing.counts) {
        const bool isLineOrBlock = letter >= U'\u2500' && letter <= U'\u25a0' && letter != U'\u2591';
        // On its own a dash is more often sky than wall.
        const bool isFrame = letter == '-' && drawing.has('|');
        if (isLineOrBlock || isFrame || std::u32string_view(U"#XxW=|+%").find(letter) != std::u32string_view::npos)
            walls.insert(letter);
        else if (letter >= '1' && letter <= '9')
            digits.insert(letter);
    }
    return walls.empty() ? digits : walls;
}

/// Any text can be cut into cells, so this is all that keeps a stray file from opening as a level.
bool isPlausibleMap(const Drawing& drawing, const std::set<char32_t>& walls)
{
    std::int64_t scenery = 0;
    std::int64_t others = 0;
    for (const auto& [letter, count] : drawing.counts) {
        if (letter != ' ')
            (walls.contains(letter) || letter == '.' || letter == '-' || letter == '0' ? scenery : others) += count;
    }
    constexpr std::size_t kFewLetters = 12;
    bool isRectangle = drawing.letters.rows() > 1 && drawing.counts.size() <= kFewLetters;
    for (int row = 0; row < drawing.letters.rows(); ++row)
        isRectangle = isRectangle && drawing.letters.rowLength(row) == drawing.letters.cols();
    return scenery > others || isRectangle;
}

std::string letterText(char32_t letter)
{
    return QString::fromUcs4(&letter, 1).toStdString();
}

} // namespace

Result<BareGrid> readTextMap(const std::string& bytes)
{
    const auto text = toUtf8(bytes);
    const auto drawing = text ? readDrawing(*text) : text.error();
    if (!drawing)
        return drawing.error();
    const std::set<char32_t> walls = wallLetters(*drawing);
    if (!isPlausibleMap(*drawing, walls))
        return Error{.place = "line 1",
                     .cause = "not a level in any format that Tilestep reads; a map drawn as text has mostly # and ."};

    constexpr int kTile = 16;
    const char32_t startLetter = drawing->has('@') ? '@' : 'P';
    BareGrid loaded;
    Grid grid(drawing->letters.cols(), drawing->letters.rows());
    std::map<TileId, Tile> tiles;
    for (const Cell cell : grid.range()) {
        const auto letter = static_cast<char32_t>(drawing->letters.at(cell, ' '));
        if (letter == startLetter && loaded.level.entities->empty()) {
            const Box box{cell.col * kTile + 2.0, cell.row * kTile + 2.0, 12, 12};
            loaded.level.entities.edit().push_back({.name = "hero", .box = box, .controller = "top_down"});
        } else if (const TileId id = idOfLetter(*drawing, letter); id != 0) {
            grid.set(cell, id);
            if (!tiles.contains(id))
                tiles[id].name = letterText(letter);
        }
    }

    std::set<TileId> solid;
    std::string named;
    for (const char32_t letter : walls) {
        solid.insert(idOfLetter(*drawing, letter));
        named += " " + letterText(letter);
    }
    loaded.guess = walls.empty()
                       ? "No character of this map looks like a wall, so nothing is solid."
                       : "A map drawn as text does not say what is solid, so these are taken as walls:" + named;
    if (drawing->has(startLetter) && drawing->counts.at(startLetter) > 1)
        loaded.warnings.push_back(
            concat("The hero starts at the first ", letterText(startLetter), ", and the others are tiles."));
    loaded.level.map = TileMap(grid, kTile, kTile, std::move(solid), std::move(tiles));
    return loaded;
}

} // namespace tilestep
