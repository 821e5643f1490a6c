#include "footing.h"

#include <tilestep/sim/controllers.h>

namespace tilestep {

std::vector<Setting> platformerFields()
{
    using Kind = Setting::Kind;
    return {
        Setting::pixels({"speed", Kind::Number, 90, "Running speed, in pixels a second."}),
        Setting::pixels({"acceleration", Kind::Number, 0, "Pixels a second squared; 0 is instant."}),
        Setting::pixels({"gravity", Kind::Number, 900, "Pixels a second squared."}),
        Setting::pixels({"jump_speed", Kind::Number, 300, "Upward speed at take-off, in pixels a second."}),
        Setting::pixels({"max_fall", Kind::Number, 400, "The fastest fall, in pixels a second."}),
        {"jump_cut", Kind::Number, 0.5, "The share of upward speed kept when jump is released; 1 gives a fixed jump.",
         0, 1},
        {"coyote_frames", Kind::Integer, 6, "Frames after leaving the ground in which a jump still works."},
        {"buffer_frames", Kind::Integer, 6, "Frames before landing in which a press of jump is remembered."},
        Setting::pixels({"climb_speed", Kind::Number, 60, "Speed on ladders, in pixels a second."}),
        {"air_jumps", Kind::Integer, 0, "Extra jumps before landing."},
        Setting::pixels({.name = "wall_jump",
                         .fallback = 0,
                         .help = "Speed away from a wall, in pixels a second; 0 is off.",
                         .whenTrue = 140}),
        Setting::pixels(
            {.name = "dash", .fallback = 0, .help = "Dash speed, in pixels a second; 0 is off.", .whenTrue = 300}),
        {"dash_frames", Kind::Integer, 10, "How long a dash lasts.", 1},
        Setting::ofVersion2(Setting::pixels(
            {"jump_height", Kind::Number, 0, "How high a held jump is, in pixels, in place of jump_speed; 0 is off."})),
        Setting::ofVersion2(
            {"jump_time", Kind::Number, 0, "Seconds to the top of a jump, in place of gravity; 0 is off.", 0, 10}),
        Setting::ofVersion2(
            {"apex_gravity", Kind::Number, 1, "The share of gravity near the top of a held jump.", 0.1, 1}),
        Setting::ofVersion2(
            Setting::pixels({"braking", Kind::Number, 0,
                             "Pixels a second squared while it slows or turns; 0 is the same as acceleration."})),
        Setting::ofVersion2(
            {"air_control", Kind::Number, 1, "The share of a change of speed that takes effect in the air.", 0, 1}),
        Setting::ofVersion2(
            Setting::pixels({.name = "wall_slide",
                             .fallback = 0,
                             .help = "The fastest fall while it pushes against a wall, in pixels a second; 0 is off.",
                             .whenTrue = 60})),
        cornerCorrectionField(),
        Setting::ofVersion2({"ladder_centring", Kind::Flag, false, "Climbing pulls it to the middle of the ladder."}),
        Setting::ofVersion2(
            {"lift_boost", Kind::Flag, false, "A jump adds the velocity of the platform that it stands on."}),
    };
}

} // namespace tilestep
