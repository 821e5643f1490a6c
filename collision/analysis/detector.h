#pragma once

#include <tilestep/sim/simulation.h>

namespace tilestep {

struct JudgedMove;

/// Something that went wrong with one entity in one frame.
struct Finding {
    enum class Kind : std::uint8_t {
        SpawnInSolid,
        Embedded,
        OutOfBounds,
        Tunnelled,
        PushedBack,
        NotFlush,
        Snagged,
        Jitter,
        SubstepCap,
        Crushed
    };
    static constexpr std::array<std::string_view, 10> kKindNames{
        "spawn_in_solid", "embedded", "out_of_bounds", "tunnelled",   "pushed_back",
        "not_flush",      "snagged",  "jitter",        "substep_cap", "crushed"};

    Kind kind = Kind::Embedded;
    int entity = 0;
    int frame = 0;
    Vec2 at; ///< the entity's position as the move began
    std::string message;

    /// What findings of one kind and entity have in common if one fault is behind them, such as "sideways into a
    /// slope". It has no numbers in it.
    std::string cause;
    double pixels = 0; ///< how far wrong it is: the depth, the gap or the distance; 0 where there is no such thing
    int room = 0;      ///< of a project; `entity` and `at` are that room's

    [[nodiscard]] std::string_view kindName() const { return kKindNames[static_cast<std::size_t>(kind)]; }

    friend bool operator==(const Finding&, const Finding&) = default;
};

/// Judges one move against the true geometry, whatever the resolver says of it, and appends what is wrong. Correct
/// sliding, resting, reversing and stopping are never findings. The findings' entity and frame are left at 0.
void judgeMove(const TileMap& map, const Resolver& resolver, const Move& move, const Box& end,
               std::vector<Finding>& findings);

/// A move of nothing, for asking what is solid to an actor whose box is `box`.
[[nodiscard]] Move standingMove(const Simulation::Actor& actor, const Box& box);

struct DetectorOptions {
    /// Gaps and depths of up to this many pixels are no finding. If absent, it is each resolver's own.
    std::optional<double> tolerance;
    std::set<Finding::Kind> ignored;
};

/// Judges the moves of a run, frame after frame.
class Detector {
public:
    /// It judges every entity, or `only` one. In a project it follows the player from room to room.
    explicit Detector(Simulation simulation, std::optional<int> only = {}) : Detector(std::move(simulation), only, {})
    {
    }
    Detector(Simulation simulation, std::optional<int> only, DetectorOptions options);

    /// The moving entities that overlap solid area before anything has moved: all, or the first `most`.
    [[nodiscard]] std::vector<Finding> atStart(const State& state) const { return atStart(state, SIZE_MAX); }
    [[nodiscard]] std::vector<Finding> atStart(const State& state, std::size_t most) const;

    /// Steps the simulation, and returns what went wrong in that frame.
    const std::vector<Finding>& step(State& state, const Input& input, FrameReport& report);
    const std::vector<Finding>& step(State& state, const Input& input) { return step(state, input, m_report); }

    /// Call this before going on from a frame that does not follow the last one.
    void forget();

private:
    /// How an entity has moved lately, to tell when it alternates.
    struct Oscillation {
        Vec2 wanted;
        Vec2 lastWanted;
        Vec2 position;
        Vec2 lastStep; ///< as the resolver sees it
        bool grounded = false;
        int alternations = 0;

        // What the level explains of the frame under way.
        bool shoved = false;    ///< a platform, or another solid entity, moved it
        bool wasShoved = false; ///< in the frame before
        bool climbs = false;    ///< it went across slopes or steps
        bool ranOutOfGround = false;
    };

    [[nodiscard]] bool judges(int entity) const { return entity >= m_first && entity < m_end; }
    [[nodiscard]] Oscillation& oscillationOf(int entity) { return m_oscillations[entity - m_first]; }
    void enter(int room);
    void judge(const State& state, const FrameReport& report, int entity, const Move& move, const Resolution& end);
    void noteMove(int entity, const JudgedMove& judged, Contacts contacts);
    void dropIgnored(const State& state, std::vector<Finding>& findings) const;
    void findJitter(const State& state, bool steadyInput, const FrameReport& report);

    Simulation m_simulation;
    DetectorOptions m_options;
    std::optional<EntityId> m_only;
    int m_first = 0; ///< the entities that it judges
    int m_end = 0;
    bool m_hasPlatforms = false;
    std::vector<int> m_moving; ///< those of them that can make a move
    FrameReport m_report{.isBrief = true};
    std::vector<Finding> m_findings;
    std::vector<Oscillation> m_oscillations;
    std::optional<Input> m_lastInput; ///< absent if there is no frame to go on from
};

} // namespace tilestep
