#include "formats/import/role_words.h"
#include "godot_reader.h"

#include <tilestep/geometry/text.h>

#include <QFileInfo>

namespace tilestep {
namespace {

/// All that a node is called: its name, its groups and its scene's file.
std::string godotWordsOf(const GodotNode& node)
{
    return concat(node.name, " ", commaList(node.groups), " ", QFileInfo(node.scene).completeBaseName().toStdString());
}

bool isGodotCreature(std::string_view words)
{
    return hasWord(words, {"enemy", "enemies", "mob", "monster", "npc", "boss", "bullet", "projectile"});
}

/// 0 for a node that is not the player's body, and higher the more plainly it is.
int likenessToGodotPlayer(const GodotNode& node, GodotProject& project)
{
    if (!node.isCollisionObject() || node.isStaticBody() || node.type == "PhysicalBone2D" || node.owningBody())
        return 0;
    std::string words = concat(godotWordsOf(node), " ");
    if (const GodotEntry* script = node.find("script"))
        words += QFileInfo(project.pathOf(*script)).completeBaseName().toStdString();
    // The body may be a part of the player's scene, and not its root.
    if (node.scene.isEmpty() && node.parent && !node.parent->scene.isEmpty() && node.parent->parent)
        words += " " + godotWordsOf(*node.parent);
    const bool isNamed = hasWord(words, {"player", "hero"});
    const bool readsInput = project.scriptOf(node).readsInput;
    if (isGodotCreature(node.name) || (node.type == "Area2D" && !(isNamed && readsInput)))
        return 0;
    const bool isCharacter = node.type == "CharacterBody2D";
    const bool hasCamera = std::ranges::count(node.children, "Camera2D", &GodotNode::type) > 0;
    const int evidence = (isNamed ? 8 : 0) + (readsInput ? 4 : 0) + (hasCamera ? 2 : 0)
                         + (isCharacter && hasWord(words, {"character"}) ? 1 : 0);
    return evidence == 0 ? 0 : evidence * 2 + (isCharacter ? 1 : 0);
}

/// A body that a script or the physics moves is an actor, which would be a false wall if it stood still for ever.
bool isGodotScenery(const GodotNode& body)
{
    const std::string words = godotWordsOf(body);
    if (body.isStaticBody() || body.flag("freeze", false)
        || hasWord(words, {"platform", "lift", "elevator", "bridge", "seesaw"}))
        return true;
    return body.type == "CharacterBody2D" && !body.find("script") && !isGodotCreature(words);
}

Role godotRoleOf(GodotReader& reader, const GodotNode& body)
{
    if (body.type != "Area2D")
        return isGodotScenery(body) ? reader.roleOnLayers(body.layers("collision_layer")) : Role::None;
    auto hint = hintInProperties(body.metadata());
    hint = hint ? hint : hintInName(godotWordsOf(body));
    return hint && (hint->role == Role::Deadly || hint->role == Role::Ladder) ? hint->role : Role::None;
}

/// Its metadata, its groups, and what the scene sets of its script's variables.
Object godotPropertiesOf(GodotReader& reader, const GodotNode& node)
{
    Object properties = node.metadata();
    const GodotScript& script = reader.project.scriptOf(node);
    for (const auto& [key, entry] : node.entries) {
        if (!script.variables.contains(key))
            continue;
        reader.project.spendOnCopy(entry->value.weight());
        if (const Value value = entry->value.plain(); !value.isNull())
            properties.set(key, value);
    }
    if (!node.groups.empty())
        properties.set("groups", Value::arrayOf(node.groups));
    return properties;
}

/// Where no body is the player, a plain node may say where it starts.
bool isGodotMarker(const GodotNode& node, bool hasPlayer)
{
    const bool isStart = !hasPlayer && node.type == "Node2D" && node.parent && node.find("position")
                         && hasWord(node.name, {"player", "hero", "spawn", "start"});
    return (node.type == "Marker2D" || isStart) && !node.owningBody();
}

bool isWithinGodotNode(const GodotNode& node, const GodotNode* ancestor)
{
    return node.parent && (node.parent == ancestor || isWithinGodotNode(*node.parent, ancestor));
}

void warnOfGodotMotion(GodotReader& reader, const GodotNode& body)
{
    if (body.type != "StaticBody2D")
        reader.project.warn("Bodies that can move, such as moving platforms, stand still where the scene starts them.");
    if (body.point("constant_linear_velocity") != Vec2{} || body.number("constant_angular_velocity", 0) != 0)
        reader.project.warn(concat("The constant velocity of ", inQuotes(body.name), " was left out."));
}

} // namespace

const GodotNode* findGodotPlayer(const GodotTree& tree, GodotProject& project)
{
    const GodotNode* best = nullptr;
    int bestLikeness = 0;
    for (const GodotNode* node : tree.nodes()) {
        if (const int likeness = likenessToGodotPlayer(*node, project); likeness > bestLikeness) {
            best = node;
            bestLikeness = likeness;
        }
    }
    return best;
}

std::optional<bool> isGodotSideView(const GodotNode& player, GodotProject& project)
{
    constexpr int kFloating = 1;
    const GodotScript& script = project.scriptOf(player);
    if (player.type == "Area2D" || player.number("motion_mode", 0) == kFloating)
        return false;
    return script.falls || script.steers ? std::optional(script.falls) : std::nullopt;
}

std::optional<ImportedObject> godotObjectOf(GodotReader& reader, const GodotNode& node)
{
    const bool isMarker = isGodotMarker(node, reader.player != nullptr);
    if ((!isMarker && !node.isCollisionObject()) || isWithinGodotNode(node, reader.player)
        || reader.taken.contains(&node))
        return std::nullopt;

    const bool isOutOfPlay = node.placing.isPaused && node.number("disable_mode", 0) == 0;
    const bool isPlayer = &node == reader.player;
    const Role role = isMarker || isPlayer || isOutOfPlay ? Role::None : godotRoleOf(reader, node);
    // The sensors of a creature are a part of it.
    if (role == Role::None && node.type == "Area2D" && node.owningBody() && !node.owningBody()->isStaticBody())
        return std::nullopt;

    ImportedObject object{.outlines = godotShapesOf(reader, node, role), .stated = role, .isPlayer = isPlayer};
    object.box =
        object.outlines.empty() ? Box{}.at(godotMapped(node.placing.transform, {})) : boundsOf(object.outlines);
    if (role == Role::Solid && !object.outlines.empty())
        warnOfGodotMotion(reader, node);
    if (role != Role::None && node.type == "StaticBody2D")
        return object.outlines.empty() ? std::nullopt : std::optional(object);
    object.name = node.name;
    object.type = node.scene.isEmpty() ? node.type : QFileInfo(node.scene).completeBaseName().toStdString();
    object.properties = godotPropertiesOf(reader, node);
    return object;
}

} // namespace tilestep
