#include "ldtk_edit.h"

#include "formats/ldtk/ldtk_reader.h"
#include "formats/references.h"
#include "ldtk_records.h"

#include <tilestep/geometry/text.h>

namespace tilestep {
namespace {

/// The editor would drop a word that the enum lacks.
bool fitsLdtkEnum(const LdtkEdit& edit, const std::string& type, const Value& value)
{
    if (const auto* list = value.as<Array>())
        return std::ranges::all_of(*list, [&](const Value& element) { return fitsLdtkEnum(edit, type, element); });
    JsonNode* defs = edit.project.find("defs");
    const std::size_t dot = type.find('.');
    if (!defs || dot == std::string::npos || value.isNull())
        return true;
    for (JsonNode* known : defs->partsOf(type.find("Extern") < dot ? "externalEnums" : "enums")) {
        if (known->textOf("identifier") == type.substr(dot + 1, type.find('>') - dot - 1))
            return std::ranges::any_of(known->partsOf("values"),
                                       [&](JsonNode* word) { return word->valueOf("id") == value; });
    }
    return true;
}

class LdtkRebaser {
public:
    LdtkRebaser(JsonNode& project, QString from, QString to) : m_from(std::move(from)), m_to(std::move(to))
    {
        for (JsonNode* entity :
             project.find("defs") ? project.find("defs")->partsOf("entities") : std::vector<JsonNode*>()) {
            for (JsonNode* field : entity->partsOf("fieldDefs")) {
                if (holdsPaths(*field))
                    m_pathFields.emplace(entity->textOf("identifier"), field->textOf("identifier"));
            }
        }
    }

    void visit(JsonNode& node) const
    {
        static const std::set<std::string> kPaths{"relPath", "bgRelPath", "__tilesetRelPath", "externalRelPath",
                                                  "backupRelPath"};
        static const std::set<std::string> kLongLists{"intGridCsv", "intGrid", "gridTiles", "autoLayerTiles",
                                                      "autoRuleGroups"};
        static const std::set<std::string> kFieldValues{"__value", "realEditorValues", "defaultOverride"};
        const bool isPathField = holdsPaths(node);
        for (JsonNode& part : node.parts()) {
            if (kPaths.contains(part.key()) || (isPathField && kFieldValues.contains(part.key())))
                rebase(part);
            else if (part.key() == "instancesData")
                visitContents(node.textOf("identifier"), part);
            else if (!kLongLists.contains(part.key()))
                visit(part);
        }
    }

private:
    static bool holdsPaths(JsonNode& field)
    {
        const std::string type = field.textOf("__type");
        return type == "FilePath" || type == "Array<FilePath>";
    }

    /// The table of contents repeats fields without their types.
    void visitContents(const std::string& entity, JsonNode& instances) const
    {
        for (JsonNode& instance : instances.parts()) {
            for (JsonNode* field : instance.partsOf("fields")) {
                if (m_pathFields.contains({entity, field->key()}))
                    rebase(*field);
            }
        }
    }

    /// A path, a list of them, or the editor's wrapping of one.
    void rebase(JsonNode& node) const
    {
        for (JsonNode& part : node.parts()) {
            if (part.key() != "id")
                rebase(part);
        }
        const Value value = node.value();
        const auto* path = value.as<std::string>();
        // A colon is that of a drive on Windows.
        if (path && !path->empty() && !path->starts_with('/') && path->find(':') == std::string::npos)
            node.assign(referenceTo(referencedPath(m_from, *path), m_to).toStdString());
    }

    QString m_from;
    QString m_to;
    std::set<std::pair<std::string, std::string>> m_pathFields; ///< by the names of the entity and the field
};

} // namespace

JsonNode* LdtkEdit::definition(std::string_view list, double uid) const
{
    return ldtkDefinitionIn(project, list, uid);
}

JsonNode* ldtkDefinitionIn(JsonNode& project, std::string_view list, double uid)
{
    JsonNode* defs = project.find("defs");
    for (JsonNode* entry : defs ? defs->partsOf(list) : std::vector<JsonNode*>()) {
        if (entry->valueOf("uid") == uid)
            return entry;
    }
    return nullptr;
}

bool LdtkEdit::hasWorldPlaces() const
{
    const std::string layout = world.textOf("worldLayout");
    return layout == "Free" || layout == "GridVania";
}

LdtkLayerGrid::LdtkLayerGrid(JsonNode& layer)
    : gridSize(floorToInt(layer.numberOf("__gridSize", 16))),
      size{std::clamp(floorToInt(layer.numberOf("__cWid", limits::kCellsPerSide)), 1, limits::kCellsPerSide),
           std::clamp(floorToInt(layer.numberOf("__cHei", limits::kCellsPerSide)), 1, limits::kCellsPerSide)},
      offset{layer.numberOf("__pxTotalOffsetX"), layer.numberOf("__pxTotalOffsetY")}
{
}

Cell LdtkLayerGrid::cellAt(Vec2 pixel) const
{
    return {floorToInt((pixel.x - offset.x) / gridSize), floorToInt((pixel.y - offset.y) / gridSize)};
}

Grid ldtkValuesIn(JsonNode& layer)
{
    const Value parsed = parseLdtk(layer.text());
    Members members{Field(parsed)};
    return readLdtkIntGrid(members);
}

void setLdtkValues(JsonNode& layer, const Grid& values)
{
    std::vector<std::int32_t> cells;
    for (const Cell cell : values.range())
        cells.push_back(values.at(cell));
    JsonNode* list = layer.find("intGridCsv");
    if (list)
        list->assignCells(cells, values.cols());
    // For some versions LDtk wrote its older list as well.
    if (JsonNode* old = layer.find("intGrid"); old && (!list || !old->parts().empty())) {
        Array filled;
        for (std::size_t index = 0; index < cells.size(); ++index) {
            if (cells[index] != 0)
                filled.emplace_back(Object{{"coordId", index}, {"v", cells[index] - 1.0}});
        }
        old->assign(filled);
    }
}

bool setLdtkField(const LdtkEdit& edit, JsonNode& field, const Value& value)
{
    const std::string type = field.textOf("__type");
    const auto editorValues = ldtkEditorValues(type, value);
    if (!editorValues || !fitsLdtkEnum(edit, type, value))
        return false;
    field.set("__value", value);
    field.set("realEditorValues", *editorValues);
    return true;
}

void changeLdtkFields(LdtkEdit& edit, JsonNode& owner, const Object& before, const Object& after)
{
    const auto valueIn = [](const Object& properties, std::string_view key) {
        return properties.find(key) ? *properties.find(key) : Value();
    };
    const std::vector<JsonNode*> fields = owner.partsOf("fieldInstances");
    for (const auto& [key, either] : merged(after, before)) {
        if (valueIn(before, key) == valueIn(after, key))
            continue;
        const auto field = std::ranges::find(fields, key, [](JsonNode* one) { return one->textOf("__identifier"); });
        if (field == fields.end())
            edit.lost.insert(concat("the property ", inQuotes(key), " (it is not a field)"));
        else if (!setLdtkField(edit, **field, valueIn(after, key)))
            edit.lost.insert(
                concat("a value of ", inQuotes(key), " (its field is of the type ", (*field)->textOf("__type"), ")"));
    }
}

void rebaseLdtkPaths(JsonNode& node, JsonNode& project, const QString& from, const QString& to)
{
    LdtkRebaser(project, from, to).visit(node);
}

} // namespace tilestep
