#pragma once

#include <tilestep/geometry/limits.h>
#include <tilestep/geometry/result.h>
#include <tilestep/world/value.h>

namespace tilestep {

/// Declares one field of a controller or one option of a resolver. Validation and the editor's forms both come
/// from these declarations.
struct Setting {
    enum class Kind : std::uint8_t { Number, Integer, Flag, Choice, Point, Points };

    std::string name;
    Kind kind = Kind::Number;
    Value fallback;   ///< the value when the setting is absent
    std::string help; ///< one sentence, with the unit
    double minimum = 0;
    double maximum = limits::kCoordinate;
    std::optional<double> whenTrue; ///< lets a number be given as `true`, meaning this, or `false`, meaning 0
    std::vector<std::string> choices;
    bool inPixels = false;     ///< a speed or an acceleration, which grows with the tiles
    bool forLoneMoves = false; ///< a simulation decides it, so forms leave it out
    int formatVersion = 1;     ///< the first version of level files that has it
    std::string label;         ///< what forms call it; by default its name, in words
    std::string unit;          ///< such as "px/s"

    /// Succeeds if `value` suits this setting. The error's place is the setting's name.
    [[nodiscard]] Result<> check(const Value& value) const;
};

/// Reads checked values by name, falling back on their declarations. It owns neither.
class Settings {
public:
    Settings(std::span<const Setting> declared, const Object& values) : m_declared(declared), m_values(&values) {}

    /// Checks every declared setting that is present.
    [[nodiscard]] Result<> check() const;

    [[nodiscard]] const Value& value(std::string_view name) const;
    [[nodiscard]] double number(std::string_view name) const;
    [[nodiscard]] bool flag(std::string_view name) const { return *value(name).as<bool>(); }
    [[nodiscard]] Vec2 point(std::string_view name) const { return *value(name).asPoint(); }
    [[nodiscard]] std::vector<Vec2> points(std::string_view name) const;

private:
    [[nodiscard]] const Setting& declaration(std::string_view name) const;

    std::span<const Setting> m_declared;
    const Object* m_values;
};

} // namespace tilestep
