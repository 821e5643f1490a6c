#include "ldtk_world_edit.h"

#include "formats/import/source_id.h"
#include "formats/ldtk/ldtk_world.h"
#include "formats/references.h"
#include "ldtk_records.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/json.h>

namespace tilestep {
namespace {

using LdtkIids = std::map<std::string, std::string>;

void replaceIidsIn(JsonNode& node, const LdtkIids& iids)
{
    static const std::set<std::string> kLongLists{"intGridCsv", "intGrid", "gridTiles", "autoLayerTiles"};
    for (JsonNode& part : node.parts()) {
        if (!kLongLists.contains(part.key()))
            replaceIidsIn(part, iids);
    }
    const std::string text = node.parts().empty() ? node.text() : "";
    if (const auto found = iids.find(text.starts_with('"') ? text.substr(1, text.size() - 2) : ""); found != iids.end())
        node.assign(found->second);
}

Value withIidsReplaced(const Value& value, const LdtkIids& iids)
{
    if (const auto* text = value.as<std::string>(); text && iids.contains(*text))
        return iids.at(*text);
    if (const auto* list = value.as<Array>())
        return valuesOf(*list, [&](const Value& element) { return withIidsReplaced(element, iids); });
    if (!value.as<Object>())
        return value;
    Object object;
    for (const auto& [key, member] : *value.as<Object>())
        object.append(key, withIidsReplaced(member, iids));
    return object;
}

void replaceIidsIn(Level& level, const LdtkIids& iids)
{
    const auto replace = [&](Object& keys) { keys = *withIidsReplaced(keys, iids).as<Object>(); };
    for (Entity& entity : level.entities.edit()) {
        replace(entity.fields);
        replace(entity.properties);
    }
    std::vector<CollisionShape> shapes = level.map.collisionShapes();
    for (CollisionShape& shape : shapes) {
        replace(shape.unknown);
        replace(shape.properties);
    }
    level.map.setCollisionShapes(std::move(shapes));
    replace(level.unknown.edit());
}

/// Empties a level's text, and what it reads as.
void emptyLdtkLevel(JsonNode& node, Level& level)
{
    for (JsonNode* layer : node.partsOf("layerInstances")) {
        for (const char* key : {"gridTiles", "autoLayerTiles", "entityInstances"})
            layer->update(key, Array());
        if (layer->textOf("__type") == "IntGrid") {
            const LdtkLayerGrid grid(*layer);
            setLdtkValues(*layer, Grid(grid.size.col, grid.size.row));
        }
    }
    for (const char* key : {"bgRelPath", "bgPos", "__bgPos"})
        node.update(key, Value());
    level.map.setGrid(Grid(level.map.cols(), level.map.rows()));
    level.map.setCollisionShapes({});
    level.entities = {};
    for (ArtLayer& layer : level.layers.edit()) {
        layer.cells = Grid(level.map.cols(), level.map.rows());
        layer.decals = {};
    }
}

} // namespace

LdtkWorldEdit::LdtkWorldEdit(std::string bytes, QString path, std::map<QString, std::string> apart)
    : m_project(std::move(bytes)), m_path(std::move(path)), m_apart(std::move(apart)),
      m_worlds(m_project.root().partsOf("worlds"))
{
    JsonNode& project = m_project.root();
    if (m_worlds.empty() || !project.partsOf("levels").empty())
        m_worlds.insert(m_worlds.begin(), &project);
    std::map<JsonNode*, Vec2> next;
    for (const auto [world, level] : ldtkLevelsOf(project)) {
        Entry& entry = m_levels.emplace_back(Entry{world, level});
        if (!level->find("layerInstances") && level->find("externalRelPath"))
            entry.file = referencedPath(m_path, level->textOf("externalRelPath"));
        entry.bounds = {level->numberOf("worldX"), level->numberOf("worldY"), level->numberOf("pxWid"),
                        level->numberOf("pxHei")};
        if (const auto axis = axisOfLdtkLayout(world->textOf("worldLayout"))) {
            entry.bounds = entry.bounds.at(next[world]);
            next[world][*axis] += entry.bounds.size()[*axis];
        }
        entry.boundsRead = entry.bounds;
        entry.depth = entry.depthRead = floorToInt(level->numberOf("worldDepth"));
    }
}

JsonNode* LdtkWorldEdit::whole(Entry& entry)
{
    if (entry.file.isEmpty())
        return entry.listed;
    if (!entry.own && m_apart.contains(entry.file))
        entry.own.emplace(m_apart.at(entry.file));
    return entry.own ? &entry.own->root() : nullptr;
}

void LdtkWorldEdit::set(Entry& entry, std::string_view key, const Value& value)
{
    for (JsonNode* node : {entry.listed, whole(entry)}) {
        if (node)
            node->set(key, value);
    }
}

int LdtkWorldEdit::add(int model, int layer, bool isEmpty, Level& level, Level& original)
{
    Entry& from = m_levels[model];
    const int number = floorToInt(1.0 * layer / kLayersPerLdtkWorld + 0.5);
    JsonNode* world = number >= 0 && number < std::ssize(m_worlds) ? m_worlds[number] : from.world;
    JsonNode& list = world->find("levels") ? *world->find("levels") : world->set("levels", Array());
    Entry& entry = m_levels.emplace_back(Entry{world, &list.parts().emplace_back(*from.listed)});
    if (!from.file.isEmpty()) {
        entry.file = from.file; // until addFiles() names its own
        entry.own.emplace(whole(from)->text());
    }
    JsonNode& node = *whole(entry);
    if (isEmpty)
        emptyLdtkLevel(node, original);

    const int uid = floorToInt(m_project.root().numberOf("nextUid", 1000));
    m_project.root().set("nextUid", uid + 1);
    set(entry, "uid", uid);
    std::vector<JsonNode*> owners{&node};
    for (JsonNode* instance : node.partsOf("layerInstances")) {
        instance->update("levelId", uid);
        owners.push_back(instance);
        std::ranges::copy(instance->partsOf("entityInstances"), std::back_inserter(owners));
    }
    LdtkIids iids;
    for (JsonNode* owner : owners) {
        if (const std::string iid = owner->textOf("iid"); !iid.empty())
            iids[iid] = ldtkIid(concat(iid, "/", uid));
    }
    replaceIidsIn(node, iids);
    replaceIidsIn(*entry.listed, iids);
    replaceIidsIn(level, iids);
    replaceIidsIn(original, iids);

    // A room with no place goes where it touches none.
    entry.bounds = from.bounds;
    for (const Entry& other : m_levels)
        entry.bounds.x =
            &other == &entry ? entry.bounds.x : std::max(entry.bounds.x, other.bounds.right() + from.bounds.w);
    return static_cast<int>(m_levels.size()) - 1;
}

void LdtkWorldEdit::followInContents(Entry& entry, bool isRemoved)
{
    JsonNode* level = whole(entry);
    const SourceFile source;
    const SourceChanges changes;
    LdtkEdit edit{source, changes, m_project.root(), m_path, true, *entry.world, level ? *level : *entry.listed};
    for (JsonNode* layer : edit.layers()) {
        for (JsonNode* entity : layer->partsOf("entityInstances")) {
            if (!isRemoved && edit.hasWorldPlaces()) {
                entity->update("__worldX", entity->pointOf("px").x + entry.bounds.x);
                entity->update("__worldY", entity->pointOf("px").y + entry.bounds.y);
            }
            refreshLdtkContents(edit, *layer, *entity, isRemoved);
        }
    }
}

void LdtkWorldEdit::remove(int level)
{
    Entry& entry = m_levels[level];
    followInContents(entry, true);
    if (const std::string iid = entry.listed->textOf("iid"); !iid.empty())
        m_removed[iid] = entry.listed->textOf("identifier");
    entry.world->find("levels")->parts().remove_if([&](const JsonNode& one) { return &one == entry.listed; });
    entry.listed = nullptr;
}

Written LdtkWorldEdit::change(int level, const Level& changed, const SourceFile& source)
{
    Entry& entry = m_levels[level];
    JsonNode& node = *whole(entry);
    Written written = changeLdtkLevel(changed, source, m_project.root(), m_path, true, {entry.world, &node});
    if (!node.find("__bgPos"))
        std::erase(written.warnings, kLdtkResizeWarning);
    if (entry.own)
        repeatInLdtkProject(node, *entry.listed);
    const bool isLinear = axisOfLdtkLayout(entry.world->textOf("worldLayout")).has_value();
    const Vec2 at = isLinear || !entry.boundsRead ? entry.bounds.position()
                                                  : Vec2{node.numberOf("worldX"), node.numberOf("worldY")};
    entry.bounds = {at.x, at.y, node.numberOf("pxWid"), node.numberOf("pxHei")};
    return written;
}

void LdtkWorldEdit::rename(const std::map<int, std::string>& names)
{
    std::set<std::pair<JsonNode*, std::string>> taken;
    for (int index = 0; index < std::ssize(m_levels); ++index) {
        if (const Entry& entry = m_levels[index]; entry.listed && !names.contains(index))
            taken.emplace(entry.world, entry.listed->textOf("identifier"));
    }
    for (const auto& [index, name] : names) {
        Entry& entry = m_levels[index];
        const std::string plain = ldtkIdentifier(name.substr(m_worlds.size() > 1 ? name.rfind('/') + 1 : 0));
        std::string identifier = plain;
        for (int number = 2; !taken.emplace(entry.world, identifier).second; ++number)
            identifier = concat(plain, "_", number);
        set(entry, "identifier", identifier);
        // LDtk would name it anew otherwise.
        if (entry.listed->find("useAutoIdentifier"))
            set(entry, "useAutoIdentifier", false);
    }
}

void LdtkWorldEdit::place(int level, std::optional<Vec2> at, int layer)
{
    Entry& entry = m_levels[level];
    if (at && *at != entry.bounds.position())
        entry.bounds = entry.bounds.at({std::round(at->x), std::round(at->y)});
    entry.bounds = entry.bounds.at(limits::clamped(entry.bounds.position()));
    const auto number = static_cast<int>(std::ranges::find(m_worlds, entry.world) - m_worlds.begin());
    if (const int depth = layer - number * kLayersPerLdtkWorld; std::abs(depth) < kLayersPerLdtkWorld / 2)
        entry.depth = depth;
}

std::vector<std::string> LdtkWorldEdit::finish(const QString& path, const InputFiles& inputs, FileChanges& files)
{
    for (JsonNode* world : m_worlds)
        arrange(*world);
    std::map<const JsonNode*, int> indices;
    for (const LdtkListedLevel& listed : ldtkLevelsOf(m_project.root()))
        indices.emplace(listed.level, static_cast<int>(indices.size()));
    for (Entry& entry : m_levels)
        entry.indexWritten = indices[entry.listed];
    addFiles(path, inputs, files);

    const std::string text = m_removed.empty() ? "" : m_project.root().text();
    for (const auto& [iid, identifier] : m_removed) {
        if (text.find(inQuotes(iid)) != std::string::npos)
            m_warnings.push_back(concat("A field still refers to the removed level ", inQuotes(identifier), "."));
    }
    return m_warnings;
}

void LdtkWorldEdit::addFiles(const QString& path, const InputFiles& inputs, FileChanges& files)
{
    const QFileInfo output(absolutePath(path));
    const bool isCopy = resolvedPath(output.filePath()) != resolvedPath(m_path);
    const bool isMoved = resolvedPath(output.path()) != resolvedPath(QFileInfo(m_path).path());
    std::set<QString> taken;
    for (const Entry& entry : m_levels) {
        if (!isCopy && entry.boundsRead)
            taken.insert(entry.file.toCaseFolded());
    }

    std::map<JsonNode*, QString> references;
    for (Entry& entry : m_levels) {
        if (!entry.listed || entry.file.isEmpty() || !m_apart.contains(entry.file))
            continue;
        QString file = entry.file;
        if (isCopy || !entry.boundsRead) {
            QString name =
                entry.boundsRead ? QFileInfo(file).fileName() : toQt(entry.listed->textOf("identifier")) + ".ldtkl";
            const QDir folder(output.dir().filePath(output.completeBaseName()));
            while (!taken.insert(folder.filePath(name).toCaseFolded()).second || !inputs.allow(folder.filePath(name)))
                name.prepend('_');
            file = folder.filePath(name);
            references[entry.listed] = output.dir().relativeFilePath(file);
        }
        if (isMoved)
            rebaseLdtkPaths(*whole(entry), m_project.root(), m_path, output.filePath());
        files.write(file, entry.own ? entry.own->bytes() : m_apart.at(entry.file));
    }
    if (isMoved)
        rebaseLdtkPaths(m_project.root(), m_project.root(), m_path, output.filePath());
    for (const auto& [listed, reference] : references)
        listed->set("externalRelPath", reference.toStdString());
    files.write(path, m_project.bytes());
}

} // namespace tilestep
