#include "flood.h"

namespace tilestep {

Flood::Flood(const Setting& setting, Assumptions assumptions)
    : m_problem(setting.problem), m_start(setting.start), m_grid(setting.grid), m_entities(setting.entities),
      m_assumptions(std::move(assumptions)), m_outlook(setting.outlook),
      m_abilities(*Abilities::of(m_problem, m_start, {})),
      m_survey(m_problem, m_grid, m_entities, m_outlook, m_abilities), m_placeOfRegion(m_grid.size(), -1)
{
    // A crate can be stood on anywhere, even as it falls.
    m_assumptions.flies = m_assumptions.flies || !m_abilities.best().gravity || m_problem.simulation.hasCrates();
    for (const int entity : m_assumptions.opened)
        m_outlook.open(entity);
}

Flood::Outcome Flood::run()
{
    begin();
    const bool mayReach = spread();
    return m_isUnknown ? Outcome::Unknown : mayReach ? Outcome::MayReach : Outcome::CannotReach;
}

/// Returns whether the target was met.
bool Flood::spread()
{
    const auto* target = std::get_if<int>(&m_problem.target);
    const auto isMet = [&] {
        return !m_assumptions.goesPastTarget
               && (target ? m_outlook.mayBePresent(*target) && m_touches.contains(*target) : m_hasMetCell);
    };
    do {
        while (!m_open.empty() && !isMet() && !m_isUnknown) {
            const int index = m_open.top().second;
            m_open.pop();
            if (!m_marks[index].isBeaten)
                expand(index);
            m_isUnknown = m_isUnknown || --m_workLeft < 0;
        }
    } while (!isMet() && !m_isUnknown && followRules());
    return isMet();
}

std::optional<Flood::Shortfall> Flood::findShortfall()
{
    m_workLeft = 200'000;
    std::make_heap(m_refusals.begin(), m_refusals.end(), std::greater());
    while (!m_refusals.empty() && !m_isUnknown) {
        std::pop_heap(m_refusals.begin(), m_refusals.end(), std::greater());
        const Refusal least = m_refusals.back();
        m_refusals.pop_back();
        if (m_marks[least.mark].isBeaten)
            continue;
        m_extraHeight = std::max(m_extraHeight, least.pixels + 1e-9);
        m_gain.reset();
        m_open.emplace(0, least.mark);
        if (spread() && m_gain) {
            m_gain->pixels = m_extraHeight;
            m_gain->isAcross = least.isAcross;
            return m_gain;
        }
    }
    return std::nullopt;
}

Flood::Place& Flood::placeOf(int region)
{
    int& index = m_placeOfRegion[region];
    if (index < 0) {
        index = static_cast<int>(m_places.size());
        m_places.emplace_back();
    }
    Place& place = m_places[index];
    if (std::exchange(place.isStale, false)) {
        place.site = m_survey.at(m_grid.regionOf(region), m_stride);
        place.hasPushedOut = false;
        --m_workLeft;
    }
    return place;
}

int Flood::flightAt(double speed)
{
    const auto known = std::ranges::find(m_flights, speed, &Abilities::Flight::speed);
    if (known != m_flights.end())
        return static_cast<int>(known - m_flights.begin());
    m_flights.push_back(m_abilities.flightAt(speed));
    return static_cast<int>(m_flights.size()) - 1;
}

/// Whether a mark that has come so far across can be at `y` or higher. If not, that is noted.
bool Flood::isHighEnough(int mark, double across, double y)
{
    if (m_assumptions.flies)
        return true;
    const Abilities::Flight& flight = m_flights[m_marks[mark].flight];
    const double drop = m_abilities.dropAfter(flight, across / m_speed);
    const double lack = m_marks[mark].takeOff - flight.rise + drop - y;
    if (lack <= m_extraHeight)
        return true;
    m_refusals.push_back({lack, mark, drop > 0});
    if (m_extraHeight > 0)
        std::push_heap(m_refusals.begin(), m_refusals.end(), std::greater());
    return false;
}

/// Whether `a` can do all that `b` can.
bool Flood::beats(const Mark& a, const Mark& b) const
{
    return m_assumptions.flies
           || (a.takeOff <= b.takeOff && a.across[0] <= b.across[0] && a.across[1] <= b.across[1]
               && (b.falls || (!a.falls && a.deepest >= b.deepest))
               && m_flights[a.flight].speed >= m_flights[b.flight].speed);
}

/// Returns whether it is news.
bool Flood::add(Mark mark)
{
    Place& place = placeOf(mark.region);
    for (int* link = &place.firstMark; *link >= 0;) {
        Mark& known = m_marks[*link];
        if (beats(known, mark))
            return false;
        known.isBeaten = beats(mark, known);
        if (known.isBeaten)
            *link = known.next;
        else
            link = &known.next;
    }
    mark.isBeaten = false; // whatever became of the one that it was copied from
    mark.next = std::exchange(place.firstMark, static_cast<int>(m_marks.size()));
    m_marks.push_back(mark);
    // Those that have come least far go first, so that a floor is walked before the air above it is filled.
    m_open.emplace(std::min(mark.across[0], mark.across[1]), place.firstMark);
    return true;
}

/// `drop` is how much further than usual it may fall before it rises.
bool Flood::takeOff(int region, double y, double speed, double drop)
{
    if (m_assumptions.flies)
        return add({.deepest = HUGE_VAL, .region = region});
    const double deepest =
        m_abilities.best().airJumps > 0 ? HUGE_VAL : m_grid.regionOf(region).bottom() + m_abilities.coyoteDrop() + drop;
    const double headStart = m_speed - m_stride.x; // a belt or a lift moves it in the frame in which it leaves them
    return add({.takeOff = y,
                .deepest = deepest,
                .across = {headStart, headStart},
                .flight = flightAt(speed),
                .region = region});
}

void Flood::expand(int index)
{
    const int at = m_marks[index].region;
    const Box region = m_grid.regionOf(at);
    Place& place = placeOf(at);
    const Site& site = place.site;
    double top = region.y;
    if (const Mark& mark = m_marks[index]; !m_assumptions.flies) {
        const Abilities::Flight& flight = m_flights[mark.flight];
        top = std::max(top, mark.takeOff - flight.rise
                                + m_abilities.dropAfter(flight, std::min(mark.across[0], mark.across[1]) / m_speed));
        stand(index, site, region);
    }
    place.top = std::min(place.top, top);
    // A higher jump that only leads to a death is not what the level lacks.
    m_mayDie = m_mayDie || (site.mayKill && m_extraHeight == 0);
    touch(index, site, region);
    if (site.mayPushOut && !std::exchange(place.hasPushedOut, true))
        pushOut(at);
    for (const Side side : site.kills ? std::span<const Side>() : std::span(kSides))
        goOn(index, side, site, region);
}

void Flood::stand(int index, const Site& site, const Box& region)
{
    const Mark mark = m_marks[index];
    const Mobility& best = m_abilities.best();
    if (site.highestFooting != HUGE_VAL
        && isHighEnough(index, std::min(mark.across[0], mark.across[1]), site.lowestFooting)) {
        if (takeOff(mark.region, site.highestFooting, best.jumpSpeed) && !m_gain)
            m_gain = Shortfall{.body = m_problem.actor().entity->box.at({region.centre().x, site.highestFooting})};
        // A slope lifts one who is rising, and leaves it its speed.
        if (site.hasSlope && !mark.falls)
            takeOff(mark.region, site.highestFooting, m_flights[mark.flight].speed);
    }
    if (site.hasHold)
        takeOff(mark.region, region.y,
                best.jumpSpeed + (site.hasLift && best.isBoostedByLifts ? m_entities.liftSpeed : 0));
    else if (site.slowsFall)
        takeOff(mark.region, region.y, 0);
}

void Flood::goOn(int index, Side side, const Site& site, const Box& region)
{
    Mark mark = m_marks[index];
    const auto next = m_grid.beside(mark.region, side);
    if (!next || (side == Side::Up && mark.falls))
        return;
    if (const Site& ahead = placeOf(*next).site; ahead.isBlocked || ahead.barred.has(side))
        return;

    const double least = std::min(mark.across[0], mark.across[1]);
    if (site.slides || (site.isUnderCorner && !mark.falls))
        mark.across = {least, least};
    mark.region = *next;
    if (axisOf(side) == Axis::X) {
        const double come = mark.across[side == Side::Left ? 0 : 1];
        if (!isHighEnough(index, come, region.bottom()))
            return;
        const double further = come + m_grid.regionOf(*next).w;
        mark.across = side == Side::Left ? std::array{further, come} : std::array{come, further};
    } else if (side == Side::Down) {
        mark.falls = mark.falls || region.bottom() > mark.deepest;
    } else {
        if (!isHighEnough(index, least, region.y))
            return;
        mark.deepest = mark.deepest == HUGE_VAL ? HUGE_VAL : -HUGE_VAL;
    }
    add(mark);
}

void Flood::touch(int index, const Site& site, const Box& region)
{
    const Box covered = m_grid.coveredFrom(region);
    const double across = std::min(m_marks[index].across[0], m_marks[index].across[1]);
    const auto reaches = [&](const Box& area, std::optional<int> entity, bool isNews) {
        if (!overlaps(covered.grown(-1e-8), area) || !isHighEnough(index, across, area.bottom()))
            return false;
        if (isNews && !m_gain)
            m_gain = Shortfall{.body = m_problem.actor().entity->box.at({region.centre().x, area.bottom()}),
                               .entity = entity.value_or(-1)};
        return true;
    };
    if (const auto* cell = std::get_if<Cell>(&m_problem.target))
        m_hasMetCell = m_hasMetCell || reaches(m_problem.map().boundsOf(*cell), {}, true);
    for (const int range : site.ranges) {
        const auto& [entity, area, moves] = m_entities.ranges[range];
        // A fast pair meets along a straight line, which the hero's real way may leave by up to a stride.
        const Vec2 smaller{std::min(area.w, m_grid.bodySize().x), std::min(area.h, m_grid.bodySize().y)};
        const bool maySweep = moves || m_stride.x > smaller.x || m_stride.y > smaller.y;
        const Box met = m_problem.simulation.actors()[entity].solid ? area.grown(2e-3)
                        : maySweep ? area.swept({m_stride.x, 0}).swept({-m_stride.x, 0})
                                   : area;
        if (!reaches(met, entity, !m_touches.contains(entity)))
            continue;
        const double top = std::max(region.y, met.y - m_grid.bodySize().y) - (maySweep ? m_stride.y : 0);
        double& known = m_touches[entity].try_emplace(m_marks[index].region, top).first->second;
        known = std::min(known, top);
    }
}

/// A box that is in something solid is put out of it by the shortest way along an axis, through whatever is there. That
/// is no longer than the way to the nearest region that is sure to be clear.
void Flood::pushOut(int region)
{
    const Box from = m_grid.regionOf(region);
    std::array<std::vector<int>, 4> rays;
    double longest = HUGE_VAL;
    for (const Side side : kSides) {
        double clear = 0;
        for (auto next = m_grid.beside(region, side); next && clear <= m_entities.crateLength;
             next = m_grid.beside(*next, side)) {
            const Box there = m_grid.regionOf(*next);
            if (signOf(side) * (there.edge(opposite(side)) - from.edge(side)) > longest)
                break;
            rays[static_cast<int>(side)].push_back(*next);
            clear += placeOf(*next).site.isClear ? there.size()[axisOf(side)] : 0;
            if (clear > m_entities.crateLength)
                longest = std::min(longest, signOf(side) * (there.edge(side) - from.edge(opposite(side)))
                                                - (clear - m_entities.crateLength));
        }
        m_workLeft -= std::ssize(rays[static_cast<int>(side)]);
    }
    for (const Side side : kSides) {
        for (const int next : rays[static_cast<int>(side)]) {
            const Box there = m_grid.regionOf(next);
            if (signOf(side) * (there.edge(opposite(side)) - from.edge(side)) > longest + 1e-3)
                break;
            const Site& site = placeOf(next).site;
            for (const int range : site.ranges)
                m_touches.try_emplace(m_entities.ranges[range].entity);
            if (!site.isBlocked)
                takeOff(next, there.y, m_fastestRise);
        }
    }
}

std::vector<int> Flood::touched() const
{
    std::vector<int> entities;
    std::ranges::transform(m_touches, std::back_inserter(entities), [](const auto& entry) { return entry.first; });
    return entities;
}

Grid Flood::cells() const
{
    const TileMap& map = m_problem.map();
    Grid cells(map.cols(), map.rows());
    for (const Place& place : m_places) {
        if (place.firstMark < 0)
            continue;
        const Box region = m_grid.regionOf(m_marks[place.firstMark].region);
        const Box covered = m_grid.coveredFrom(
            Box::between({region.x, std::min(place.top, region.bottom())}, {region.right(), region.bottom()}));
        for (const Cell cell : map.cellsUnder(covered.grown(-1e-8)).clippedTo(map.range())) {
            if (cells.at(cell) == 0)
                cells.set(cell, 1);
        }
    }
    return cells;
}

} // namespace tilestep
