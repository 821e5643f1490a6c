#include "formats/ldtk/ldtk_world.h"
#include "ldtk_world_edit.h"

#include <tilestep/geometry/text.h>

#include <QVersionNumber>

namespace tilestep {
namespace {

bool isOnLdtkWorldGrid(const Box& box, JsonNode& world)
{
    const Vec2 cell{world.numberOf("worldGridWidth", 1), world.numberOf("worldGridHeight", 1)};
    return std::ranges::all_of(kAxes, [&](Axis axis) {
        return std::fmod(box.low(axis), cell[axis]) == 0 && std::fmod(box.high(axis), cell[axis]) == 0;
    });
}

} // namespace

std::string_view ldtkDirection(const LdtkBounds& level, const LdtkBounds& other)
{
    const Box& a = level.box;
    const Box& b = other.box;
    if (overlaps(a, b))
        return other.depth == level.depth       ? "o"
               : other.depth == level.depth + 1 ? ">"
               : other.depth == level.depth - 1 ? "<"
                                                : "";
    if (other.depth != level.depth || !overlaps(a.grown(0.5), b))
        return "";
    constexpr std::array<std::string_view, 9> kDirections{"nw", "n", "ne", "w", "", "e", "sw", "s", "se"};
    const auto side = [&](Axis axis) { return b.high(axis) <= a.low(axis) ? 0 : b.low(axis) >= a.high(axis) ? 2 : 1; };
    return kDirections[side(Axis::Y) * 3 + side(Axis::X)];
}

void LdtkWorldEdit::arrange(JsonNode& world)
{
    std::vector<Entry*> levels;
    std::vector<Entry*> remaining;
    for (Entry& entry : m_levels) {
        if (entry.world == &world)
            levels.push_back(&entry);
        if (entry.world == &world && entry.listed)
            remaining.push_back(&entry);
    }
    const auto hasChanged = [](const Entry* entry) {
        return !entry->listed || entry->bounds != entry->boundsRead || entry->depth != entry->depthRead;
    };
    if (std::ranges::none_of(levels, hasChanged))
        return;

    const std::string layout = world.textOf("worldLayout");
    const std::optional<Axis> axis = axisOfLdtkLayout(layout);
    // A level that has only grown may have left the line by as much.
    const auto isInLine = [&](const Entry* entry) {
        const Axis across = axis == Axis::X ? Axis::Y : Axis::X;
        return entry->bounds.low(across) == 0
               || (entry->boundsRead && entry->bounds.size()[across] != entry->boundsRead->size()[across]);
    };
    const bool staysLinear = axis && (layout.empty() || std::ranges::all_of(remaining, isInLine));
    if (staysLinear) {
        std::ranges::stable_sort(remaining, {}, [&](const Entry* entry) { return entry->bounds.low(*axis); });
        std::list<JsonNode>& list = world.find("levels")->parts();
        for (const Entry* entry : remaining)
            list.splice(list.end(), list,
                        std::ranges::find_if(list, [&](const JsonNode& one) { return &one == entry->listed; }));
    } else if (axis) {
        world.set("worldLayout", "Free");
        m_warnings.emplace_back("The levels no longer lie in a line, so the world's layout is now Free.");
    }

    for (Entry* entry : remaining) {
        if (entry->depth != floorToInt(entry->listed->numberOf("worldDepth")))
            set(*entry, "worldDepth", entry->depth);
        if (!staysLinear && (axis || hasChanged(entry))) {
            set(*entry, "worldX", entry->bounds.x);
            set(*entry, "worldY", entry->bounds.y);
        }
        if (hasChanged(entry) || (axis && !staysLinear))
            followInContents(*entry, false);
        if (layout == "GridVania" && hasChanged(entry) && !isOnLdtkWorldGrid(entry->bounds, world))
            m_warnings.push_back(concat(inQuotes(entry->listed->textOf("identifier")),
                                        " is off the world's grid, and LDtk will put it back on."));
    }
    if (!staysLinear) {
        listNeighbours(remaining);
        return;
    }
    // Only early versions list the neighbours in a line.
    for (Entry* entry : remaining) {
        if (!entry->listed->partsOf("__neighbours").empty())
            return listNeighbours(remaining);
    }
}

void LdtkWorldEdit::listNeighbours(const std::vector<Entry*>& levels)
{
    const QVersionNumber version = QVersionNumber::fromString(toQt(m_project.root().textOf("jsonVersion")));
    const auto isKnown = [&](std::string_view direction) {
        return direction.size() == 2
                   ? version >= QVersionNumber(1, 5, 3)
                   : !direction.empty() && (direction.find_first_of("nsew") == 0 || version >= QVersionNumber(1, 4));
    };
    std::vector<Object::Member> ids;
    ids.reserve(levels.size());
    for (Entry* entry : levels)
        ids.push_back(entry->listed->find("iid") ? Object::Member{"levelIid", entry->listed->valueOf("iid")}
                                                 : Object::Member{"levelUid", entry->listed->valueOf("uid")});

    for (Entry* entry : levels) {
        Array neighbours;
        for (std::size_t index = 0; index < levels.size(); ++index) {
            const std::string_view direction =
                ldtkDirection({entry->bounds, entry->depth}, {levels[index]->bounds, levels[index]->depth});
            if (levels[index] != entry && isKnown(direction))
                neighbours.emplace_back(Object{ids[index], {"dir", direction}});
        }
        const std::vector<JsonNode*> listed = entry->listed->partsOf("__neighbours");
        const auto isListed = [&](const Value& neighbour) {
            return std::ranges::any_of(listed, [&](JsonNode* one) {
                return std::ranges::all_of(*neighbour.as<Object>(), [&](const Object::Member& member) {
                    return one->valueOf(member.first) == member.second;
                });
            });
        };
        if (listed.size() != neighbours.size() || !std::ranges::all_of(neighbours, isListed))
            set(*entry, "__neighbours", neighbours);
    }
}

} // namespace tilestep
