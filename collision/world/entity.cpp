#include "entity.h"

#include <tilestep/geometry/text.h>

#include <map>
#include <mutex>

namespace tilestep {

Object Entity::activeFields() const
{
    Object active = fields;
    for (const std::string& key : idleFields)
        active.erase(key);
    return active;
}

void Entity::setField(const std::string& key, Value value)
{
    if (idleFields.erase(key) > 0)
        moveIntoProperties(key, fields, properties);
    fields.set(key, std::move(value));
}

void moveIntoProperties(std::string_view key, Object& unknown, Object& properties)
{
    const Value* own = unknown.find(key);
    if (!own)
        return;
    std::string name(key);
    for (int number = 2; properties.find(name); ++number)
        name = concat(key, "_", number);
    properties.append(name, *own);
    unknown.erase(key);
}

using Entities = Shared<std::vector<Entity>>;

struct Entities::Changes {
    Shared<std::map<int, Shared<Entity>>> entities;
    std::once_flag assembled;
    std::vector<Entity> whole;
};

const std::vector<Entity>& Entities::operator*() const
{
    if (kCompact || !m_changes)
        return m_base->entities;
    std::call_once(m_changes->assembled, [this] {
        m_changes->whole = m_base->entities;
        for (const auto& [index, entity] : *m_changes->entities)
            m_changes->whole[index] = *entity;
    });
    return m_changes->whole;
}

const Entity& Entities::operator[](int index) const
{
    if (!kCompact && m_changes) {
        if (const auto found = m_changes->entities->find(index); found != m_changes->entities->end())
            return *found->second;
    }
    return m_base->entities[index];
}

std::vector<Entity>& Entities::edit()
{
    std::vector<Entity>& entities = m_base.edit().entities;
    if (const auto changes = std::exchange(m_changes, nullptr); !kCompact && changes) {
        for (const auto& [index, entity] : *changes->entities)
            entities[index] = *entity;
    }
    return entities;
}

Entity& Entities::edit(int index)
{
    // Past this many, keeping them apart costs more than a copy now and then.
    constexpr std::size_t kMostChanges = 256;
    if (kCompact || (m_changes ? m_changes->entities->size() >= kMostChanges : m_base.isSole()))
        return edit()[index];
    auto changes = std::make_shared<Changes>();
    if (m_changes)
        changes->entities = m_changes->entities;
    m_changes = std::move(changes);
    return m_changes->entities.edit().try_emplace(index, m_base->entities[index]).first->second.edit();
}

std::optional<std::vector<int>> Entities::differences(const Entities& other) const
{
    if (size() != other.size())
        return std::nullopt;
    std::vector<int> indices;
    const auto compare = [&](int index) {
        if (&(*this)[index] != &other[index] && (*this)[index] != other[index])
            indices.push_back(index);
    };
    if (&*m_base != &*other.m_base) {
        for (int index = 0; index < size(); ++index)
            compare(index);
        return indices;
    }
    for (const Changes* changes : {m_changes.get(), other.m_changes.get()}) {
        if (changes)
            std::ranges::for_each(*changes->entities, compare, [](const auto& entry) { return entry.first; });
    }
    std::ranges::sort(indices);
    indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
    return indices;
}

} // namespace tilestep
