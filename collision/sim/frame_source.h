#pragma once

#include <tilestep/sim/simulation.h>

namespace tilestep {

/// Where the frames of a run come from. This class is the built-in simulation; an outside engine and a game's recording
/// derive from it. Each hands out a Simulation, so rewinding, Why, the detectors and the searches work on all alike.
class FrameSource {
public:
    struct Options {
        double fps = 60;
        std::optional<int> entity; ///< for a source that moves only one; by default, the first that input drives
        bool forgiving = false;    ///< if the source fails, step() throws nothing and the built-in code does the move
        bool lean = false;         ///< the run is only to be judged, so a game may leave out what that does not need
    };

    explicit FrameSource(Rules rules) : m_rules(std::move(rules)) {}
    virtual ~FrameSource() = default;

    [[nodiscard]] const Rules& rules() const { return m_rules; }

    /// What stands for it in a list of resolvers. Empty unless it can take a resolver's place.
    [[nodiscard]] virtual std::string name() const { return {}; }

    [[nodiscard]] virtual Result<Simulation> load(const Level& level, const Options& options)
    {
        return Simulation::create(level, options.fps, m_rules);
    }

    /// The entity to follow, if the user has chosen none.
    [[nodiscard]] virtual std::optional<int> mainEntity(const Simulation& loaded) const { return loaded.mainEntity(); }

    /// False if the frames are what they are, whatever the keys.
    [[nodiscard]] virtual bool takesInput() const { return true; }

    /// Whether a step waits for another program, so that it can take any time at all, and can throw.
    [[nodiscard]] virtual bool mayWait() const { return false; }

    /// Whether it is a whole running game, which has entities, a start and a frame rate of its own.
    [[nodiscard]] virtual bool isGame() const { return false; }

    /// `tell` gets the message of the first failure, on the thread that meets it, and must not call the source.
    virtual void onFailure(const std::function<void(const std::string&)>& /*tell*/) {}

    /// Makes every step that would wait fail from now on, those under way included, and tells nobody.
    virtual void stop() {}

private:
    Rules m_rules;
};

/// What there is to a frame of another program's making, beyond its EntityStates.
class OutsideFrame {
public:
    virtual ~OutsideFrame() = default;

    [[nodiscard]] virtual const TileMap& map() const = 0;
    [[nodiscard]] virtual Vec2 sizeOf(int entity) const = 0;

    /// Whether the entity was put where it is, and did not travel there.
    [[nodiscard]] virtual bool isTeleported(int entity) const = 0;
};

/// Makes a Simulation's frames in place of its controllers. Each function completes the Simulation's of the same name.
class OutsideStepper {
public:
    virtual ~OutsideStepper() = default;

    virtual void start(const Simulation& simulation, State& state) const = 0;
    virtual void step(const Simulation& simulation, State& state, const Input& input, FrameReport* report) const = 0;
    virtual void expect(const State& state, std::span<const Input> inputs) const = 0;
};

/// The Body that a Simulation gives to its controllers, with what a FrameSource needs to put in a move that was made
/// elsewhere. Such a move is traced and judged like any other.
class SourceBody : public Body {
public:
    /// Says where a move ends.
    using Outcome = decltype(Resolver::resolve);

    using Body::Body;
    [[nodiscard]] static SourceBody& of(Body& body) { return static_cast<SourceBody&>(body); }

    /// As move(), with `outcome` in place of the entity's resolver.
    virtual Contacts moveAs(const Outcome* outcome, Vec2 delta, Stance stance) = 0;

    /// Null unless the entity is being traced.
    [[nodiscard]] virtual EntityTrace* trace() = 0;

    /// The solid entities within `distance` pixels, and perhaps a few beyond.
    [[nodiscard]] virtual std::vector<Box> obstaclesWithin(double distance) const = 0;
};

} // namespace tilestep
