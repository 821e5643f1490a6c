#include "view_guess.h"

#include "hints.h"

#include <tilestep/geometry/text.h>

#include <QFileInfo>

namespace tilestep {
namespace {

/// Evidence for a side view weighs above zero, and that for a view from above below it.
class ViewEvidence {
public:
    void add(bool holds, double weight, std::string reason)
    {
        if (!holds)
            return;
        m_sum += weight;
        auto& strongest = weight > 0 ? m_forSide : m_forAbove;
        if (std::abs(weight) > strongest.first)
            strongest = {std::abs(weight), std::move(reason)};
    }

    [[nodiscard]] ViewGuess verdict() const
    {
        constexpr double kEnough = 1.25;
        constexpr double kSure = 3;
        return {m_sum > kEnough, std::abs(m_sum) >= kSure, (m_sum > kEnough ? m_forSide : m_forAbove).second};
    }

private:
    double m_sum = 0;
    std::pair<double, std::string> m_forSide;
    std::pair<double, std::string> m_forAbove{0, "too little suggests that things fall"};
};

bool hasRoleSomewhere(const ImportedMap& imported, const std::vector<Contender>& contenders, Role role)
{
    const auto has = [&](const std::optional<RoleHint>& hint) { return hint && hint->role == role; };
    const auto tileHas = [&](std::int32_t packed) {
        const ImportedTile* tile = imported.tile(ArtCell::unpack(packed).number);
        return tile && (has(hintInTile(*tile)) || std::ranges::any_of(tile->shapes, has, hintInShape));
    };
    return std::ranges::any_of(contenders, [&](const Contender& contender) {
        const auto objectHas = [&](const ImportedObject& object) {
            return has(hintInObject(imported, object, *contender.guess));
        };
        if (contender.hint->role == role)
            return true;
        if (contender.isTiles())
            return contender.hint->role != Role::None && std::ranges::any_of(contender.guess->used, tileHas);
        return std::ranges::any_of(contender.layer->objects, objectHas);
    });
}

void addNamesOfView(ViewEvidence& evidence, const ImportedMap& imported, const QString& path)
{
    const std::string name = QFileInfo(path).completeBaseName().toStdString();
    const bool isFromAbove =
        hasWord(name, {"topdown", "rpg", "overworld"}) || (hasWord(name, {"top"}) && hasWord(name, {"down"}));
    evidence.add(isFromAbove, -6, "the file's name says so");
    evidence.add(hasWord(name, {"dungeon"}), -2, "the file's name says \"dungeon\"");
    evidence.add(hasWord(name, {"platform", "platformer", "sidescroller"}), 4, "the file's name says so");
    const auto isGravity = [](const Object::Member& property) {
        return hasWord(property.first, {"gravity"}) && property.second != Value(0) && property.second != Value(false);
    };
    evidence.add(std::ranges::any_of(imported.properties, isGravity), 6, "the map has gravity");

    const auto addNamed = [&](Words words, double weight) {
        const auto isNamed = [&](const ImportedLayer& layer) { return hasWord(layer.art.name, words); };
        if (const auto found = std::ranges::find_if(imported.layers, isNamed); found != imported.layers.end())
            evidence.add(true, weight, concat("it has the layer ", inQuotes(found->art.name)));
    };
    addNamed({"platform", "sky", "cloud"}, 2);
    addNamed({"background", "bg"}, 0.5);
    addNamed({"roof", "fringe", "road", "below", "overhead", "furniture", "carpet"}, -1);
    const auto scrolls = [](const ImportedLayer& layer) { return layer.scrolls || layer.properties.find("parallax"); };
    evidence.add(std::ranges::any_of(imported.layers, scrolls), 2, "it has parallax");
}

} // namespace

ViewGuess guessView(const ImportedMap& imported, const QString& path, const Sketch& sketch,
                    const std::vector<Contender>& contenders, const Patch& walls, const Contender* floor)
{
    if (imported.isSideView)
        return {*imported.isSideView, true, "the file says so"};
    ViewEvidence evidence;
    addNamesOfView(evidence, imported, path);
    evidence.add(hasRoleSomewhere(imported, contenders, Role::OneWay), 3, "it has one-way platforms");
    evidence.add(hasRoleSomewhere(imported, contenders, Role::Ladder), 2, "it has ladders");
    if (floor)
        evidence.add(true, -4, concat("its layer ", inQuotes(floor->layer->art.name), " is walked over"));
    const auto isUnderAll = [](const Contender& contender) {
        return contender.isTiles() && contender.claim == Contender::Claim::Unknown && contender.marked.count() == 0
               && contender.cells.shareOfWindow() > 0.95;
    };
    evidence.add(std::ranges::any_of(contenders, isUnderAll), -0.5, "one layer lies under everything");

    const std::optional<bool> isStoodOn = sketch.isStoodOn(walls);
    evidence.add(isStoodOn == true, 2.5, "its objects stand on what is solid");
    evidence.add(isStoodOn == false, -0.5, "its objects stand on nothing");
    evidence.add(sketch.startStandsOn(walls), 1.5, "the start stands on what is solid");
    evidence.add(walls.isBottomHeavy(), 2.5, "what is solid lies mostly at the bottom");
    evidence.add(walls.isLayered(), 1, "it has many more floors than walls");
    return evidence.verdict();
}

} // namespace tilestep
