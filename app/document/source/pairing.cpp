#include "pairing.h"

#include "formats/import/source_id.h"

#include <tilestep/geometry/text.h>

#include <functional>
#include <unordered_map>

namespace tilestep {
namespace {

/// Pairs the items of two lists that have the same key, by one kind of key after another. An empty key pairs nothing.
template <typename Item>
Pairs pairItems(const std::vector<Item>& items, const std::vector<Item>& others,
                std::initializer_list<std::function<std::string(const Item&)>> kindsOfKey)
{
    Pairs pairs(items.size());
    std::vector<bool> isTaken(others.size());
    for (const auto& keyOf : kindsOfKey) {
        std::unordered_map<std::string, std::vector<int>> free; // each from the last to the first
        for (int index = static_cast<int>(others.size()) - 1; index >= 0; --index) {
            if (!isTaken[index])
                free[keyOf(others[index])].push_back(index);
        }
        free.erase("");
        for (std::size_t index = 0; index < items.size(); ++index) {
            if (const auto found = pairs[index] ? free.end() : free.find(keyOf(items[index]));
                found != free.end() && !found->second.empty()) {
                pairs[index] = found->second.back();
                isTaken[found->second.back()] = true;
                found->second.pop_back();
            }
        }
    }
    return pairs;
}

std::string roughPoints(std::span<const Vec2> points)
{
    std::string text;
    for (const Vec2 point : points)
        text += concat(roundedText(point.x, 2), ",", roundedText(point.y, 2), " ");
    return text;
}

} // namespace

std::string roughly(const Box& box)
{
    return roughPoints(std::array{box.position(), box.size()});
}

std::string outlineKey(const CollisionShape& shape)
{
    return concat(shape.isLine, roughPoints(shape.points));
}

Pairs pairShapes(const Level& level, const Level& other)
{
    const auto mark = [](const CollisionShape& shape) { return sourceIdOf(shape.unknown); };
    const auto both = [&](const CollisionShape& shape) { return mark(shape) + outlineKey(shape); };
    return pairItems<CollisionShape>(level.map.collisionShapes(), other.map.collisionShapes(),
                                     {both, outlineKey, mark});
}

Pairs pairEntities(const Level& level, const Level& other)
{
    const auto mark = [](const Entity& entity) { return sourceIdOf(entity.fields); };
    const auto markAndName = [&](const Entity& entity) {
        return mark(entity).empty() ? "" : mark(entity) + '\n' + entity.name;
    };
    const auto name = [](const Entity& entity) { return entity.name; };
    const auto box = [](const Entity& entity) { return roughly(entity.box); };
    return pairItems<Entity>(*level.entities, *other.entities, {markAndName, mark, name, box});
}

} // namespace tilestep
