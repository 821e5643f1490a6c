#pragma once

#include "document/image_store.h"
#include "formats/import/import.h"
#include "level_session.h"

#include <list>

namespace tilestep {

/// The open levels, and what they share: the rules, the formats and the pictures.
class OpenLevels {
public:
    /// Both must outlive it.
    OpenLevels(const Rules& rules, const Formats& formats) : m_rules(rules), m_formats(formats) {}

    [[nodiscard]] ImageStore& images() { return m_images; }
    [[nodiscard]] std::list<LevelSession>& levels() { return m_levels; }

    /// `options`, with these rules and formats.
    [[nodiscard]] ReadOptions reading(ReadOptions options = {}) const
    {
        options.rules = &m_rules;
        options.formats = &m_formats;
        return options;
    }

    LevelSession& open(Level level, const LevelSource& source = {})
    {
        return m_levels.emplace_back(std::move(level), source, m_rules);
    }

    LevelSession& open(Project project, ProjectSource source = {})
    {
        if (!source.link)
            source.link.emplace(reading());
        return m_levels.emplace_back(std::move(project), source, m_rules);
    }

    void close(const LevelSession& session)
    {
        m_levels.remove_if([&](const LevelSession& other) { return &other == &session; });
    }

private:
    const Rules& m_rules;
    const Formats& m_formats;
    ImageStore m_images;
    std::list<LevelSession> m_levels;
};

} // namespace tilestep
