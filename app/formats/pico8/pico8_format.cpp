#include "cartridge.h"
#include "formats/format.h"
#include "formats/import/imported_map.h"
#include "formats/references.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/json_text.h>

#include <QRegularExpression>

#include <bitset>

namespace tilestep {
namespace {

constexpr int kCartridgeSprites = 256;
constexpr int kCartridgeFlags = 8;

/// The sprites that a stretch of memory names, if it is a part of the map.
std::bitset<kCartridgeSprites> spritesIn(const Cartridge& cartridge, int start, int end)
{
    std::bitset<kCartridgeSprites> sprites;
    for (int address = start; address < end; ++address)
        sprites.set(cartridge.memory[address]);
    return sprites.reset(0);
}

/// Pixels that are read as cells name sprites at random, while more of a map mostly names those that it has already.
bool sharedMemoryIsMap(const Cartridge& cartridge)
{
    const auto above = spritesIn(cartridge, Cartridge::kMap, Cartridge::kFlags);
    int balance = 0;
    for (int address = Cartridge::kShared; address < Cartridge::kMap; ++address) {
        if (const int sprite = cartridge.memory[address]; sprite != 0)
            balance += sprite < kCartridgeSprites / 2 && (above[sprite] || cartridge.flagsOf(sprite) != 0) ? 1 : -1;
    }
    return balance > 0;
}

/// The flag that the code tests on a line, or in a function, that speaks of walls.
std::optional<int> flagCalledSolid(const std::string& code)
{
    static const QRegularExpression kFunction(R"(\bfunction\s+([\w.:]+))");
    static const QRegularExpression kWords("solid|wall|colli[ds]", QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression kTest(R"(\bfget\s*\((?:[^(),]|(\((?:[^()]|(?1))*\)))+,\s*([0-7])\s*\))");
    QString function;
    for (const QString& line : toQt(code).split('\n')) {
        if (const auto begun = kFunction.match(line); begun.hasMatch())
            function = begun.captured(1);
        if (const auto test = kTest.match(line); test.hasMatch() && (function + line).contains(kWords))
            return test.captured(2).toInt();
    }
    return std::nullopt;
}

/// The console gives flags no meaning. `used` are those of the sprites on the map.
std::array<ImportedMark, kCartridgeFlags> marksOfFlags(const Cartridge& cartridge, std::bitset<kCartridgeFlags> used)
{
    std::array<ImportedMark, kCartridgeFlags> marks;
    const auto inCode = flagCalledSolid(cartridge.code);
    std::optional<int> solid = inCode && used[*inCode] ? inCode : std::nullopt;
    for (int flag = 0; flag < kCartridgeFlags; ++flag) {
        solid = !solid && used[flag] ? flag : solid;
        marks[flag] = {concat("flag", flag), Role::None, "Only the game's code knows what this flag means."};
        if (flag == solid)
            marks[flag] = {marks[flag].name, Role::Solid,
                           flag == inCode ? "The code tests this flag for walls."
                                          : "It is the first flag on the map, which most games use for walls."};
    }
    return marks;
}

/// Whole screens of 16 by 16 cells, as far as the map has anything in it.
Cell sizeOfCartridgeMap(const Cartridge& cartridge, int rows)
{
    constexpr int kScreen = 16;
    Cell last;
    for (const Cell cell : CellRange{{}, {Cartridge::kMapColumns - 1, rows - 1}}) {
        if (cartridge.spriteAt(cell) != 0)
            last = {std::max(last.col, cell.col), cell.row};
    }
    return {(last.col / kScreen + 1) * kScreen, (last.row / kScreen + 1) * kScreen};
}

/// With anything in the shared memory there are two levels, and the likelier comes first.
int pickCartridgeRows(const Cartridge& cartridge, std::string_view wanted, ImportedMap& imported)
{
    if (spritesIn(cartridge, Cartridge::kShared, Cartridge::kMap).none())
        return Cartridge::kOwnMapRows;
    imported.levels = {"upper", "whole"};
    if (sharedMemoryIsMap(cartridge))
        std::ranges::reverse(imported.levels);
    imported.level = wanted.empty() ? imported.levels.front() : wanted;
    if (std::ranges::count(imported.levels, imported.level) == 0)
        throw ParseError(
            {.cause = concat("no level is named ", inQuotes(wanted), "; there are ", commaList(imported.levels))});
    const bool isWhole = imported.level == "whole";
    if (wanted.empty())
        imported.warn(concat("The memory that sprites and the map share was taken for ",
                             isWhole ? "rows 32 to 63 of the map" : "sprites", ". The level ",
                             inQuotes(imported.levels.back()), " takes it the other way."));
    return Cartridge::kOwnMapRows * (isWhole ? 2 : 1);
}

ImportedMap importCartridge(const Cartridge& cartridge, const QString& path, std::string_view wanted)
{
    ImportedMap imported{.format = "PICO-8 cartridge", .tileSize = {8, 8}, .background = "#000000"};
    imported.size = sizeOfCartridgeMap(cartridge, pickCartridgeRows(cartridge, wanted, imported));
    imported.tilesets = {{.name = "sprites",
                          .image = absolutePath(path).toStdString(),
                          .tileWidth = 8,
                          .tileHeight = 8,
                          .columns = 16,
                          .tileCount = kCartridgeSprites}};

    ImportedLayer layer{.art = {.name = "map", .cells = Grid(imported.size.col, imported.size.row)}};
    std::bitset<kCartridgeFlags> used;
    for (const Cell cell : layer.art.cells.range()) {
        // The console never draws sprite 0 on the map.
        if (const int sprite = cartridge.spriteAt(cell); sprite != 0) {
            layer.art.cells.set(cell, sprite + 1);
            used |= cartridge.flagsOf(sprite);
        }
    }
    const auto marks = marksOfFlags(cartridge, used);
    for (int sprite = 1; sprite < kCartridgeSprites; ++sprite) {
        for (int flag = 0; flag < kCartridgeFlags; ++flag) {
            if (std::bitset<kCartridgeFlags>(cartridge.flagsOf(sprite))[flag])
                imported.tiles[sprite + 1].marks.push_back(marks[flag]);
        }
        if (const unsigned flags = cartridge.flagsOf(sprite); flags != 0)
            imported.tilesets.front().tiles[sprite].unknown.set("properties", Object{{"flags", flags}});
    }
    imported.filledCells.emplace_back(layer.art.name, layer.art.cells.filledCount());
    imported.layers.push_back(std::move(layer));
    return imported;
}

} // namespace

Format pico8Format()
{
    const auto recognise = [](const FileSample& file) {
        const auto opening = toUtf8(file.bytes.substr(0, 256));
        const bool isCartridge = file.bytes.starts_with("\x89PNG")
                                     ? isCartridgePath(file.name)
                                     : opening && toQt(*opening).trimmed().startsWith(toQt(kCartridgeHeading));
        return isCartridge ? Likeness::Certain : file.extension == "p8" ? Likeness::Likely : Likeness::None;
    };
    const auto read = [](std::string bytes, const QString& path, const ReadOptions& options) {
        return guarded([&] {
            const Cartridge cartridge = orThrow(readCartridge(std::move(bytes)));
            return levelFromImport(importCartridge(cartridge, path, options.choices.level), path, options);
        });
    };
    return {.id = "pico8",
            .name = Format::tr("PICO-8 cartridge"),
            .extensions = {"p8", "p8.png"},
            .recognise = recognise,
            .read = read,
            .checkOpening = [](const std::string&) -> Result<> {
                return Error{.cause = "it is past the limit of 16 MiB for a PICO-8 cartridge"};
            }};
}

} // namespace tilestep
