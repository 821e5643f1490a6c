#include "search_index.h"

#include "document.h"
#include "formats/strings.h"

#include <numeric>

namespace tilestep {
namespace {

/// What an entity's rules do with each item, such as "needs 1, gives 2".
std::map<std::string, QStringList> usesOfItems(const Entity& entity)
{
    std::map<std::string, QStringList> uses;
    for (const TouchRule& rule : entity.onTouch) {
        for (const auto& [item, count] : rule.need)
            uses[item] << SearchIndex::tr("needs %1").arg(count);
        for (const auto& [item, count] : rule.spend)
            uses[item] << SearchIndex::tr("spends %1").arg(count);
        for (const auto& [item, count] : rule.give)
            uses[item] << SearchIndex::tr("gives %1").arg(count);
    }
    return uses;
}

} // namespace

SearchIndex::SearchIndex(const Document& document)
{
    using Kind = Entry::Kind;
    const Project* project = document.project();
    std::vector<int> rooms(project ? project->size() : 1);
    std::iota(rooms.begin(), rooms.end(), 0);
    std::stable_partition(rooms.begin(), rooms.end(), [&](int room) { return room == document.room(); });

    const QString entityTitle = tr("Entity: %1");
    const QString itemTitle = tr("Item %1: %2");
    const QString typeDetail = tr("type %1");
    std::map<std::string, int> firstRooms;
    std::map<std::string, int> counts;
    for (const int room : rooms) {
        const Level& level = project ? (*project)[room].level : document.level();
        const std::string prefix = project ? (*project)[room].name + '/' : "";
        if (project)
            m_entries.push_back({Kind::Room, (*project)[room].name, tr("Room: %1").arg(toQt((*project)[room].name)),
                                 (*project)[room].failure ? tr("cannot be read") : QString(), room});
        for (const auto& entry : *level.types)
            firstRooms.try_emplace(entry.first, room);
        for (int index = 0; index < level.entities.size(); ++index) {
            const Entity& entity = level.entities[index];
            const QString place = toQt(prefix + entity.name);
            ++counts[entity.type];
            m_entries.push_back({Kind::Entity, entity.name, entityTitle.arg(place),
                                 entity.type.empty() ? toQt(entity.controller) : typeDetail.arg(toQt(entity.type)),
                                 room, index});
            for (const auto& [item, uses] : usesOfItems(entity))
                m_entries.push_back({Kind::Item, item, itemTitle.arg(toQt(item), place), uses.join(", "), room, index});
        }
    }
    for (const auto& [type, room] : firstRooms) {
        m_entries.push_back(
            {Kind::Type, type, tr("Type: %1").arg(toQt(type)), tr("%L1 placed").arg(counts[type]), room});
        if (room == document.room())
            m_entries.push_back({Kind::Placing, type, tr("Place: %1").arg(toQt(type)), {}, room});
    }
    std::ranges::stable_sort(m_entries, {}, &Entry::kind);
    for (Entry& entry : m_entries)
        entry.searched = (entry.title + ' ' + (entry.kind == Kind::Type ? QString() : entry.detail)).toCaseFolded();
}

SearchIndex::Matches SearchIndex::find(const QString& text) const
{
    const QString whole = text.trimmed().toCaseFolded();
    const QStringList words = whole.split(' ', Qt::SkipEmptyParts);
    Matches matches;
    for (const Entry& entry : m_entries) {
        if (std::ranges::all_of(words, [&](const QString& word) { return entry.searched.contains(word); }))
            matches.entries.push_back(&entry);
    }
    const auto moveToFront = [&](const std::function<bool(const Entry*)>& isWanted) {
        return std::stable_partition(matches.entries.begin(), matches.entries.end(), isWanted)
               - matches.entries.begin();
    };
    // With "hall/door" or "room hall", the last word is all of a name.
    const QString last = words.value(words.size() - 1);
    moveToFront([&](const Entry* entry) {
        return entry->kind != Entry::Kind::Item
               && (entry->title.endsWith(' ' + last, Qt::CaseInsensitive)
                   || entry->title.endsWith('/' + last, Qt::CaseInsensitive));
    });
    matches.exactCount = moveToFront([&](const Entry* entry) {
        return toQt(entry->name).toCaseFolded() == whole
               || (entry->kind == Entry::Kind::Placing && QString(entry->title).remove(':').toCaseFolded() == whole);
    });
    return matches;
}

} // namespace tilestep
