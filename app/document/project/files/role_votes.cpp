#include "role_votes.h"

#include "formats/import/source_list.h"
#include "formats/strings.h"

#include <tilestep/geometry/text.h>

namespace tilestep {

void RoleVotes::add(const OpenedLevel& opened, int weight)
{
    for (const CollisionSource& source : opened.sources)
        m_votes[source.key][static_cast<std::size_t>(source.guess)] += weight;
}

Result<> RoleVotes::check(const ImportChoices& choices) const
{
    for (const auto& choice : choices.roles) {
        const SourceList named({.choices = {.roles = {choice}}});
        if (std::ranges::none_of(m_votes, [&](const auto& vote) { return named.choiceFor(vote.first).has_value(); }))
            return Error{.place = "--collision",
                         .cause = concat("nothing is named ", inQuotes(choice.first),
                                         " in any room; 'tilestep info' lists what there is")};
    }
    return {};
}

bool RoleVotes::overrule(const OpenedLevel& opened, ReadOptions& options) const
{
    if (options.choices.onlyNamed || options.solidIds)
        return false;
    const SourceList chosen(options);
    const std::size_t before = options.choices.roles.size();
    for (const CollisionSource& source : opened.sources) {
        const auto& counts = m_votes.at(source.key);
        const auto role = static_cast<Role>(std::ranges::max_element(counts) - counts.begin());
        if (role != source.role && !chosen.choiceFor(source.key))
            options.choices.roles.emplace_back(source.key, role);
    }
    return options.choices.roles.size() != before;
}

} // namespace tilestep
