#include "feel.h"

#include <tilestep/sim/controllers.h>
#include <tilestep/sim/controllers/jump_curve.h>

namespace tilestep {
namespace {

const std::vector<Setting>& fieldsOfPlatformer()
{
    static const std::vector<Setting> fields = platformerController().fields;
    return fields;
}

/// Each field that any feel names, with its value in `feel`.
std::vector<std::pair<const Setting*, double>> valuesOfFeel(const Feel& feel, int tileHeight)
{
    std::vector<std::pair<const Setting*, double>> values;
    for (const Setting& field : fieldsOfPlatformer()) {
        if (std::ranges::any_of(feels(), [&](const Feel& any) { return any.fields.find(field.name) != nullptr; }))
            values.emplace_back(&field, Settings(fieldsOfPlatformer(), feel.fields).number(field.name)
                                            * (field.inPixels ? tileHeight / 16.0 : 1));
    }
    return values;
}

} // namespace

const std::vector<Feel>& feels()
{
    static const std::vector<Feel> all{
        {"Plain",
         "As a new hero: it starts and stops at once.",
         {{"gravity", 900}, {"jump_speed", 300}, {"corner_correction", 4}}},
        {"Tight",
         "Quick and exact, with a short hang at the top of a jump and a slide down walls.",
         {{"speed", 110},
          {"acceleration", 1400},
          {"braking", 2200},
          {"jump_height", 52},
          {"jump_time", 0.3},
          {"apex_gravity", 0.6},
          {"jump_cut", 0.4},
          {"max_fall", 320},
          {"wall_slide", 60},
          {"corner_correction", 4}}},
        {"Floaty",
         "High, slow jumps and a gentle fall.",
         {{"speed", 80},
          {"acceleration", 400},
          {"braking", 300},
          {"air_control", 0.8},
          {"jump_height", 68},
          {"jump_time", 0.6},
          {"apex_gravity", 0.5},
          {"jump_cut", 0.6},
          {"max_fall", 140},
          {"wall_slide", 40},
          {"corner_correction", 4}}},
        {"Heavy",
         "Slow to start, with low jumps that are hard to steer and a fast fall.",
         {{"speed", 80},
          {"acceleration", 260},
          {"braking", 600},
          {"air_control", 0.3},
          {"jump_height", 36},
          {"jump_time", 0.24},
          {"jump_cut", 0.8},
          {"max_fall", 560},
          {"corner_correction", 2}}},
        {"Classic",
         "A run-up, a skid, and a jump of four tiles.",
         {{"speed", 130},
          {"acceleration", 300},
          {"braking", 450},
          {"air_control", 0.65},
          {"jump_height", 66},
          {"jump_time", 0.42},
          {"max_fall", 280},
          {"corner_correction", 3}}},
    };
    return all;
}

void applyFeel(Entity& entity, const Feel& feel, int tileHeight)
{
    for (const auto& [field, value] : valuesOfFeel(feel, tileHeight)) {
        if (Value(value) != field->fallback)
            entity.setField(field->name, value);
        else if (!entity.idleFields.contains(field->name))
            entity.fields.erase(field->name);
    }
}

std::optional<int> feelOf(const Entity& entity, int tileHeight)
{
    const Object active = entity.activeFields();
    const auto holds = [&](const std::pair<const Setting*, double>& wanted) {
        return std::abs(Settings(fieldsOfPlatformer(), active).number(wanted.first->name) - wanted.second) < 1e-6;
    };
    for (int index = 0; index < std::ssize(feels()); ++index) {
        if (std::ranges::all_of(valuesOfFeel(feels()[index], tileHeight), holds))
            return index;
    }
    return std::nullopt;
}

std::optional<FreeJump> freeJumpOf(const Entity& entity)
{
    if (!hasFeel(entity))
        return std::nullopt;
    constexpr double kFrame = 1.0 / 60;
    constexpr std::size_t kMostFrames = 1200;
    const Object active = entity.activeFields();
    const Settings fields(fieldsOfPlatformer(), active);
    const JumpCurve curve(fields);

    FreeJump jump{.path = {Vec2{}}};
    Vec2 velocity{fields.number("speed"), -curve.takeOffSpeed(kFrame)};
    while (jump.path.back().y <= 0 && jump.path.size() <= kMostFrames) {
        velocity.y = curve.gravity().after(velocity.y, kFrame, true);
        jump.path.push_back(jump.path.back() + velocity * kFrame);
    }
    const auto top = std::ranges::min_element(jump.path, {}, &Vec2::y);
    if (top->y >= 0 || top + 1 == jump.path.end() || curve.gravity().pull <= 0)
        return std::nullopt;
    jump.top = *top;
    jump.time = std::sqrt(-2 * top->y / curve.gravity().pull);
    return jump;
}

void moveJumpTop(Entity& entity, Vec2 delta)
{
    const auto jump = freeJumpOf(entity);
    if (!jump)
        return;
    const double stretch = jump->top.x > 0 ? 1 + delta.x / jump->top.x : 1;
    entity.setField("jump_height", std::clamp(std::round(-jump->top.y - delta.y), 1.0, limits::kCoordinate));
    entity.setField("jump_time", std::clamp(std::round(jump->time * stretch * 100) / 100, 0.05, 5.0));
}

} // namespace tilestep
