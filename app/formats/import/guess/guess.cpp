#include "guess.h"

#include "contender.h"
#include "formats/import/source_list.h"
#include "hints.h"
#include "start_guess.h"
#include "tile_art.h"
#include "view_guess.h"

#include <tilestep/geometry/text.h>

#include <algorithm>

namespace tilestep {
namespace {

/// How much something that says nothing looks like the level's ground or walls.
struct GroundLikeness {
    Contender* contender = nullptr;
    double score = 0;
    std::string reason;
};

/// Weighs what the layers claim against each other, and against where the objects are.
class RoleWeighing {
public:
    using Claim = Contender::Claim;

    RoleWeighing(const ImportedMap& imported, TileArt& art, Guess& guess)
        : m_imported(imported), m_art(art), m_guess(guess), m_sketch(imported, guess.start),
          m_all(listContenders(imported, guess, m_sketch))
    {
    }

    void weigh(const QString& path, bool isSideView)
    {
        findFloor();
        settleGround();
        findUnnamedGround();
        findOneWayPlatforms();
        const Patch solid = walls();
        m_guess.view = guessView(m_imported, path, m_sketch, m_all, {solid, m_floor, isDressed(solid), startsInVoid()});
        if (isSideView && !m_guess.view.isSideView)
            m_guess.view = {true, true, "you chose so"};
        findSlopes();
        findWaterToWalkAround();
        if (const auto cell = m_sketch.startCell())
            listAmendments(*cell);
    }

private:
    [[nodiscard]] static bool isVague(const Contender& contender)
    {
        return contender.claim == Claim::Ground || contender.claim == Claim::Platforms;
    }

    [[nodiscard]] Patch walls(bool (*counts)(const Contender&) = nullptr) const
    {
        Patch all = m_sketch.blank();
        for (const Contender& contender : m_all) {
            if (counts && !counts(contender))
                continue;
            if (contender.collidesWholly())
                all.add(contender.cells);
            if (!contender.isTiles() || contender.hint->role != Role::None)
                all.add(contender.marked);
        }
        return all;
    }

    /// Whether the tiles of some layer of decorations or pickups rest on a patch, and do not hang under it.
    [[nodiscard]] bool isDressed(const Patch& ground) const
    {
        return std::ranges::any_of(m_all, [&](const Contender& tiles) {
            constexpr int kFewestCells = 3;
            if (!tiles.isTiles() || tiles.hint->role != Role::None || tiles.cells.count() < kFewestCells
                || !hasWord(tiles.layer->art.name, {"deco", "decor", "decoration", "detail", "prop", "plant", "item"}))
                return false;
            return tiles.cells.shareIn(ground, {0, 1}) > tiles.cells.shareIn(ground, {0, -1}) + 0.4;
        });
    }

    /// Seen from above, there is nearly always a picture of what the player walks on.
    [[nodiscard]] bool startsInVoid() const
    {
        const auto start = m_sketch.startCell();
        const auto isDrawnThere = [&](const ImportedLayer& layer) {
            return layer.kind == ImportedLayer::Kind::Pictures || layer.art.cells.at(*start) != 0;
        };
        return start && std::ranges::none_of(m_imported.layers, isDrawnThere);
    }

    /// Seen from above, the ground is what one walks over.
    [[nodiscard]] bool isFloor(const Contender& ground, const Patch& named) const
    {
        const double share = ground.fullness;
        const std::optional<bool> isWalkedOver = m_sketch.isWalkedOver(ground.cells);
        if (share > 0.95 || isWalkedOver == true)
            return true;
        if (!ground.isTiles() || m_guess.start.box || m_sketch.isStoodOn(ground.cells) == true)
            return false;
        const bool isWalledIn =
            ground.cells.surface().shareIn(named, {0, -1}) > 0.6 || named.shareIn(ground.cells) > 0.6;
        return isWalledIn
               || (share > 0.6 && !isWalkedOver.has_value() && !ground.cells.isBottomHeavy()
                   && !ground.cells.isFrame());
    }

    void findFloor()
    {
        const Patch named = walls([](const Contender& contender) { return contender.claim == Claim::Walls; });
        for (Contender& ground : m_all) {
            if (!isVague(ground) || !isFloor(ground, named))
                continue;
            m_floor = m_floor ? m_floor : &ground;
            ground.claim = Claim::Settled;
            if (ground.hint->role != Role::ByTile)
                *ground.hint = {.reason = "It is where one walks, as the ground is when seen from above."};
        }
    }

    /// The cells of the tile layers that are painted only to collide, if those hold up the start.
    [[nodiscard]] int paintedCollision() const
    {
        const Patch painted =
            walls([](const Contender& contender) { return contender.isCollision && contender.isTiles(); });
        const auto start = m_sketch.startCell();
        return start && (m_sketch.startStandsOn(painted) || painted.dropFrom(*start) > 0) ? painted.count() : 0;
    }

    void settleGround()
    {
        const int painted = paintedCollision();
        const Patch marked = walls([](const Contender& contender) { return contender.isCollision; });
        for (Contender& tiles : m_all) {
            if (!tiles.isTiles() || (!isVague(tiles) && tiles.claim != Claim::Walls))
                continue;
            const bool isPicture =
                isVague(tiles) ? tiles.cells.surface().shareIn(marked) > 0.6 : tiles.cells.shareIn(marked) > 0.75;
            const bool isBackWall = tiles.claim == Claim::Walls && marked.count() > 0
                                    && (tiles.fullness > 0.95 || m_sketch.isWalkedOver(tiles.cells) == true);
            if (isBackWall) {
                *tiles.hint = {.reason = "It lies behind the hero, and another layer says what collides."};
            } else if (isPicture) {
                *tiles.hint = {.reason = "It is only the picture: another layer marks the same places as colliding."};
            } else if (painted > 0 && 2 * painted >= tiles.cells.surface().count() + tiles.cells.count() / 4) {
                *tiles.hint = {.reason = "It is only a picture: the map has a layer that is painted for collision."};
            } else if (isVague(tiles) && !m_floor && !tiles.isMostlyShaped) {
                *tiles.hint = {Role::Solid, "",
                               "Its name is that of something to stand on, and it leaves room to move."};
                tiles.guess->hasDecorations = true;
            }
        }
    }

    /// The share of the kinds of tile on a layer whose pictures pass a test. Absent if none can be seen.
    [[nodiscard]] std::optional<double> shareOfArt(const Contender& tiles, bool TileLook::*test) const
    {
        int known = 0;
        int passed = 0;
        for (const std::int32_t packed : tiles.isTiles() ? tiles.guess->used : std::vector<std::int32_t>()) {
            const TileLook& look = m_art.lookOf(ArtCell::unpack(packed).number);
            known += look.isKnown ? 1 : 0;
            passed += look.*test ? 1 : 0;
        }
        return known == 0 ? std::nullopt : std::optional(static_cast<double>(passed) / known);
    }

    [[nodiscard]] GroundLikeness likenessOf(Contender& contender) const
    {
        GroundLikeness likeness{&contender};
        const Patch& cells = contender.isMostlyShaped ? contender.marked : contender.cells;
        const auto add = [&](bool holds, double weight, const char* reason) {
            likeness.score += holds ? weight : 0;
            likeness.reason = holds && likeness.reason.empty() ? reason : likeness.reason;
        };
        const std::optional<bool> isWalkedOver = m_sketch.isWalkedOver(cells);
        const double fullness = std::max(contender.fullness, cells.shareOfWindow());
        if (cells.count() == 0 || isWalkedOver == true || (fullness > 0.85 && !isWalkedOver.has_value()))
            return likeness;
        constexpr int kFewestCells = 24;
        const bool hasForm = m_imported.size.col * m_imported.size.row >= kFewestCells;
        const int drop = m_sketch.startCell() ? cells.dropFrom(*m_sketch.startCell()) : -1;
        add(contender.isMostlyShaped, 3, "Its tiles have collision shapes or properties, and nothing else collides.");
        add(drop > 0 && m_sketch.startStandsOn(cells), 1, "The hero's start stands on it.");
        add(m_sketch.isStoodOn(cells) == true, 2, "The objects stand on it.");
        add(isDressed(cells), 2, "The decorations stand on it.");
        add(hasForm && cells.isBottomHeavy(), 2, "It lies along the bottom of the map, as ground does.");
        add(fullness > 0.85, 2, "It fills all but the room in which the hero starts.");
        add(cells.isFrame(), 2, "It runs around the map, as walls do.");
        add(drop > 0, 1, "It lies under the hero's start.");
        add(hasForm && cells.isLayered(), 1, "It is mostly ledges, as ground seen from the side is.");
        const auto hasCells = [](const Contender& other) { return other.cells.count() > 0; };
        const bool isMain = std::ranges::count_if(m_all, hasCells) == 1
                            || hasWord(contender.layer->art.name, {"main", "world", "level", "stage", "map"});
        add(likeness.score > 0 && isMain, 1, "");
        const auto isSwitchedOff = [](const Contender& other) {
            return other.isTiles() && isOneOfWords(other.hint->mark, {"nocollide", "nocollision", "nonsolid"});
        };
        add(contender.isTiles() && std::ranges::any_of(m_all, isSwitchedOff), 2.5,
            "Other layers say that they do not collide, and it does not say so.");
        add(drop > 0 && startsInVoid(), 0.5, "");
        add(contender.claim == Claim::Scenery, hasWord(contender.hint->mark, {"background", "bg"}) ? -1.5 : -0.5, "");
        add(likeness.score > 0 && shareOfArt(contender, &TileLook::isSeeThrough) > 0.6, -3, "");
        return likeness;
    }

    /// Those that do not collide and might, likeliest first.
    [[nodiscard]] std::vector<GroundLikeness> likelyGround(bool (*counts)(const Contender&))
    {
        std::vector<GroundLikeness> ranked;
        for (Contender& contender : m_all) {
            if (contender.claim != Claim::Settled && !contender.collidesWholly() && counts(contender))
                ranked.push_back(likenessOf(contender));
        }
        std::ranges::stable_sort(ranked, std::greater(), &GroundLikeness::score);
        return ranked;
    }

    void findUnnamedGround()
    {
        const auto isNamedSolid = [](const Contender& contender) {
            const bool isMarked = contender.claim == Claim::Marked || (isVague(contender) && contender.isMostlyShaped);
            return isMarked || (contender.hint->role == Role::Solid && contender.cells.count() > 0);
        };
        if (std::ranges::any_of(m_all, isNamedSolid))
            return;
        const Patch solid = walls();
        // A few crates do not make a level, but the shapes of many tiles do.
        const int solidCells = walls([](const Contender& contender) {
                                   return contender.isTiles() || contender.ownRoles.contains(Role::OneWay);
                               }).count();
        for (const auto& [ground, score, reason] : likelyGround([](const Contender& contender) {
                 return contender.claim == Claim::Unknown || contender.claim == Claim::Scenery;
             })) {
            if (score < 2 || 4 * solidCells > ground->cells.count() || ground->cells.surface().shareIn(solid) > 0.6
                || (m_floor && !ground->cells.isFrame() && ground->fullness <= 0.85))
                continue;
            *ground->hint = {ground->isMostlyShaped ? Role::ByTile : Role::Solid, "", reason};
            ground->guess->hasDecorations = true;
            return;
        }
    }

    /// Platforms are jumped through if they are thin, and there is other ground.
    void findOneWayPlatforms()
    {
        const auto isOtherGround = [](const Contender& contender) {
            const bool collides = contender.hint->role == Role::Solid || contender.marked.count() > 0;
            const bool isEmpty = contender.cells.count() == 0 && contender.guess->values.empty();
            return collides && contender.hint->role != Role::None && !isEmpty && contender.claim != Claim::Platforms;
        };
        if (m_floor || std::ranges::none_of(m_all, isOtherGround))
            return;
        const auto isThin = [&](const ImportedObject& object) {
            return object.outlines.empty() || isThinObject(m_imported, object);
        };
        for (Contender& platforms : m_all) {
            if (platforms.claim != Claim::Platforms || platforms.hint->role == Role::None)
                continue;
            const bool isFlat = platforms.layer->kind == ImportedLayer::Kind::Objects
                                    ? std::ranges::all_of(platforms.layer->objects, isThin)
                                    : platforms.cells.count() == 0 || platforms.cells.shareOneCellThick() > 0.7;
            if (const auto planks = shareOfArt(platforms, &TileLook::isPlank); planks ? *planks >= 0.5 : isFlat)
                *platforms.hint = {Role::OneWay, "", "These platforms are thin, and there is other ground."};
        }
    }

    void findSlopes()
    {
        for (Contender& tiles : m_all) {
            if (!tiles.isTiles() || tiles.guess->isStated || tiles.marked.count() > 0 || !m_guess.view.isSideView)
                continue;
            tiles.guess->slopes = tiles.isCollision ? LayerGuess::Slopes::All : LayerGuess::Slopes::Ramps;
        }
    }

    /// Seen from above, nobody outlines a pond but to keep the player out of it.
    void findWaterToWalkAround()
    {
        const auto isOutline = [](const ImportedObject& object) { return !object.picture && object.type.empty(); };
        const auto isOutlinedWalls = [](const Contender& walls) {
            return walls.layer->kind == ImportedLayer::Kind::Objects && walls.hint->role == Role::Solid;
        };
        if (m_guess.view.isSideView || !m_guess.view.isSure || std::ranges::none_of(m_all, isOutlinedWalls))
            return;
        for (Contender& water : m_all) {
            if (water.layer->kind == ImportedLayer::Kind::Objects && !water.guess->isStated && water.hint->mark.empty()
                && headWordOf(water.layer->art.name) == "water" && std::ranges::all_of(water.layer->objects, isOutline))
                *water.hint = {Role::Solid, "", "It outlines water, which one walks around when seen from above."};
        }
    }

    void listAmendments(Cell start)
    {
        for (const auto& [ground, score, reason] : likelyGround([](const Contender&) { return true; })) {
            const Role role = ground->isMostlyShaped && ground->hint->role == Role::None ? Role::ByTile : Role::Solid;
            if (ground->cells.dropFrom(start) > 0)
                m_guess.ifItFalls.push_back(
                    {ground->key, {role, "", "Without it the hero falls out of the map."}, score < 0.5});
        }
        const RoleHint open{.reason = "The hero starts inside it."};
        for (const Contender& wall : m_all) {
            // A layer of walls that leaves no room, or that everything stands in, has the floor in it too.
            const int number = ArtCell::unpack(wall.layer->art.cells.at(start)).number;
            if (const Tileset* tileset = m_imported.tilesetOf(number);
                tileset && wall.hint->role == Role::Solid && wall.isTiles()
                && (wall.fullness > 0.85 || m_sketch.liesUnderMostThings(wall.cells)) && wall.guess->used.size() > 1
                && !wall.guess->isStated)
                m_guess.ifInWall.push_back({keyOfTile(*tileset, number), {.reason = "The hero starts on it."}});
            if (wall.hint->role == Role::Solid && wall.cells.has(start))
                m_guess.ifInWall.push_back(
                    {wall.key, open, wall.claim == Claim::Settled || wall.claim == Claim::Walls});
            for (const ImportedObject& object : wall.layer->objects) {
                const auto own = object.box.contains(m_guess.start.box->centre())
                                     ? hintInObject(m_imported, object, *wall.guess)
                                     : std::nullopt;
                if (own && own->role == Role::Solid)
                    m_guess.ifInWall.push_back({keyOfObjects(*wall.layer, *own), open, !namesSolidObject(own->mark)});
            }
            if (wall.hint->role == Role::ByTile && wall.marked.has(start))
                m_guess.ifInWall.push_back(
                    {wall.key, open, wall.claim != Claim::Unknown || wall.cells.shareOfWindow() < 0.95});
        }
    }

    const ImportedMap& m_imported;
    TileArt& m_art;
    Guess& m_guess;
    Sketch m_sketch;
    std::vector<Contender> m_all;
    const Contender* m_floor = nullptr;
};

} // namespace

Guess firstGuess(const ImportedMap& imported, TileArt& art, const QString& path, bool isSideView)
{
    Guess guess;
    for (const ImportedLayer& layer : imported.layers) {
        std::vector<std::int32_t>& used = guess.layers.emplace_back().used;
        if (layer.kind == ImportedLayer::Kind::Tiles || layer.kind == ImportedLayer::Kind::Values)
            used = layer.art.cells.distinctValues();
        std::erase(used, 0);
    }
    guess.otherStarts = guessStarts(imported, guess.layers);
    if (!guess.otherStarts.empty()) {
        guess.start = guess.otherStarts.front();
        guess.otherStarts.erase(guess.otherStarts.begin());
    }
    RoleWeighing(imported, art, guess).weigh(path, isSideView);
    for (std::size_t index = 1; index < guess.layers.size(); ++index) {
        if (!imported.layers[index].stacksOn.empty())
            guess.layers[index].hasDecorations = guess.layers[index - 1].hasDecorations;
    }
    return guess;
}

} // namespace tilestep
