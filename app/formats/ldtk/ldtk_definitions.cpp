#include "formats/sheet_image.h"
#include "ldtk_reader.h"

#include <tilestep/geometry/text.h>

namespace tilestep {

LdtkDefinitions::LdtkDefinitions(const std::optional<Field>& defs, QString path, ImportedMap& imported)
    : m_path(std::move(path)), m_imported(imported)
{
    for (const std::string_view list : {"layers", "entities", "tilesets"}) {
        for (const Field& definition : defs ? Members(*defs).elements(list) : std::vector<Field>())
            m_definitions.emplace(std::pair(list, Members(definition).require("uid").integer()), definition);
    }
    for (const Field& tileset : defs ? Members(*defs).elements("tilesets") : std::vector<Field>())
        noteFileOf(tileset, "relPath");
}

void LdtkDefinitions::noteFileOf(const Field& owner, std::string_view key)
{
    if (const Value* path = owner.object().find(key); path && path->as<std::string>())
        m_imported.follow(m_path, *path->as<std::string>());
}

const Field* LdtkDefinitions::find(std::string_view list, int uid) const
{
    const auto found = m_definitions.find({list, uid});
    return found == m_definitions.end() ? nullptr : &found->second;
}

QString LdtkDefinitions::pathOf(std::string_view relative) const
{
    return m_imported.follow(m_path, relative);
}

const Tileset* LdtkDefinitions::tileset(int uid)
{
    if (const auto added = m_added.find(uid); added != m_added.end())
        return &m_imported.tilesets[added->second];
    const Field* definition = find("tilesets", uid);
    if (!definition) {
        m_imported.warn(concat("No tileset has the uid ", uid, ", so its tiles were left out."));
        return nullptr;
    }
    Members members(*definition);
    Tileset tileset;
    members.read("identifier", tileset.name);
    const auto image = members.find("relPath");
    if (!image) {
        m_imported.warn(
            concat("The tileset ", inQuotes(tileset.name), " has no image file, so its tiles were left out."));
        return nullptr;
    }
    tileset.image = pathOf(image->text()).toStdString();
    tileset.tileWidth = tileset.tileHeight = members.require("tileGridSize").integer(1, limits::kPixelsPerSide);
    members.read("padding", tileset.margin, 0, limits::kPixelsPerSide);
    members.read("spacing", tileset.spacing, 0, limits::kPixelsPerSide);
    if (!m_imported.tilesets.empty())
        tileset.firstNumber = m_imported.tilesets.back().firstNumber + m_imported.tilesets.back().tileCount;
    constexpr int kLargest = ArtCell::kNumberBits;
    cutSheet(tileset, {members.require("pxWid").integer(0, kLargest), members.require("pxHei").integer(0, kLargest)});
    if (tileset.tileCount > kLargest - tileset.firstNumber)
        definition->refuse(concat("past the limit of ", kLargest, " tiles"));
    describeTiles(members, tileset);
    m_added[uid] = m_imported.tilesets.size();
    return &m_imported.tilesets.emplace_back(std::move(tileset));
}

void LdtkDefinitions::describeTiles(Members& members, Tileset& tileset)
{
    // LDtk also counts a column that the image's edge cuts short.
    int across = tileset.columns;
    members.read("__cWid", across, 0, INT32_MAX);
    std::map<int, Object> described;
    const auto describe = [&](const Field& id, std::string_view key, const Value& value) {
        const Cell place{id.integer(0) % std::max(across, 1), id.integer(0) / std::max(across, 1)};
        if (place.col < tileset.columns && place.row < tileset.tileCount / tileset.columns)
            described[place.row * tileset.columns + place.col].set(key, value);
    };
    for (const Field& element : members.elements("enumTags")) {
        Members tag(element);
        for (const Field& id : tag.elements("tileIds"))
            describe(id, tag.require("enumValueId").text(), true);
    }
    for (const Field& element : members.elements("customData")) {
        Members custom(element);
        describe(custom.require("tileId"), "data", custom.require("data").value());
    }
    for (const auto& [index, properties] : described) {
        tileset.tiles[index].unknown.set("properties", properties);
        m_imported.tiles[tileset.firstNumber + index].properties = properties;
    }
}

std::map<int, ImportedValue> LdtkDefinitions::valuesOf(int layerUid) const
{
    const Field* definition = find("layers", layerUid);
    if (!definition)
        return {};
    Members members(*definition);
    std::map<int, std::string> groups;
    for (const Field& element : members.elements("intGridValuesGroups")) {
        Members group(element);
        group.read("identifier", groups[group.require("uid").integer()]);
    }
    std::map<int, ImportedValue> values;
    for (const Field& element : members.elements("intGridValues")) {
        Members parts(element);
        // Before each had its number, they counted from 1.
        int number = static_cast<int>(values.size()) + 1;
        int group = 0;
        parts.read("value", number, 1, INT32_MAX);
        parts.read("groupUid", group, INT32_MIN, INT32_MAX);
        ImportedValue& value = values[number];
        parts.read("identifier", value.name);
        parts.read("color", value.color);
        value.group = groups[group];
    }
    return values;
}

bool LdtkDefinitions::hasParallax(int layerUid) const
{
    const Field* definition = find("layers", layerUid);
    return definition && std::ranges::any_of(std::array{"parallaxFactorX", "parallaxFactorY"}, [&](const char* key) {
               const auto factor = Members(*definition).find(key);
               return factor && factor->number() != 0;
           });
}

std::string LdtkDefinitions::pictureModeOf(int entityUid) const
{
    std::string mode;
    if (const Field* definition = find("entities", entityUid))
        Members(*definition).read("tileRenderMode", mode);
    return mode;
}

} // namespace tilestep
