#include <tilestep/resolve/colliders.h>
#include <tilestep/sim/controllers.h>

namespace tilestep {
namespace {

/// A step moves the position to the next cell at once, which reserves that cell. Only the picture glides after it.
class GridWalker final : public Controller {
public:
    explicit GridWalker(const Settings& fields)
        : m_stepFrames(fields.number("step_frames")), m_falls(fields.number("gravity") > 0)
    {
    }

    void advance(Body& body, const Input& input) const override
    {
        EntityState& state = body.state;
        double& framesLeft = state.memory[0];
        if (framesLeft <= 0) {
            const Vec2 from = state.position;
            state.contacts = {};
            takeStep(body, input.direction());
            state.drawOffset = from - state.position;
            state.velocity = (state.position - from) / (m_stepFrames * body.dt);
            framesLeft = state.position == from ? 0 : m_stepFrames;
        }
        if (framesLeft > 0) {
            state.drawOffset = state.drawOffset * (std::max(framesLeft - 1, 0.0) / framesLeft);
            --framesLeft;
        }
    }

    [[nodiscard]] Handling handling(const TileMap& /*map*/) const override
    {
        return {.keys = Input::holding({Action::Left, Action::Right, Action::Up, Action::Down}).keys,
                .oppositesCancel = true};
    }

private:
    static Vec2 oneCell(const Body& body, Side side)
    {
        return Vec2::along(axisOf(side), signOf(side) * body.map.tileSize()[axisOf(side)]);
    }

    static bool besideClimbable(const Body& body, const Box& box)
    {
        const Box reach = box.grown(-slackFor(box));
        for (const Cell cell :
             body.map.cellsUnder(hull(reach.moved(oneCell(body, Side::Left)), reach.moved(oneCell(body, Side::Right))))
                 .clippedTo(body.map.range())) {
            if (const Tile* tile = body.map.tileAt(cell); tile && tile->climbable)
                return true;
        }
        return false;
    }

    /// Whether it has something to hold on to: a ladder, or a climbable wall beside it or, at the wall's top, below.
    static bool clings(const Body& body)
    {
        const Box box = body.box();
        return body.ladderIn(box.grown(-slackFor(box))) || besideClimbable(body, box.swept(oneCell(body, Side::Down)));
    }

    /// The `down` contact alone would not do: some resolvers also report it on arriving at the floor a cell below.
    static bool stands(const Body& body)
    {
        const Box box = body.box();
        return body.tryMove(box, oneCell(body, Side::Down)).box.y <= box.y + slackFor(box);
    }

    void takeStep(Body& body, Vec2 direction) const
    {
        const Box box = body.box();
        if (m_falls && !stands(body) && !clings(body)) {
            body.note("Nothing holds it, so it falls.");
            body.move(oneCell(body, Side::Down));
            return;
        }

        Contacts refused;
        for (const Axis axis : kAxes) {
            if (std::abs(direction[axis]) < 0.5 || body.state.position != box.position())
                continue;
            const Side side = leadingSide(axis, direction[axis]);
            const Box inner = box.grown(-slackFor(box));
            if (m_falls && side == Side::Up && !body.ladderIn(inner) && !besideClimbable(body, box)) {
                body.note("There is no ladder or climbable wall to go up.");
                continue;
            }
            if (axis == Axis::X)
                body.state.facesLeft = side == Side::Left;
            const bool ontoLadder = side == Side::Down && body.ladderIn(inner.moved(oneCell(body, side)));
            refused.add(body.move(oneCell(body, side), {.dropThrough = ontoLadder}));
        }
        body.state.contacts = refused;
        if (m_falls && stands(body))
            body.state.contacts.set(Side::Down);
    }

    double m_stepFrames;
    bool m_falls;
};

} // namespace

ControllerType gridController()
{
    using Kind = Setting::Kind;
    static constexpr std::array kFields{
        SettingRow("step_frames", Kind::Integer, 8, "Step time", "frames", "Frames that one step takes.").within(1),
        SettingRow("gravity", Kind::Number, 0, "Gravity", "px/s²",
                   "0 for none. With any more it falls, a cell each step.")
            .inPixels()
            .whenTrue(1)};
    ControllerType type{.name = "grid",
                        .role = ControllerType::Role::Player,
                        .fields = settingsOf(kFields),
                        .create = createFromFields<GridWalker>,
                        .memory = {"frames_left"},
                        .resolver = "grid",
                        .solid = true,
                        .rides = true,
                        .pushes = true};
    if (!kCompact) {
        type.summary = "Steps from cell to cell.";
        type.label = "Cell by cell";
        type.memoryLabels = {{"step ends in", "What is left of the glide to its cell.", MemoryLabel::Unit::Frames}};
        type.preset = [](Entity& entity, const Box& cell, const Level&) { entity.box = cell; };
    }
    return type;
}

} // namespace tilestep
