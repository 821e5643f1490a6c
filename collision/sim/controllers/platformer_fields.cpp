#include "footing.h"

#include <tilestep/sim/controllers.h>

namespace tilestep {

std::vector<Setting> platformerFields()
{
    using Kind = Setting::Kind;
    using Row = SettingRow;
    static constexpr std::array kFields{
        Row("speed", Kind::Number, 90, "Speed", "px/s", "Running speed, in pixels a second.").inPixels(),
        Row("acceleration", Kind::Number, 0, "Acceleration", "px/s²", "Pixels a second squared; 0 is instant.")
            .inPixels(),
        Row("gravity", Kind::Number, 900, "Gravity", "px/s²", "Pixels a second squared.").inPixels(),
        Row("jump_speed", Kind::Number, 300, "Jump speed", "px/s", "Upward speed at take-off, in pixels a second.")
            .inPixels(),
        kMaxFallField,
        Row("jump_cut", Kind::Number, 0.5, "Short jump keeps", "×",
            "The share of upward speed kept when jump is released; 1 gives a fixed jump.")
            .within(0, 1),
        Row("coyote_frames", Kind::Integer, 6, "Coyote time", "frames",
            "Frames after leaving the ground in which a jump still works."),
        Row("buffer_frames", Kind::Integer, 6, "Jump buffer", "frames",
            "Frames before landing in which a press of jump is remembered."),
        Row("climb_speed", Kind::Number, 60, "Climbing speed", "px/s", "Speed on ladders, in pixels a second.")
            .inPixels(),
        Row("air_jumps", Kind::Integer, 0, "", "", "Extra jumps before landing."),
        Row("wall_jump", Kind::Number, 0, "Wall jump", "px/s", "Speed away from a wall, in pixels a second; 0 is off.")
            .inPixels()
            .whenTrue(140),
        Row("dash", Kind::Number, 0, "Dash speed", "px/s", "Dash speed, in pixels a second; 0 is off.")
            .inPixels()
            .whenTrue(300),
        Row("dash_frames", Kind::Integer, 10, "Dash length", "frames", "How long a dash lasts.").within(1),
        Row("jump_height", Kind::Number, 0, "Jump height", "px",
            "How high a held jump is, in pixels, in place of jump_speed; 0 is off.")
            .inPixels()
            .ofVersion2(),
        Row("jump_time", Kind::Number, 0, "Time to the top", "s",
            "Seconds to the top of a jump, in place of gravity; 0 is off.")
            .within(0, 10)
            .ofVersion2(),
        Row("apex_gravity", Kind::Number, 1, "Gravity at the top", "×",
            "The share of gravity near the top of a held jump.")
            .within(0.1, 1)
            .ofVersion2(),
        Row("braking", Kind::Number, 0, "Braking", "px/s²",
            "Pixels a second squared while it slows or turns; 0 is the same as acceleration.")
            .inPixels()
            .ofVersion2(),
        Row("air_control", Kind::Number, 1, "Air control", "×",
            "The share of a change of speed that takes effect in the air.")
            .within(0, 1)
            .ofVersion2(),
        Row("wall_slide", Kind::Number, 0, "Wall slide", "px/s",
            "The fastest fall while it pushes against a wall, in pixels a second; 0 is off.")
            .inPixels()
            .whenTrue(60)
            .ofVersion2(),
        kCornerCorrectionField,
        Row("ladder_centring", Kind::Flag, 0, "Centres on ladders", "",
            "Climbing pulls it to the middle of the ladder.")
            .ofVersion2(),
        Row("lift_boost", Kind::Flag, 0, "Lifts boost jumps", "",
            "A jump adds the velocity of the platform that it stands on.")
            .ofVersion2(),
    };
    return settingsOf(kFields);
}

} // namespace tilestep
