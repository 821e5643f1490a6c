#pragma once

#include "site.h"

#include <deque>
#include <queue>

namespace tilestep {

/// Finds all the places where a hero could ever be, and some where it could not. If the target is not among them, no
/// input leads there.
///
/// It spreads from region to region. What spreads is a flight: where it took off, and how far across it has come, which
/// together say how high the hero can still be. Wherever there is footing a new flight begins. Rules that may fire add
/// to what the hero may have and do, and open the way through what they may remove.
class Flood {
public:
    /// What does not change from one flood of a problem to the next.
    struct Setting {
        const ReachProblem& problem;
        const State& start;
        RuleOutlook outlook;
        EntityRanges entities;
        PositionGrid grid;
    };

    struct Assumptions {
        bool flies = false;
        std::vector<int> opened;                ///< entities that may be absent or present, whatever the rules
        std::set<const RuleBook::Rule*> unused; ///< rules that never fire
        bool goesPastTarget = false;
    };

    enum class Outcome : std::uint8_t { MayReach, CannotReach, Unknown };

    /// The least by which all jumps would have to be higher.
    struct Shortfall {
        double pixels = 0;
        bool isAcross = false;     ///< the jump that fails is on its way down
        Box body;                  ///< the hero, where that jump would get to
        std::optional<int> entity; ///< which it would touch there, or -1 for the target cell; absent if it would land
    };

    /// `setting` must outlive it.
    Flood(const Setting& setting, Assumptions assumptions);

    [[nodiscard]] Outcome run();

    // These are for after run().
    [[nodiscard]] const RuleOutlook& outlook() const { return m_outlook; }
    [[nodiscard]] const std::set<const RuleBook::Rule*>& fired() const { return m_fired; }
    [[nodiscard]] std::vector<int> touched() const;
    [[nodiscard]] Grid cells() const;

    /// Makes the jumps higher and higher until the target is met. Absent if that takes long.
    [[nodiscard]] std::optional<Shortfall> findShortfall();

private:
    /// A flight, as it is in one region.
    struct Mark {
        double takeOff = 0;             ///< the box's y
        double deepest = 0;             ///< once below this y it only falls
        std::array<double, 2> across{}; ///< the least that it has come across at the region's left and right
        int flight = 0;
        bool falls = false;
        int region = 0;
        int next = -1; ///< in the same region
        bool isBeaten = false;
    };

    struct Place {
        Site site;
        bool isStale = true;
        bool hasPushedOut = false;
        int firstMark = -1;
        double top = HUGE_VAL; ///< the highest that the box gets in it
    };

    /// A step that a mark was too low for.
    struct Refusal {
        double pixels = 0;
        int mark = 0;
        bool isAcross = false;

        friend bool operator>(const Refusal& a, const Refusal& b) { return a.pixels > b.pixels; }
    };

    // Spreading, in flood.cpp.
    [[nodiscard]] bool spread();
    [[nodiscard]] Place& placeOf(int region);
    [[nodiscard]] int flightAt(double speed);
    [[nodiscard]] bool isHighEnough(int mark, double across, double y);
    [[nodiscard]] bool beats(const Mark& a, const Mark& b) const;
    bool add(Mark mark);
    bool takeOff(int region, double y, double speed, double drop = 0);
    void expand(int index);
    void stand(int index, const Site& site, const Box& region);
    void goOn(int index, Side side, const Site& site, const Box& region);
    void touch(int index, const Site& site, const Box& region);
    void pushOut(int region);

    // Rules, in flood_rules.cpp.
    void begin();
    void arrive(Vec2 position, double speed, bool mayBeInCrate);
    [[nodiscard]] bool followRules();
    void fire(int entity, const RuleBook::Rule& rule);
    void moveBy(int entity, const RuleBook::Rule& rule);
    void sendTo(int entity, double speed);
    void takeStock();
    void lookAgain(int region);

    const ReachProblem& m_problem;
    const State& m_start;
    const PositionGrid& m_grid;
    const EntityRanges& m_entities;
    Assumptions m_assumptions;
    RuleOutlook m_outlook;
    Abilities m_abilities;
    SiteSurvey m_survey;

    std::set<const RuleBook::Rule*> m_fired;
    std::set<int> m_changes;
    std::set<int> m_respawns;                       ///< checkpoints, or -1 for the hero's start
    std::map<int, std::map<int, double>> m_touches; ///< by entity and region, the highest at which the box touches it
    Vec2 m_fastestLaunch;
    double m_fastestRise = 0; ///< pixels a second
    double m_speed = 0;       ///< the most pixels across in a frame of a flight
    Vec2 m_stride;            ///< the most pixels in any frame

    std::vector<int> m_placeOfRegion;
    std::deque<Place> m_places;
    std::vector<Mark> m_marks;
    std::vector<Abilities::Flight> m_flights;
    std::priority_queue<std::pair<double, int>, std::vector<std::pair<double, int>>, std::greater<>> m_open;
    std::vector<Refusal> m_refusals; ///< a heap, once the shortfall is being sought
    double m_extraHeight = 0;
    std::optional<Shortfall> m_gain; ///< the first thing that the latest extra height led to

    std::int64_t m_workLeft = 4'000'000;
    bool m_mayDie = false;
    bool m_hasMetCell = false;
    bool m_isUnknown = false;
};

} // namespace tilestep
