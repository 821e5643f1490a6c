#include "footing.h"
#include "jump_curve.h"

#include <tilestep/sim/controllers.h>
#include <tilestep/world/shape_lookup.h>

namespace tilestep {
namespace {

class Platformer final : public BoundedController {
public:
    enum Slot : std::uint8_t {
        Coyote, ///< frames left in which a jump still counts as from the ground
        Buffer, ///< frames left in which a press of jump still waits for the ground
        AirJumpsUsed,
        Mode,
        Timer, ///< frames left in a dash, a wall jump or a drop
        DashUsed,
        KeysHeld, ///< Input::keys of the frame before
        Started,
    };

    explicit Platformer(const Settings& fields)
        : m_curve(fields), m_speed(fields.number("speed")), m_acceleration(fields.number("acceleration")),
          m_braking(fields.number("braking")), m_airControl(fields.number("air_control")),
          m_jumpCut(fields.number("jump_cut")), m_coyoteFrames(fields.number("coyote_frames")),
          m_bufferFrames(fields.number("buffer_frames")), m_airJumps(fields.number("air_jumps")),
          m_wallJump(fields.number("wall_jump")), m_wallSlide(fields.number("wall_slide")),
          m_dash(fields.number("dash")), m_dashFrames(fields.number("dash_frames")),
          m_climbSpeed(fields.number("climb_speed")), m_cornerCorrection(fields.number("corner_correction")),
          m_centresOnLadders(fields.flag("ladder_centring")), m_isBoostedByLifts(fields.flag("lift_boost"))
    {
    }

    void advance(Body& body, const Input& input) const override
    {
        Step step{body, input};
        auto& memory = body.state.memory;
        // A run begins without contacts, yet a hero who starts on the floor can jump on its first frame.
        if (std::exchange(memory[Started], 1) == 0 && body.state.velocity.y >= 0)
            step.grounded = body.tryMove(body.box(), {0, kProbe}).contacts.has(Side::Down);
        if (step.grounded || step.gait == Gait::Climbing) {
            memory[Coyote] = m_coyoteFrames + 1;
            memory[AirJumpsUsed] = memory[DashUsed] = 0;
        }
        if (step.pressed(Action::Jump))
            memory[Buffer] = m_bufferFrames + 1;

        climb(step);
        jump(step);
        dash(step);
        step.floor = step.grounded ? &body.tileUnderfoot() : nullptr;
        accelerate(step);
        move(step);

        // However weak the gravity, a drop lasts until the feet are through.
        if (step.gait == Gait::Dropping && memory[Timer] == 1 && standsOnOneWay(body))
            ++memory[Timer];
        for (const Slot slot : {Coyote, Buffer, Timer})
            memory[slot] = std::max(memory[slot] - 1, 0.0);
        const bool endsAtApex = step.holdsJump() || step.gait == Gait::LeavingLadder;
        if (memory[Timer] == 0 && step.gait != Gait::Climbing && (!endsAtApex || body.state.velocity.y >= 0))
            step.setGait(Gait::Free);
        memory[KeysHeld] = input.keys;
    }

    [[nodiscard]] Handling handling(const TileMap& map) const override
    {
        const bool climbsOrDrops = map.hasCollisionShapes(CollisionShape::Role::Ladder)
                                   || map.hasCollisionShapes(CollisionShape::Role::OneWay)
                                   || std::ranges::any_of(map.tiles(), [](const auto& entry) {
                                          return entry.second.shape.type == Shape::Type::Ladder
                                                 || entry.second.shape.type == Shape::Type::OneWay;
                                      });
        Input used = Input::holding({Action::Left, Action::Right, Action::Jump});
        used.set(Action::Up, climbsOrDrops);
        used.set(Action::Down, climbsOrDrops);
        used.set(Action::Dash, m_dash > 0);
        return {.keys = used.keys,
                .walksDiagonally = false,
                .heldKeysSlot = KeysHeld,
                .runUpSpeed = m_speed,
                .oppositesCancel = true};
    }

    void launch(EntityState& state, const Launch& velocity) const override
    {
        Controller::launch(state, velocity);
        state.boost.x = velocity.x.value_or(state.boost.x);
        const auto mode = static_cast<Gait>(floorToInt(state.memory[Mode]));
        if (velocity.y || mode == Gait::Climbing || mode == Gait::Dashing)
            state.memory[Mode] = state.memory[Timer] = 0;
        if (!velocity.y)
            return;
        // Or a jump would take the place of the launch.
        state.memory[Coyote] = 0;
        state.memory[Started] = 1;
        state.contacts.set(Side::Down, state.contacts.has(Side::Down) && *velocity.y >= 0);
    }

    [[nodiscard]] Mobility mobility(double dt) const override
    {
        return {.speed = std::max({m_speed, m_wallJump, m_dash, m_climbSpeed}),
                .nudge = m_cornerCorrection,
                .gravity = m_curve.gravity(),
                .jumpSpeed = m_curve.takeOffSpeed(dt),
                .climbSpeed = m_climbSpeed,
                .airJumps = m_airJumps,
                .coyoteFrames = m_coyoteFrames,
                .dashFrames = m_dash > 0 ? m_dashFrames : 0,
                .jumpsOffWalls = m_wallJump > 0,
                .slidesDownWalls = m_wallSlide > 0,
                .isBoostedByLifts = m_isBoostedByLifts};
    }

private:
    /// One who has jumped off a ladder cannot take hold of one until the top of that jump, held or not.
    enum class Gait : std::uint8_t {
        Free,
        Jumping,
        Climbing,
        Dashing,
        WallJumping,
        Dropping,
        LadderJumping,
        LeavingLadder
    };

    static constexpr double kProbe = 1e-3;
    static constexpr int kWallJumpFrames = 8;
    static constexpr int kDropFrames = 4;

    /// One frame's view of the entity.
    struct Step {
        Body& body;
        const Input& input;
        Vec2 direction{std::clamp(input.direction().x, -1.0, 1.0), std::clamp(input.direction().y, -1.0, 1.0)};
        bool grounded = body.state.contacts.has(Side::Down);
        Gait gait = static_cast<Gait>(floorToInt(body.state.memory[Mode]));
        Input held{static_cast<std::uint32_t>(std::max(body.state.memory[KeysHeld], 0.0))}; ///< in the frame before
        const Tile* floor = nullptr; ///< once its jump is decided, if it is still grounded

        [[nodiscard]] bool pressed(Action action) const { return input.has(action) && !held.has(action); }
        [[nodiscard]] bool holdsJump() const { return gait == Gait::Jumping || gait == Gait::LadderJumping; }
        void setGait(Gait next, double frames = 0)
        {
            gait = next;
            body.state.memory[Mode] = static_cast<int>(gait);
            body.state.memory[Timer] = frames;
        }
    };

    static Box spineOf(const Box& box)
    {
        return {box.centre().x - kProbe, box.y + kProbe, 2 * kProbe, box.h - 2 * kProbe};
    }

    /// The x of the middle of the ladder that it holds or stands on.
    static double ladderMiddle(const Body& body)
    {
        const Box box = body.box();
        double middle = body.map.boundsOf(body.map.cellAt(box.centre())).centre().x;
        ShapeLookup(body.map).forEachPart(box.swept({0, 2 * kProbe}), [&](const PlacedShape& placed, const Trapezoid&) {
            if (placed.shape->role == CollisionShape::Role::Ladder)
                middle = placed.origin.x + placed.shape->bounds().centre().x;
        });
        // A wide one, such as a net, is climbed anywhere.
        return std::abs(middle - box.centre().x) <= std::max(body.map.tileSize().x, box.w) / 2 ? middle
                                                                                               : box.centre().x;
    }

    static void climb(Step& step)
    {
        if (step.gait != Gait::Climbing && (step.gait != Gait::Free || std::abs(step.direction.y) <= 0.5))
            return;
        const Box box = step.body.box();
        const Box spine = spineOf(box);
        const auto onLadder = [&] { return step.body.ladderIn(spine); };
        const auto overLadder = [&] { return step.body.ladderIn({spine.x, box.bottom() + kProbe, spine.w, kProbe}); };
        if (step.gait == Gait::Climbing) {
            if (!onLadder() || (step.grounded && step.direction.y >= 0 && !overLadder())) {
                step.setGait(Gait::Free);
                step.body.state.velocity.y = 0;
            }
            return;
        }
        if (step.direction.y > 0 && step.grounded ? overLadder() : onLadder()) {
            step.setGait(Gait::Climbing);
            step.body.note("It took hold of a ladder.");
        }
    }

    /// The side on which a wall is within a pixel, if any.
    static std::optional<Side> wallBeside(const Body& body)
    {
        for (const Side side : {Side::Left, Side::Right}) {
            if (body.tryMove(body.box(), Vec2::along(Axis::X, signOf(side))).contacts.has(side))
                return side;
        }
        return std::nullopt;
    }

    static bool standsOnOneWay(const Body& body)
    {
        const auto held = [&](Stance stance) {
            return body.tryMove(body.box(), {0, kProbe}, stance).contacts.has(Side::Down);
        };
        return held({}) && !held({.dropThrough = true});
    }

    void jump(Step& step) const
    {
        Body& body = step.body;
        auto& memory = body.state.memory;
        if (step.holdsJump() && !step.input.has(Action::Jump)) {
            body.state.velocity.y *= m_jumpCut;
            step.setGait(step.gait == Gait::LadderJumping ? Gait::LeavingLadder : Gait::Free);
            body.note("Jump was released while rising, so the jump was cut.");
        }
        if (memory[Buffer] == 0)
            return;

        const bool onOneWay = step.grounded && step.direction.y > 0.5 && standsOnOneWay(body);
        if (onOneWay) {
            step.setGait(Gait::Dropping, kDropFrames);
            body.note("Down and jump: it drops through the platform.");
        } else if (memory[Coyote] > 0) {
            body.note(!step.grounded && step.gait != Gait::Climbing ? "It jumped in the air, within its coyote frames."
                      : step.pressed(Action::Jump)                  ? "It jumped."
                                                                    : "It jumped on a buffered press.");
            step.setGait(step.gait == Gait::Climbing && !step.grounded ? Gait::LadderJumping : Gait::Jumping);
        } else if (const auto wall = m_wallJump > 0 ? wallBeside(body) : std::nullopt) {
            body.state.velocity.x = -signOf(*wall) * m_wallJump;
            body.state.boost = {};
            body.state.facesLeft = *wall == Side::Right;
            step.setGait(Gait::WallJumping, kWallJumpFrames);
            body.note("It jumped off a wall.");
        } else if (step.pressed(Action::Jump) && memory[AirJumpsUsed] < m_airJumps) {
            ++memory[AirJumpsUsed];
            step.setGait(Gait::Jumping);
            body.note("It used an air jump.");
        } else {
            if (step.pressed(Action::Jump))
                body.note("Jump was pressed in the air, with no coyote frames or air jumps left.");
            return;
        }
        if (!onOneWay)
            takeOff(body);
        memory[Buffer] = memory[Coyote] = 0;
        step.grounded = false;
    }

    void takeOff(Body& body) const
    {
        body.state.velocity.y = -m_curve.takeOffSpeed(body.dt);
        if (const Vec2 lift = body.liftVelocity(); m_isBoostedByLifts && lift != Vec2{}) {
            wearOffBoost(body.state, 1);
            body.state.velocity = body.state.velocity + lift;
            body.state.boost.x = lift.x;
            body.note("The platform's velocity was added to the jump.");
        }
    }

    void dash(Step& step) const
    {
        EntityState& state = step.body.state;
        if (step.direction.x != 0 && step.gait != Gait::Dashing && step.gait != Gait::WallJumping)
            state.facesLeft = step.direction.x < 0;
        if (m_dash > 0 && step.pressed(Action::Dash) && state.memory[DashUsed] == 0) {
            state.memory[DashUsed] = 1;
            step.setGait(Gait::Dashing, m_dashFrames);
            step.body.note("It dashed.");
        }
    }

    void accelerate(const Step& step) const
    {
        const Body& body = step.body;
        Vec2& velocity = body.state.velocity;
        if (step.gait == Gait::Dashing) {
            body.state.boost = {};
            velocity = {body.state.facesLeft ? -m_dash : m_dash, 0};
        } else if (step.gait == Gait::Climbing) {
            body.state.boost = {};
            velocity = step.direction * m_climbSpeed;
            if (m_centresOnLadders && velocity.x == 0 && velocity.y != 0)
                velocity.x =
                    std::clamp((ladderMiddle(body) - body.box().centre().x) / body.dt, -m_climbSpeed, m_climbSpeed);
        } else {
            if (step.gait != Gait::WallJumping)
                run(step);
            fall(step);
        }
    }

    void run(const Step& step) const
    {
        EntityState& state = step.body.state;
        const double own = state.velocity.x - state.boost.x;
        const double wanted = step.direction.x * m_speed;
        const bool brakes = m_braking > 0 && own * (wanted - own) < 0;
        const double most = (brakes ? m_braking : m_acceleration) * step.body.dt;
        const double next = most > 0 ? std::clamp(wanted, own - most, own + most) : wanted;
        state.velocity.x = withFriction(own, next, step.floor ? step.floor->friction : m_airControl);
        if (state.boost.x != 0)
            state.velocity.x += state.boost.x;
    }

    void fall(const Step& step) const
    {
        EntityState& state = step.body.state;
        state.velocity.y =
            m_curve.gravity().after(state.velocity.y, step.body.dt, !step.grounded && step.input.has(Action::Jump));
        if (m_wallSlide > 0 && state.velocity.y > m_wallSlide && step.direction.x != 0
            && state.contacts.has(leadingSide(Axis::X, step.direction.x))) {
            state.velocity.y = m_wallSlide;
            step.body.note("It slides down the wall.");
        }
    }

    void move(const Step& step) const
    {
        Body& body = step.body;
        const Vec2 belt{step.floor ? beltSpeed(body, *step.floor, tileUnder).x : 0, 0};
        const Vec2 delta = (body.state.velocity + belt) * body.dt;
        if (delta.y < 0 && step.gait != Gait::Climbing) {
            Contacts ways;
            ways.set(Side::Left, delta.x <= 0);
            ways.set(Side::Right, delta.x >= 0);
            nudgePastCorner(body, Axis::Y, delta.y, m_cornerCorrection, ways);
        }
        // Climbing down goes through the ladder's own top, but not through a platform at its foot.
        const Vec2 feet{body.box().centre().x, body.box().bottom() + delta.y};
        const bool descending = step.gait == Gait::Dropping
                                || (step.gait == Gait::Climbing && delta.y > 0
                                    && body.ladderIn({feet.x - kProbe, feet.y, 2 * kProbe, kProbe}));
        const Contacts contacts = body.move(delta, {.grounded = step.grounded, .dropThrough = descending});
        body.stopAt(withoutBeltContacts(contacts, body.state.velocity, belt));
        if (!step.grounded && contacts.has(Side::Down))
            wearOffBoost(body.state, 1);
        else if (step.grounded || step.direction.x * body.state.boost.x < 0)
            wearOffBoost(body.state);
    }

    JumpCurve m_curve;
    double m_speed;
    double m_acceleration;
    double m_braking;
    double m_airControl;
    double m_jumpCut;
    double m_coyoteFrames;
    double m_bufferFrames;
    double m_airJumps;
    double m_wallJump;
    double m_wallSlide;
    double m_dash;
    double m_dashFrames;
    double m_climbSpeed;
    double m_cornerCorrection;
    bool m_centresOnLadders;
    bool m_isBoostedByLifts;
};

} // namespace

ControllerType platformerController()
{
    ControllerType type{
        .name = "platformer",
        .role = ControllerType::Role::Player,
        .fields = platformerFields(),
        .create = createFromFields<Platformer>,
        .memory = {"coyote", "buffer", "air_jumps_used", "mode", "timer", "dash_used", "keys_held", "started"},
        .rides = true,
        .pushes = true};
    if (!kCompact) {
        using Unit = MemoryLabel::Unit;
        type.summary = "Runs, jumps and climbs under gravity.";
        type.label = "Platformer";
        type.memoryLabels = {
            {"coyote time", "How much longer a jump counts as from the ground.", Unit::Frames},
            {"jump buffer", "How much longer a press of jump waits for the ground.", Unit::Frames},
            {"air jumps used", "Since it last stood or climbed."},
            {"mode",
             "What it is in the middle of.",
             Unit::None,
             {"free", "jumping", "climbing", "dashing", "wall jumping", "dropping", "jumping off a ladder",
              "leaving a ladder"}},
            {"mode ends in", "What is left of a dash, a wall jump or a drop.", Unit::Frames},
            {"dash used", "Since it last stood or climbed.", Unit::Flag},
            {"keys held", "The input of this frame.", Unit::Keys},
            {"started", "Whether it has had a frame since it spawned.", Unit::Flag},
        };
        type.preset = [](Entity& entity, const Box&, const Level&) {
            entity.fields = {{"corner_correction", 4}, {"ladder_centring", true}, {"lift_boost", true}};
        };
    }
    return type;
}

} // namespace tilestep
