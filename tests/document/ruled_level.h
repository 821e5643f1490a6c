#pragma once

#include "formats/tiling/rule_painting.h"
#include "io/quotes.h"
#include "support/sketch.h"

#include <tilestep/io/json.h>
#include <tilestep/io/tile_rule_json.h>

#include <QStringList>

namespace tilestep::test {

/// `rules` are those of one group, as in a file but with single quotes. `keys` go before the groups.
inline TileRules rulesOfText(const std::string& rules, const std::string& keys = {})
{
    const std::string text =
        QString::fromStdString("{" + keys + "'groups': [{'name': 'all', 'rules': [" + rules + "]}]}")
            .replace("{'pattern'", "{'sheet': 'art', 'pattern'")
            .toStdString();
    return readTileRules(Field(orThrow(parseJson(quotes(text))).root));
}

/// A sketched level whose one layer is painted by rules from the sheet "art", of 26 tiles in rows of 13.
inline Level ruledLevel(const std::vector<std::string>& rows, const std::string& rules, const std::string& keys = {})
{
    Level level = sketchLevel(rows, {});
    level.tilesets = std::vector<Tileset>{{.name = "art", .image = "/art.png", .columns = 13, .tileCount = 26}};
    level.layers = std::vector<ArtLayer>{{.name = "ground", .rules = rulesOfText(rules, keys)}};
    retileLevel(level);
    return level;
}

/// A layer with a letter for each tile, from `a`, which is a capital if the tile is flipped. `|` parts the rows.
inline QString lettersOf(const Level& level, int layer = 0)
{
    QStringList rows(level.map.rows());
    for (const Cell cell : level.map.range()) {
        const ArtCell art = ArtCell::unpack((*level.layers)[layer].cells.at(cell));
        rows[cell.row] += QChar(art.number == 0 ? '.' : (art.flips == 0 ? 'a' : 'A') + art.number - 1);
    }
    return rows.join('|');
}

} // namespace tilestep::test
