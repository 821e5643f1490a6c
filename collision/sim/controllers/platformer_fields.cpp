#include "footing.h"

#include <tilestep/sim/controllers.h>

namespace tilestep {

std::vector<Setting> platformerFields()
{
    using Kind = Setting::Kind;
    return {
        Setting::pixels({"speed", Kind::Number, 90, "Running speed, in pixels a second."}).shownAs("Speed", "px/s"),
        Setting::pixels({"acceleration", Kind::Number, 0, "Pixels a second squared; 0 is instant."})
            .shownAs("Acceleration", "px/s²"),
        Setting::pixels({"gravity", Kind::Number, 900, "Pixels a second squared."}).shownAs("Gravity", "px/s²"),
        Setting::pixels({"jump_speed", Kind::Number, 300, "Upward speed at take-off, in pixels a second."})
            .shownAs("Jump speed", "px/s"),
        Setting::pixels({"max_fall", Kind::Number, 400, "The fastest fall, in pixels a second."})
            .shownAs("Fastest fall", "px/s"),
        Setting{"jump_cut", Kind::Number, 0.5,
                "The share of upward speed kept when jump is released; 1 gives a fixed jump.", 0, 1}
            .shownAs("Short jump keeps", "×"),
        Setting{"coyote_frames", Kind::Integer, 6, "Frames after leaving the ground in which a jump still works."}
            .shownAs("Coyote time", "frames"),
        Setting{"buffer_frames", Kind::Integer, 6, "Frames before landing in which a press of jump is remembered."}
            .shownAs("Jump buffer", "frames"),
        Setting::pixels({"climb_speed", Kind::Number, 60, "Speed on ladders, in pixels a second."})
            .shownAs("Climbing speed", "px/s"),
        {"air_jumps", Kind::Integer, 0, "Extra jumps before landing."},
        Setting::pixels({.name = "wall_jump",
                         .fallback = 0,
                         .help = "Speed away from a wall, in pixels a second; 0 is off.",
                         .whenTrue = 140})
            .shownAs("Wall jump", "px/s"),
        Setting::pixels(
            {.name = "dash", .fallback = 0, .help = "Dash speed, in pixels a second; 0 is off.", .whenTrue = 300})
            .shownAs("Dash speed", "px/s"),
        Setting{"dash_frames", Kind::Integer, 10, "How long a dash lasts.", 1}.shownAs("Dash length", "frames"),
        Setting::ofVersion2(Setting::pixels({"jump_height", Kind::Number, 0,
                                             "How high a held jump is, in pixels, in place of jump_speed; 0 is off."})
                                .shownAs("Jump height", "px")),
        Setting::ofVersion2(
            {"jump_time", Kind::Number, 0, "Seconds to the top of a jump, in place of gravity; 0 is off.", 0, 10})
            .shownAs("Time to the top", "s"),
        Setting::ofVersion2(
            {"apex_gravity", Kind::Number, 1, "The share of gravity near the top of a held jump.", 0.1, 1})
            .shownAs("Gravity at the top", "×"),
        Setting::ofVersion2(
            Setting::pixels({"braking", Kind::Number, 0,
                             "Pixels a second squared while it slows or turns; 0 is the same as acceleration."})
                .shownAs("Braking", "px/s²")),
        Setting::ofVersion2(
            {"air_control", Kind::Number, 1, "The share of a change of speed that takes effect in the air.", 0, 1})
            .shownAs("Air control", "×"),
        Setting::ofVersion2(
            Setting::pixels({.name = "wall_slide",
                             .fallback = 0,
                             .help = "The fastest fall while it pushes against a wall, in pixels a second; 0 is off.",
                             .whenTrue = 60})
                .shownAs("Wall slide", "px/s")),
        cornerCorrectionField(),
        Setting::ofVersion2({"ladder_centring", Kind::Flag, false, "Climbing pulls it to the middle of the ladder."})
            .shownAs("Centres on ladders"),
        Setting::ofVersion2(
            {"lift_boost", Kind::Flag, false, "A jump adds the velocity of the platform that it stands on."})
            .shownAs("Lifts boost jumps"),
    };
}

} // namespace tilestep
