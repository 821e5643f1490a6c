#include "ldtk_edit.h"
#include "ldtk_records.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/field.h>
#include <tilestep/world/instances.h>

namespace tilestep {
namespace {

class LdtkEntityEditor {
public:
    explicit LdtkEntityEditor(LdtkEdit& edit) : m_edit(edit)
    {
        const std::vector<JsonNode*> layers = edit.layers();
        for (std::size_t index = 0; index < layers.size(); ++index) {
            int number = 0;
            for (JsonNode* entity : layers[index]->partsOf("entityInstances")) {
                const std::string iid = entity->textOf("iid");
                m_instances[iid.empty() ? concat(index, "/", number) : iid] = {layers[index], entity};
                ++number;
            }
        }
    }

    void apply()
    {
        // A copy is made of the original as it was, and so before that is changed or deleted.
        std::set<std::string> marks;
        for (const SourceChange<Entity>& change : m_edit.changes.entities) {
            marks.insert(change.sourceId);
            if (change.isCopy && m_instances.contains(change.sourceId))
                changeEntity(copyOf(m_instances[change.sourceId], change.after->name), change);
            else if (change.isNew())
                add(*change.after);
        }
        for (const SourceChange<Entity>& change : m_edit.changes.entities) {
            const auto found = m_instances.find(change.sourceId);
            if (change.isNew() || found == m_instances.end())
                continue;
            if (change.after)
                changeEntity(found->second, change);
            else
                remove(change.sourceId);
        }
        for (const SourceChange<CollisionShape>& change : m_edit.changes.shapes) {
            if (change.isNew() || !change.after || *change.before != *change.after)
                changeShape(change, marks.contains(change.sourceId));
        }
        warnOfLostReferences();
    }

private:
    struct Instance {
        JsonNode* layer = nullptr;
        JsonNode* node = nullptr;
    };

    /// The same in every save of the same level, and unlike any that it has.
    [[nodiscard]] std::string freshIid(const std::string& name) const
    {
        std::string iid = ldtkIid(concat(m_edit.level.textOf("iid"), m_edit.level.textOf("identifier"), "/", name));
        while (m_instances.contains(iid))
            iid = ldtkIid(iid);
        return iid;
    }

    Instance copyOf(Instance original, const std::string& name)
    {
        JsonNode& copy = original.layer->find("entityInstances")->parts().emplace_back(*original.node);
        copy.update("iid", freshIid(name));
        return {original.layer, &copy};
    }

    /// What a hero's box became is not its object's, so it is the difference that counts.
    void move(Instance instance, const Box& before, const Box& after)
    {
        JsonNode& node = *instance.node;
        JsonNode* definition = m_edit.definition("entities", node.numberOf("defUid", -1));
        const Vec2 pivot = node.pointOf(
            "__pivot", definition ? Vec2{definition->numberOf("pivotX"), definition->numberOf("pivotY")} : Vec2{});
        Vec2 px = node.pointOf("px");
        for (const Axis axis : kAxes) {
            const double growth = after.size()[axis] - before.size()[axis];
            const double exact = px[axis] + after.low(axis) - before.low(axis) + growth * pivot[axis];
            if (after.low(axis) == before.low(axis) && growth == 0)
                continue;
            px[axis] = std::round(exact);
            if (std::abs(px[axis] - exact) > 1e-6 || growth != std::round(growth))
                m_edit.lost.insert("fractions of a pixel in the places of entities");
            if (growth == 0)
                continue;
            const char* length = axis == Axis::X ? "width" : "height";
            node.set(length, std::max(std::round(node.numberOf(length, before.size()[axis]) + growth), 1.0));
            if (definition && definition->valueOf(axis == Axis::X ? "resizableX" : "resizableY") == false)
                m_edit.warnings.insert(concat("The entity ", inQuotes(node.textOf("__identifier")),
                                              " was resized, though its definition says that it cannot be."));
        }
        if (px == node.pointOf("px"))
            return;
        node.set("px", px);
        node.update("__grid", ldtkCellOfEntity(px, pivot, LdtkLayerGrid(*instance.layer).gridSize));
        node.update("__worldX", px.x + m_edit.level.numberOf("worldX"));
        node.update("__worldY", px.y + m_edit.level.numberOf("worldY"));
    }

    void changeEntity(Instance instance, const SourceChange<Entity>& change)
    {
        const Entity& before = *change.before;
        const Entity& after = *change.after;
        if (!change.isCopy && before == after && !m_edit.changes.isResized)
            return;
        move(instance, before.box, after.box);
        changeLdtkFields(m_edit, *instance.node, before.properties, withWholeReferences(after.properties));
        followDefaults(*instance.node, before, after);
        refreshLdtkContents(m_edit, *instance.layer, *instance.node, false);
        if (!change.isCopy && before.name != after.name)
            m_edit.lost.insert("the names of entities");
        noteLostRole(before, after);
    }

    /// A field that has been reset follows its definition again.
    void followDefaults(JsonNode& node, const Entity& before, const Entity& after) const
    {
        const EntityTypes& types = *m_edit.changes.after.types;
        if (before.type != after.type || !typeOf(after, types))
            return;
        const Entity base = baseOf(after, types);
        const EntityKeys were = overridesOf(before, base);
        const EntityKeys are = overridesOf(after, base);
        for (JsonNode* field : node.partsOf("fieldInstances")) {
            if (const std::string key = propertyKey(field->textOf("__identifier"));
                were.contains(key) && !are.contains(key))
                field->update("realEditorValues", Array());
        }
    }

    /// A reference that was chosen in Tilestep has only its entity's iid. Games also expect where that is.
    Object withWholeReferences(const Object& properties)
    {
        Object whole = properties;
        for (const auto& [key, value] : properties) {
            const auto* reference = value.as<Object>();
            const Value* iid = reference && !reference->find("levelIid") ? reference->find("entityIid") : nullptr;
            if (const auto place = iid ? placeOfIid(*iid) : std::nullopt)
                whole.set(key, merged(*reference, *place));
            else if (iid)
                m_edit.warnings.insert(
                    concat("The field ", inQuotes(key), " has only its entity's iid, until LDtk saves the level."));
        }
        return whole;
    }

    [[nodiscard]] std::optional<Object> placeOfIid(const Value& iid) const
    {
        std::vector<JsonNode*> levels = m_edit.world.partsOf("levels");
        levels.insert(levels.begin(), &m_edit.level);
        for (JsonNode* level : levels) {
            for (JsonNode* layer : level->partsOf("layerInstances")) {
                if (std::ranges::any_of(layer->partsOf("entityInstances"),
                                        [&](JsonNode* one) { return one->valueOf("iid") == iid; }))
                    return Object{
                        {"layerIid", layer->textOf("iid")},
                        {"levelIid", level->textOf("iid")},
                        {"worldIid", m_edit.world.textOf(&m_edit.world == &m_edit.project ? "dummyWorldIid" : "iid")}};
            }
        }
        return std::nullopt;
    }

    void noteLostRole(const Entity& before, const Entity& after)
    {
        if (before.solid != after.solid || before.deadly != after.deadly)
            m_edit.lost.insert("which entities are solid or deadly");
    }

    /// An entity that collides may have come in as a rectangle.
    void changeShape(const SourceChange<CollisionShape>& change, bool hasEntity)
    {
        const auto found = m_instances.find(change.sourceId);
        const auto isBox = [](const CollisionShape& shape) {
            return std::ranges::is_permutation(shape.points, CollisionShape::rectangle(shape.bounds()).points);
        };
        if (found == m_instances.end() || hasEntity
            || (change.after && (!isBox(*change.after) || change.after->role != change.before->role))) {
            m_edit.lost.insert("collision shapes");
        } else if (change.after) {
            const Instance instance =
                change.isCopy ? copyOf(
                    found->second, concat("shape", change.after - m_edit.changes.after.map.collisionShapes().data()))
                              : found->second;
            move(instance, change.before->bounds(), change.after->bounds());
            changeLdtkFields(m_edit, *instance.node, change.before->properties, change.after->properties);
            refreshLdtkContents(m_edit, *instance.layer, *instance.node, false);
        } else {
            remove(change.sourceId);
        }
    }

    void remove(const std::string& sourceId)
    {
        const Instance instance = m_instances.extract(sourceId).mapped();
        refreshLdtkContents(m_edit, *instance.layer, *instance.node, true);
        if (const std::string iid = instance.node->textOf("iid"); !iid.empty())
            m_deleted[iid] = instance.node->textOf("__identifier");
        instance.layer->find("entityInstances")->parts().remove_if([&](const JsonNode& one) {
            return &one == instance.node;
        });
    }

    void warnOfLostReferences()
    {
        const std::string text = m_deleted.empty() ? "" : m_edit.level.text() + m_edit.project.text();
        for (const auto& [iid, type] : m_deleted) {
            if (text.find(inQuotes(iid)) != std::string::npos)
                m_edit.warnings.insert(concat("A field still refers to the deleted ", inQuotes(type), " ", iid, "."));
        }
    }

    /// The definition of an entity's type, which is added if the project has none. Null if that cannot be done.
    JsonNode* definitionOf(const Entity& entity)
    {
        JsonNode* defs = m_edit.project.find("defs");
        if (!defs)
            return nullptr;
        const std::string type = ldtkTypeOfEntity(entity);
        for (JsonNode* known : defs->partsOf("entities")) {
            if (toQt(known->textOf("identifier")).compare(toQt(type), Qt::CaseInsensitive) == 0)
                return known;
        }
        if (!m_edit.writesProject)
            return nullptr;
        int uid = floorToInt(m_edit.project.numberOf("nextUid", 1000));
        Array fields;
        for (const auto& [key, value] : entity.properties) {
            if (const auto kind = ldtkTypeOfProperty(key, value))
                fields.emplace_back(ldtkFieldDefinition(key, *kind, uid++));
        }
        m_edit.project.set("nextUid", uid + 1);
        JsonNode& list = defs->find("entities") ? *defs->find("entities") : defs->set("entities", Array());
        return &list.append(ldtkEntityDefinition(type, uid, ldtkBoxOf(entity.box).size(), std::move(fields)));
    }

    /// The layer that has others of the type, or else the first whose tags admit it.
    [[nodiscard]] JsonNode* layerFor(JsonNode& definition) const
    {
        for (const auto& [id, instance] : m_instances) {
            if (instance.node->valueOf("defUid") == definition.valueOf("uid"))
                return instance.layer;
        }
        const auto hasTag = [&](JsonNode* wanted) {
            return std::ranges::any_of(definition.partsOf("tags"),
                                       [&](JsonNode* tag) { return tag->value() == wanted->value(); });
        };
        JsonNode* any = nullptr;
        for (JsonNode* layer : m_edit.layers()) {
            if (layer->textOf("__type") != "Entities")
                continue;
            any = any ? any : layer;
            JsonNode* rules = m_edit.definition("layers", layer->numberOf("layerDefUid", -1));
            if (!rules
                || ((rules->partsOf("requiredTags").empty()
                     || std::ranges::any_of(rules->partsOf("requiredTags"), hasTag))
                    && std::ranges::none_of(rules->partsOf("excludedTags"), hasTag)))
                return layer;
        }
        return any;
    }

    void add(const Entity& entity)
    {
        const bool hasLayer =
            std::ranges::any_of(m_edit.layers(), [](JsonNode* layer) { return layer->textOf("__type") == "Entities"; });
        JsonNode* definition = hasLayer ? definitionOf(entity) : nullptr;
        if (!definition) {
            m_edit.lost.insert(hasLayer ? "new entities of types that the project lacks"
                                        : "new entities (no layer holds any)");
            return;
        }
        JsonNode& layer = *layerFor(*definition);
        const LdtkLayerGrid grid(layer);
        JsonNode& list =
            layer.find("entityInstances") ? *layer.find("entityInstances") : layer.set("entityInstances", Array());
        JsonNode& node = list.append(ldtkEntityRecord(*definition->value().as<Object>(), freshIid(entity.name),
                                                      entity.box.moved(Vec2{} - grid.offset), grid.gridSize, {}));
        Object properties = withWholeReferences(entity.properties);
        Object inherited = baseOf(entity, *m_edit.changes.after.types).properties;
        for (const char* given : {"class", "iid", "tags"}) {
            properties.erase(given);
            inherited.erase(given);
        }
        changeLdtkFields(m_edit, node, inherited, properties);
        if (m_edit.hasWorldPlaces()) {
            node.set("__worldX", node.pointOf("px").x + m_edit.level.numberOf("worldX"));
            node.set("__worldY", node.pointOf("px").y + m_edit.level.numberOf("worldY"));
        }
        refreshLdtkContents(m_edit, layer, node, false);
        noteLostRole({}, entity);
    }

    LdtkEdit& m_edit;
    std::map<std::string, Instance> m_instances;  ///< by source id
    std::map<std::string, std::string> m_deleted; ///< types, by iid
};

} // namespace

void changeLdtkEntities(LdtkEdit& edit)
{
    LdtkEntityEditor(edit).apply();
}

} // namespace tilestep
