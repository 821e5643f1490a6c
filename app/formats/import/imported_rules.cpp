#include "imported_rules.h"

#include "formats/known_ids.h"
#include "formats/tiling/rule_painting.h"
#include "guess/guess.h"

namespace tilestep {

void linkRulesToCollision(ImportedMap& imported, const Guess& guess, const OpenedLevel& opened)
{
    for (ImportedLayer& layer : imported.layers) {
        const auto source = std::ranges::find_if(imported.layers, [&](const ImportedLayer& other) {
            return other.kind == ImportedLayer::Kind::Values && other.sourceId == layer.ruleSource;
        });
        if (!layer.art.rules || source == imported.layers.end())
            continue;
        std::map<int, TileId> ids{{0, 0}};
        for (const auto& [value, guessed] : guess.layers[source - imported.layers.begin()].values) {
            const auto offered = std::ranges::find(opened.sources, guessed.key, &CollisionSource::key);
            if (offered != opened.sources.end() && offered->id)
                ids[value] = *offered->id;
        }
        TileRules rules = withRenumberedIds(**layer.art.rules, [&](TileId value) {
            return ids.contains(value) ? ids.at(value) : kIdOfLostValues + std::clamp(value, 1, kIdOfLostValues);
        });
        // All other layers that collide have gone into the same cells.
        for (const TileId id : knownIds(opened.level.map))
            rules.ignored.insert(id);
        rules.ignored.erase(kOutside);
        for (const auto& [value, id] : ids)
            rules.ignored.erase(id);
        layer.art.rules = std::move(rules);
    }
}

} // namespace tilestep
