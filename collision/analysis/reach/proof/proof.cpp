#include "proof.h"

#include "flood.h"

#include <tilestep/analysis/detect/true_geometry.h>
#include <tilestep/geometry/text.h>

namespace tilestep {
namespace {

class Prover {
public:
    explicit Prover(const Flood::Setting& setting)
        : m_setting(setting), m_problem(setting.problem), m_simulation(m_problem.simulation),
          m_book(m_simulation.ruleBook())
    {
    }

    /// The cheapest argument goes first, and it also gives the plainest reason.
    [[nodiscard]] std::optional<Proof> prove() const
    {
        Flood flying(m_setting, {.flies = true});
        const Flood::Outcome inFlight = flying.run();
        if (inFlight != Flood::Outcome::MayReach)
            return inFlight == Flood::Outcome::CannotReach ? std::optional(shutOut(flying)) : std::nullopt;
        if (m_problem.actor().type->rides && !m_simulation.hasCrates()) {
            if (Flood jumping(m_setting, {}); jumping.run() == Flood::Outcome::CannotReach)
                return outOfReach(jumping);
        }
        return tooFewItems();
    }

private:
    [[nodiscard]] const Entity& entity(int index) const { return *m_simulation.actors()[index].entity; }
    [[nodiscard]] const std::string& heroName() const
    {
        const Atlas* atlas = m_problem.atlas;
        return atlas ? atlas->project()[atlas->idOf(m_problem.hero)].name : entity(m_problem.hero).name;
    }
    [[nodiscard]] Box boxOf(int index) const { return m_simulation.boxOf(m_setting.start, index); }

    [[nodiscard]] Box targetBox() const
    {
        const auto* cell = std::get_if<Cell>(&m_problem.target);
        return cell ? m_problem.map().boundsOf(*cell) : boxOf(std::get<int>(m_problem.target));
    }

    /// Not even a hero who flies gets there.
    [[nodiscard]] Proof shutOut(const Flood& flood) const
    {
        const std::string target = m_problem.targetName();
        Proof proof{
            concat(std::holds_alternative<Cell>(m_problem.target) && m_problem.label.empty() ? "The cell at " : "",
                   target, " is walled in: not even a hero who flies could get there."),
            targetBox(), flood.cells()};
        if (const auto* index = std::get_if<int>(&m_problem.target); index && !flood.outlook().mayBePresent(*index)) {
            proof.reason = concat("No rule that can be reached makes ", target, " present.");
            return proof;
        }

        std::vector<int> doors;
        for (const EntityRanges::Range& range : m_setting.entities.ranges) {
            if (m_simulation.actors()[range.entity].solid && !range.moves && flood.outlook().isChangeable(range.entity)
                && !flood.outlook().mayBeAbsent(range.entity))
                doors.push_back(range.entity);
        }
        if (doors.empty() || Flood(m_setting, {.flies = true, .opened = doors}).run() != Flood::Outcome::MayReach)
            return proof;

        // The first that the way cannot do without, of those that the hero can get to.
        constexpr std::size_t kMostTried = 8;
        std::vector<int> near = doors;
        std::erase_if(near, [&](int door) {
            bool isFar = true;
            for (const Cell cell : m_problem.map().cellsUnder(boxOf(door).grown(1)).clippedTo(proof.within.range()))
                isFar = isFar && proof.within.at(cell) == 0;
            return isFar;
        });
        near.resize(std::min(near.size(), kMostTried));
        const auto isNeeded = [&](int door) {
            std::vector<int> others = doors;
            std::erase_if(others, [&](int other) { return other != door && std::ranges::count(near, other) > 0; });
            return Flood(m_setting, {.flies = true, .opened = others}).run() == Flood::Outcome::MayReach;
        };
        const auto door = std::ranges::find_if(near, isNeeded);
        proof.reason = door == near.end()
                           ? concat("Doors that cannot be opened keep ", heroName(), " from ", target, ".")
                           : whyShut(*door, flood.outlook());
        proof.obstacle = door == near.end() ? targetBox() : boxOf(*door);
        return proof;
    }

    [[nodiscard]] std::string whyShut(int door, const RuleOutlook& outlook) const
    {
        const std::string& name = entity(door).name;
        for (const int owner : m_book.reacting()) {
            for (const RuleBook::Rule& rule : m_book.rulesOf(owner)) {
                if (!(owner == door && rule.written->remove) && std::ranges::count(rule.toggle, door) == 0)
                    continue;
                const auto lack = std::ranges::find_if(
                    rule.need, [&](RuleBook::Count need) { return outlook.mostOf(need.item) < need.count; });
                if (lack == rule.need.end())
                    return concat("The way is shut by ", name, ", and ", entity(owner).name, ", which opens it, ",
                                  outlook.mayBePresent(owner) ? "cannot be reached." : "is not there.");
                const std::string& item = m_book.items()[lack->item];
                if (outlook.mostOf(lack->item) == 0 && isGivenBehind(door, lack->item))
                    return concat("The ", item, " is behind its own door: ", name, " needs it.");
                const std::int64_t most = outlook.mostOf(lack->item);
                return concat("The way is shut by ", name, ", which needs ", lack->count, " ", item, ", and ",
                              most == 0 ? "none" : concat("only ", most), " can be had.");
            }
        }
        return concat("The way is shut by ", name, ".");
    }

    [[nodiscard]] bool isGivenBehind(int door, int item) const
    {
        return everythingWithin({.flies = true, .opened = {door}}).first.mostOf(item) > 0;
    }

    /// What may come of the rules, and which may fire, if the hero does not stop at the target.
    [[nodiscard]] std::pair<RuleOutlook, std::set<const RuleBook::Rule*>>
    everythingWithin(Flood::Assumptions assumptions) const
    {
        assumptions.goesPastTarget = true;
        Flood flood(m_setting, std::move(assumptions));
        const bool isWhole = flood.run() != Flood::Outcome::Unknown;
        return {flood.outlook(), isWhole ? flood.fired() : std::set<const RuleBook::Rule*>()};
    }

    /// Only gravity keeps the hero from it.
    [[nodiscard]] Proof outOfReach(Flood& flood) const
    {
        Proof proof{concat("No jump gets ", heroName(), " to ", m_problem.targetName(), ": it is too high or too far."),
                    targetBox(), flood.cells()};
        const auto shortfall = flood.findShortfall();
        if (!shortfall)
            return proof;
        const TileMap& map = m_problem.map();
        const Cell ledge = map.cellAt({shortfall->body.centre().x, shortfall->body.bottom() + 0.5});
        const std::string what = !shortfall->entity       ? "The ledge near " + m_problem.placeName(ledge)
                                 : *shortfall->entity < 0 ? "The target"
                                                          : concat("The entity ", entity(*shortfall->entity).name);
        const std::string pixels = roundedText(std::floor(shortfall->pixels * 10 + 0.05) / 10, 1);
        proof.reason = shortfall->isAcross
                           ? concat(what, " is too far: the best jump comes to it at least ", pixels, " px too low.")
                           : concat(what, " is at least ", pixels, " px higher than the best jump.");
        proof.obstacle = !shortfall->entity       ? shortfall->body.moved({0, shortfall->body.h})
                         : *shortfall->entity < 0 ? targetBox()
                                                  : boxOf(*shortfall->entity);
        return proof;
    }

    /// A flood never spends anything. So each largest set of rules that the hero can afford is tried by itself.
    [[nodiscard]] std::optional<Proof> tooFewItems() const
    {
        constexpr std::size_t kMostSpenders = 10;
        constexpr std::size_t kMostSets = 24;
        std::vector<std::int64_t> asked(m_book.items().size());
        for (const int owner : m_book.reacting()) {
            for (const RuleBook::Rule& rule : m_book.rulesOf(owner))
                std::ranges::for_each(rule.spend, [&](RuleBook::Count spend) { ++asked[spend.item]; });
        }
        if (std::ranges::none_of(asked, [](std::int64_t rules) { return rules > 1; }))
            return std::nullopt;

        const auto found = everythingWithin({});
        std::vector<const RuleBook::Rule*> spenders;
        std::ranges::copy_if(found.second, std::back_inserter(spenders),
                             [](const RuleBook::Rule* rule) { return !rule->spend.empty(); });
        if (spenders.size() > kMostSpenders)
            return std::nullopt;
        const auto lackOf = [&](unsigned chosen) -> std::optional<int> {
            std::map<int, std::int64_t> spent;
            for (std::size_t index = 0; index < spenders.size(); ++index) {
                for (const auto [item, count] :
                     (chosen >> index & 1U) != 0 ? spenders[index]->spend : std::vector<RuleBook::Count>())
                    spent[item] += count;
            }
            const auto over = std::ranges::find_if(
                spent, [&](const auto& entry) { return entry.second > found.first.mostOf(entry.first); });
            return over == spent.end() ? std::nullopt : std::optional(over->first);
        };
        const unsigned all = (1U << spenders.size()) - 1;
        std::vector<unsigned> largest;
        for (unsigned chosen = all; chosen <= all; --chosen) {
            if (!lackOf(chosen)
                && std::ranges::none_of(largest, [&](unsigned other) { return (chosen & ~other) == 0; }))
                largest.push_back(chosen);
        }
        if (!lackOf(all) || largest.size() > kMostSets)
            return std::nullopt;

        const TileMap& map = m_problem.map();
        Proof proof{concat("There is too little ", m_book.items()[*lackOf(all)],
                           " for all that takes it on the way to ", m_problem.targetName(), "."),
                    targetBox(), Grid(map.cols(), map.rows())};
        for (const unsigned chosen : largest) {
            Flood::Assumptions assumptions;
            for (std::size_t index = 0; index < spenders.size(); ++index) {
                if ((chosen >> index & 1U) == 0)
                    assumptions.unused.insert(spenders[index]);
            }
            Flood flood(m_setting, assumptions);
            if (flood.run() != Flood::Outcome::CannotReach)
                return std::nullopt;
            const Grid cells = flood.cells();
            for (const Cell cell : cells.range()) {
                if (cells.at(cell) != 0)
                    proof.within.set(cell, 1);
            }
        }
        return proof;
    }

    const Flood::Setting& m_setting;
    const ReachProblem& m_problem;
    const Simulation& m_simulation;
    const RuleBook& m_book;
};

/// Both are of the chart, and must outlive it.
std::optional<Flood::Setting> settingFor(const ReachProblem& problem, const State& start)
{
    const Resolver* resolver = builtInBehind(*problem.actor().resolver);
    RuleOutlook outlook(problem.simulation, start);
    if (!resolver || resolver->name != "smooth" || !problem.actor().controller || outlook.isChangeable(problem.hero)
        || !start.entities[problem.hero].isInPlay() || !Abilities::of(problem, start, {}) || !problem.isWhole()
        || (problem.atlas && !problem.atlas->rooms()->isExact()))
        return std::nullopt;
    auto entities = EntityRanges::of(problem, start, outlook);
    auto grid = entities ? PositionGrid::of(problem, *entities) : std::nullopt;
    if (!grid)
        return std::nullopt;
    return Flood::Setting{problem, start, std::move(outlook), *std::move(entities), *std::move(grid)};
}

/// A cell in which a hero could be, as near as any to the middle of a room.
Cell openCellOf(const AtlasMap& rooms, int room)
{
    const TileMap& map = rooms.map();
    const Box bounds = rooms.boundsOf(room);
    std::pair best{HUGE_VAL, map.cellAt(bounds.centre())};
    for (const Cell cell : map.cellsUnder(bounds)) {
        if (!map.isSolid(cell))
            best = std::min(best, {(map.boundsOf(cell).centre() - bounds.centre()).length(), cell});
    }
    return best.second;
}

std::optional<Proof> proveNoWayInto(const ReachProblem& problem, const State& start, int room)
{
    const AtlasMap& rooms = *problem.atlas->rooms();
    auto bounds = boundsOfPlay(problem, start);
    if (!bounds || rooms.hasAnyIn(bounds->within, room))
        return std::nullopt;
    // What keeps the hero from a cell of it tells why.
    const ReachProblem inside{problem.simulation, problem.hero, openCellOf(rooms, room),
                              problem.atlas,      {},           problem.label};
    return proveNoWay(inside, start)
        .value_or(Proof{concat("No way leads into ", problem.label, "."), {}, std::move(bounds->within)});
}

} // namespace

std::optional<Proof> proveNoWay(const ReachProblem& problem, const State& start)
{
    if (problem.isMetIn(start))
        return std::nullopt;
    if (const std::optional<Wishes>& wishes = problem.wishes)
        return wishes->rooms.size() == 1 && wishes->firings.empty()
                   ? proveNoWayInto(problem, start, *wishes->rooms.begin())
                   : std::nullopt;
    const ReachProblem charted = problem.charted();
    const State state = problem.charted(start);
    const auto setting = settingFor(charted, state);
    return setting ? Prover(*setting).prove() : std::nullopt;
}

std::optional<BoundsOfPlay> boundsOfPlay(const ReachProblem& problem, const State& start, const std::set<int>& idle)
{
    const ReachProblem charted = problem.charted();
    const State state = problem.charted(start);
    const auto setting = settingFor(charted, state);
    if (!setting)
        return std::nullopt;
    const RuleBook& book = charted.simulation.ruleBook();
    Flood::Assumptions assumptions{.goesPastTarget = true};
    for (const int entity : idle) {
        for (const RuleBook::Rule& rule : book.rulesOf(entity))
            assumptions.unused.insert(&rule);
    }
    Flood flood(*setting, std::move(assumptions));
    if (flood.run() == Flood::Outcome::Unknown)
        return std::nullopt;
    BoundsOfPlay bounds{flood.cells()};
    for (const int entity : book.reacting()) {
        if (std::ranges::any_of(book.rulesOf(entity),
                                [&](const RuleBook::Rule& rule) { return flood.fired().contains(&rule); }))
            bounds.firings.insert(entity);
    }
    return bounds;
}

} // namespace tilestep
