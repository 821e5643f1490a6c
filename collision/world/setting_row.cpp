#include "setting_row.h"

namespace tilestep {

Setting SettingRow::setting() const
{
    Setting made{.name = m_name,
                 .kind = m_kind,
                 .help = m_help,
                 .minimum = m_minimum,
                 .maximum = m_maximum,
                 .whenTrue = m_whenTrue != 0 ? std::optional(m_whenTrue) : std::nullopt,
                 .inPixels = m_inPixels,
                 .forLoneMoves = m_forLoneMoves,
                 .formatVersion = m_formatVersion,
                 .label = m_label,
                 .unit = m_unit};
    for (const std::string_view choice : m_choices)
        made.choices.emplace_back(choice);
    switch (m_kind) {
    case Setting::Kind::Number:
    case Setting::Kind::Integer: made.fallback = m_fallback; break;
    case Setting::Kind::Flag: made.fallback = m_fallback != 0; break;
    case Setting::Kind::Choice: made.fallback = m_choices[static_cast<std::size_t>(m_fallback)]; break;
    case Setting::Kind::Point: made.fallback = Vec2{m_fallback, 0}; break;
    case Setting::Kind::Points: made.fallback = Array(); break;
    }
    return made;
}

std::vector<Setting> settingsOf(std::span<const SettingRow> rows)
{
    std::vector<Setting> settings(rows.size());
    std::ranges::transform(rows, settings.begin(), &SettingRow::setting);
    return settings;
}

} // namespace tilestep
