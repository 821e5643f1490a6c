#include "controllers.h"

namespace tilestep {
namespace {

class Platformer final : public Controller {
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
        : m_speed(fields.number("speed")), m_acceleration(fields.number("acceleration")),
          m_gravity(fields.number("gravity")), m_jumpSpeed(fields.number("jump_speed")),
          m_maxFall(fields.number("max_fall")), m_jumpCut(fields.number("jump_cut")),
          m_coyoteFrames(fields.number("coyote_frames")), m_bufferFrames(fields.number("buffer_frames")),
          m_airJumps(fields.number("air_jumps")), m_wallJump(fields.number("wall_jump")), m_dash(fields.number("dash")),
          m_dashFrames(fields.number("dash_frames")), m_climbSpeed(fields.number("climb_speed"))
    {
    }

    void advance(Body& body, const Input& input) const override
    {
        Step step{body, input};
        auto& memory = body.state.memory;
        // A run begins without contacts, yet a hero who starts on the floor can jump on its first frame.
        if (std::exchange(memory[Started], 1) == 0 && body.state.velocity.y >= 0)
            step.grounded = body.tryMove(body.box(), {0, kProbe}).contacts.has(Side::Down);
        if (step.grounded || step.mode() == Gait::Climbing) {
            memory[Coyote] = m_coyoteFrames + 1;
            memory[AirJumpsUsed] = memory[DashUsed] = 0;
        }
        if (step.pressed(Action::Jump))
            memory[Buffer] = m_bufferFrames + 1;

        climb(step);
        jump(step);
        dash(step);
        accelerate(step);
        move(step);

        // However weak the gravity, a drop lasts until the feet are through.
        if (step.mode() == Gait::Dropping && memory[Timer] == 1 && standsOnOneWay(body))
            ++memory[Timer];
        for (const Slot slot : {Coyote, Buffer, Timer})
            memory[slot] = std::max(memory[slot] - 1, 0.0);
        if (memory[Timer] == 0 && step.mode() != Gait::Climbing
            && (step.mode() != Gait::Jumping || body.state.velocity.y >= 0))
            step.setMode(Gait::Free);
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

private:
    enum class Gait : std::uint8_t { Free, Jumping, Climbing, Dashing, WallJumping, Dropping };

    static constexpr double kProbe = 1e-3;
    static constexpr int kWallJumpFrames = 8;
    static constexpr int kDropFrames = 4;

    /// One frame's view of the entity.
    struct Step {
        Body& body;
        const Input& input;
        Vec2 direction{std::clamp(input.direction().x, -1.0, 1.0), std::clamp(input.direction().y, -1.0, 1.0)};
        bool grounded = body.state.contacts.has(Side::Down);

        [[nodiscard]] bool pressed(Action action) const
        {
            return input.has(action)
                   && !Input{static_cast<std::uint32_t>(std::max(body.state.memory[KeysHeld], 0.0))}.has(action);
        }
        [[nodiscard]] Gait mode() const { return static_cast<Gait>(floorToInt(body.state.memory[Mode])); }
        void setMode(Gait gait, double frames = 0) const
        {
            body.state.memory[Mode] = static_cast<int>(gait);
            body.state.memory[Timer] = frames;
        }
    };

    static void climb(const Step& step)
    {
        const Box box = step.body.box();
        const Box spine{box.centre().x - kProbe, box.y + kProbe, 2 * kProbe, box.h - 2 * kProbe};
        const bool onLadder = step.body.ladderIn(spine);
        const bool atFoot = step.grounded && !step.body.ladderIn({spine.x, box.bottom() + kProbe, spine.w, kProbe});
        if (step.mode() == Gait::Climbing) {
            if (!onLadder || (atFoot && step.direction.y >= 0)) {
                step.setMode(Gait::Free);
                step.body.state.velocity.y = 0;
            }
            return;
        }
        const bool reachesUp = step.direction.y < -0.5 && onLadder;
        const bool reachesDown = step.direction.y > 0.5 && (step.grounded ? !atFoot : onLadder);
        if ((reachesUp || reachesDown) && step.mode() == Gait::Free) {
            step.setMode(Gait::Climbing);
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
        if (step.mode() == Gait::Jumping && !step.input.has(Action::Jump)) {
            body.state.velocity.y *= m_jumpCut;
            step.setMode(Gait::Free);
            body.note("Jump was released while rising, so the jump was cut.");
        }
        if (memory[Buffer] == 0)
            return;

        const bool onOneWay = step.grounded && step.direction.y > 0.5 && standsOnOneWay(body);
        if (onOneWay) {
            step.setMode(Gait::Dropping, kDropFrames);
            body.note("Down and jump: it drops through the platform.");
        } else if (memory[Coyote] > 0) {
            body.note(!step.grounded && step.mode() != Gait::Climbing
                          ? "It jumped in the air, within its coyote frames."
                      : step.pressed(Action::Jump) ? "It jumped."
                                                   : "It jumped on a buffered press.");
            step.setMode(Gait::Jumping);
        } else if (const auto wall = m_wallJump > 0 ? wallBeside(body) : std::nullopt) {
            body.state.velocity.x = -signOf(*wall) * m_wallJump;
            body.state.facesLeft = *wall == Side::Right;
            step.setMode(Gait::WallJumping, kWallJumpFrames);
            body.note("It jumped off a wall.");
        } else if (step.pressed(Action::Jump) && memory[AirJumpsUsed] < m_airJumps) {
            ++memory[AirJumpsUsed];
            step.setMode(Gait::Jumping);
            body.note("It used an air jump.");
        } else {
            if (step.pressed(Action::Jump))
                body.note("Jump was pressed in the air, with no coyote frames or air jumps left.");
            return;
        }
        if (!onOneWay)
            body.state.velocity.y = -m_jumpSpeed;
        memory[Buffer] = memory[Coyote] = 0;
        step.grounded = false;
    }

    void dash(const Step& step) const
    {
        EntityState& state = step.body.state;
        if (step.direction.x != 0 && step.mode() != Gait::Dashing && step.mode() != Gait::WallJumping)
            state.facesLeft = step.direction.x < 0;
        if (m_dash > 0 && step.pressed(Action::Dash) && state.memory[DashUsed] == 0) {
            state.memory[DashUsed] = 1;
            step.setMode(Gait::Dashing, m_dashFrames);
            step.body.note("It dashed.");
        }
    }

    void accelerate(const Step& step) const
    {
        const Body& body = step.body;
        Vec2& velocity = body.state.velocity;
        if (step.mode() == Gait::Dashing) {
            velocity = {body.state.facesLeft ? -m_dash : m_dash, 0};
        } else if (step.mode() == Gait::Climbing) {
            velocity = step.direction * m_climbSpeed;
        } else {
            const double wanted = step.direction.x * m_speed;
            const double most = m_acceleration * body.dt;
            const double next = m_acceleration > 0 ? std::clamp(wanted, velocity.x - most, velocity.x + most) : wanted;
            if (step.mode() != Gait::WallJumping)
                velocity.x = withFriction(velocity.x, next, step.grounded ? body.tileUnderfoot().friction : 1);
            velocity.y = std::min(velocity.y + m_gravity * body.dt, m_maxFall);
        }
    }

    static void move(const Step& step)
    {
        Body& body = step.body;
        const Vec2 belt{step.grounded ? body.tileUnderfoot().conveyor.x : 0, 0};
        const Vec2 delta = (body.state.velocity + belt) * body.dt;
        // Climbing down goes through the ladder's own top, but not through a platform at its foot.
        const Vec2 feet{body.box().centre().x, body.box().bottom() + delta.y};
        const bool descending = step.mode() == Gait::Dropping
                                || (step.mode() == Gait::Climbing && delta.y > 0
                                    && body.ladderIn({feet.x - kProbe, feet.y, 2 * kProbe, kProbe}));
        const Contacts contacts = body.move(delta, {.grounded = step.grounded, .dropThrough = descending});
        body.stopAt(withoutBeltContacts(contacts, body.state.velocity, belt));
    }

    double m_speed;
    double m_acceleration;
    double m_gravity;
    double m_jumpSpeed;
    double m_maxFall;
    double m_jumpCut;
    double m_coyoteFrames;
    double m_bufferFrames;
    double m_airJumps;
    double m_wallJump;
    double m_dash;
    double m_dashFrames;
    double m_climbSpeed;
};

} // namespace

ControllerType platformerController()
{
    using Kind = Setting::Kind;
    using Unit = MemoryLabel::Unit;
    return {
        .name = "platformer",
        .summary = "Runs, jumps and climbs under gravity.",
        .role = ControllerType::Role::Player,
        .fields =
            {
                Setting::pixels({"speed", Kind::Number, 90, "Running speed, in pixels a second."}),
                Setting::pixels({"acceleration", Kind::Number, 0, "Pixels a second squared; 0 is instant."}),
                Setting::pixels({"gravity", Kind::Number, 900, "Pixels a second squared."}),
                Setting::pixels({"jump_speed", Kind::Number, 300, "Upward speed at take-off, in pixels a second."}),
                Setting::pixels({"max_fall", Kind::Number, 400, "The fastest fall, in pixels a second."}),
                {"jump_cut", Kind::Number, 0.5,
                 "The share of upward speed kept when jump is released; 1 gives a fixed jump.", 0, 1},
                {"coyote_frames", Kind::Integer, 6, "Frames after leaving the ground in which a jump still works."},
                {"buffer_frames", Kind::Integer, 6, "Frames before landing in which a press of jump is remembered."},
                Setting::pixels({"climb_speed", Kind::Number, 60, "Speed on ladders, in pixels a second."}),
                {"air_jumps", Kind::Integer, 0, "Extra jumps before landing."},
                Setting::pixels({.name = "wall_jump",
                                 .fallback = 0,
                                 .help = "Speed away from a wall, in pixels a second; 0 is off.",
                                 .whenTrue = 140}),
                Setting::pixels({.name = "dash",
                                 .fallback = 0,
                                 .help = "Dash speed, in pixels a second; 0 is off.",
                                 .whenTrue = 300}),
                {"dash_frames", Kind::Integer, 10, "How long a dash lasts.", 1},
            },
        .create = [](const Entity&, const Settings& fields) { return std::make_unique<Platformer>(fields); },
        .memory = {"coyote", "buffer", "air_jumps_used", "mode", "timer", "dash_used", "keys_held", "started"},
        .rides = true,
        .label = "Platformer",
        .memoryLabels = {
            {"coyote time", "How much longer a jump counts as from the ground.", Unit::Frames},
            {"jump buffer", "How much longer a press of jump waits for the ground.", Unit::Frames},
            {"air jumps used", "Since it last stood or climbed."},
            {"mode",
             "What it is in the middle of.",
             Unit::None,
             {"free", "jumping", "climbing", "dashing", "wall jumping", "dropping"}},
            {"mode ends in", "What is left of a dash, a wall jump or a drop.", Unit::Frames},
            {"dash used", "Since it last stood or climbed.", Unit::Flag},
            {"keys held", "The input of this frame.", Unit::Keys},
            {"started", "Whether it has had a frame since it spawned.", Unit::Flag},
        }};
}

} // namespace tilestep
