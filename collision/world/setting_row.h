#pragma once

#include <tilestep/geometry/compact.h>
#include <tilestep/world/setting.h>

namespace tilestep {

/// A built-in Setting as constant data, which takes a fraction of the room of the code that would construct it.
class SettingRow {
    template <typename T>
    [[nodiscard]] constexpr SettingRow with(T SettingRow::*member, T value) const
    {
        SettingRow row = *this;
        row.*member = value;
        return row;
    }

public:
    /// `fallback` stands for a flag's 0 or 1, the index of a choice, or the x of a point too.
    constexpr SettingRow(const char* name, Setting::Kind kind, double fallback, const char* label, const char* unit,
                         const char* help)
        : m_name(name), m_label(kCompact ? "" : label), m_unit(kCompact ? "" : unit), m_help(kCompact ? "" : help),
          m_fallback(fallback), m_kind(kind)
    {
    }

    // Each gives the same row with the members of a Setting that it names.
    [[nodiscard]] constexpr SettingRow within(double minimum, double maximum = limits::kCoordinate) const
    {
        return with(&SettingRow::m_minimum, minimum).with(&SettingRow::m_maximum, maximum);
    }
    [[nodiscard]] constexpr SettingRow whenTrue(double number) const { return with(&SettingRow::m_whenTrue, number); }
    [[nodiscard]] constexpr SettingRow among(std::span<const std::string_view> choices) const
    {
        return with(&SettingRow::m_choices, choices);
    }
    [[nodiscard]] constexpr SettingRow inPixels() const { return with(&SettingRow::m_inPixels, true); }
    [[nodiscard]] constexpr SettingRow forLoneMoves() const { return with(&SettingRow::m_forLoneMoves, true); }
    [[nodiscard]] constexpr SettingRow ofVersion2() const { return with(&SettingRow::m_formatVersion, 2); }

    [[nodiscard]] Setting setting() const;

private:
    const char* m_name;
    const char* m_label;
    const char* m_unit;
    const char* m_help;
    double m_fallback;
    double m_minimum = 0;
    double m_maximum = limits::kCoordinate;
    double m_whenTrue = 0; ///< 0 if it must be a number
    std::span<const std::string_view> m_choices;
    int m_formatVersion = 1;
    Setting::Kind m_kind;
    bool m_inPixels = false;
    bool m_forLoneMoves = false;
};

[[nodiscard]] std::vector<Setting> settingsOf(std::span<const SettingRow> rows);

} // namespace tilestep
