#include "formats/cells/tile_stack.h"
#include "formats/sheet_image.h"
#include "ldtk_reader.h"

#include <tilestep/geometry/text.h>

namespace tilestep {
namespace {

Members noLdtkDefinition()
{
    static const Value kEmpty = Object{};
    return Members(Field(kEmpty));
}

std::map<Cell, Object> ldtkTileProperties(Members& members, int wholeColumns)
{
    // LDtk also counts a column that the image's edge cuts short.
    int across = wholeColumns;
    members.read("__cWid", across, 0, INT32_MAX);
    across = std::max(across, 1);
    std::map<Cell, Object> described;
    const auto describe = [&](const Field& id, std::string_view key, const Value& value) {
        described[{id.integer(0) % across, id.integer(0) / across}].set(key, value);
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
    return described;
}

/// Absent for a place that is not wholly within the image.
std::optional<int> numberInSheet(const Tileset& sheet, Cell place)
{
    if (!CellRange{{}, {sheet.columns - 1, sheet.tileCount / sheet.columns - 1}}.contains(place))
        return std::nullopt;
    return sheet.firstNumber + place.row * sheet.columns + place.col;
}

} // namespace

LdtkDefinitions::LdtkDefinitions(const std::optional<Field>& defs, QString path, ImportedMap& imported)
    : m_path(std::move(path)), m_imported(imported)
{
    for (const std::string_view list : {"layers", "entities", "tilesets"}) {
        for (const Field& entry : defs ? Members(*defs).elements(list) : std::vector<Field>())
            m_definitions.emplace(std::pair(list, Members(entry).require("uid").integer()), entry);
    }
    for (const Field& sheet : defs ? Members(*defs).elements("tilesets") : std::vector<Field>())
        noteFileOf(sheet, "relPath");
    if (defs)
        readLdtkTypes(*defs, *this, imported);
}

void LdtkDefinitions::noteFileOf(const Field& owner, std::string_view key)
{
    if (const Value* path = owner.object().find(key); path && path->as<std::string>())
        m_imported.follow(m_path, *path->as<std::string>());
}

Members LdtkDefinitions::definition(std::string_view list, int uid) const
{
    const auto found = m_definitions.find({list, uid});
    return found == m_definitions.end() ? noLdtkDefinition() : Members(found->second);
}

Members LdtkDefinitions::definition(std::string_view list, std::string_view identifier) const
{
    for (const auto& [place, entry] : m_definitions) {
        if (const Value* name = entry.object().find("identifier"); place.first == list && name && *name == identifier)
            return Members(entry);
    }
    return noLdtkDefinition();
}

QString LdtkDefinitions::pathOf(std::string_view relative) const
{
    return m_imported.follow(m_path, relative);
}

const Tileset* LdtkDefinitions::tileset(int uid)
{
    if (const auto added = m_added.find(uid); added != m_added.end())
        return &m_imported.tilesets[added->second.index];
    Members members = definition("tilesets", uid);
    Tileset sheet;
    members.read("identifier", sheet.name);
    const auto image = members.find("relPath");
    if (!image) {
        m_imported.warn(members.find("uid") ? concat("The tileset ", inQuotes(sheet.name),
                                                     " has no image file, so its tiles were left out.")
                                            : concat("No tileset has the uid ", uid, ", so its tiles were left out."));
        return nullptr;
    }
    sheet.image = pathOf(image->text()).toStdString();
    sheet.tileWidth = sheet.tileHeight = members.require("tileGridSize").integer(1, limits::kPixelsPerSide);
    members.read("padding", sheet.margin, 0, limits::kPixelsPerSide);
    members.read("spacing", sheet.spacing, 0, limits::kPixelsPerSide);
    constexpr int kLargest = ArtCell::kNumberBits;
    cutSheet(sheet, {members.require("pxWid").integer(0, kLargest), members.require("pxHei").integer(0, kLargest)});
    const Added& added = m_added[uid] = {m_imported.tilesets.size(), ldtkTileProperties(members, sheet.columns)};
    const Tileset& numbered = appendTileset(m_imported, std::move(sheet));
    for (const auto& [place, properties] : added.described) {
        if (const auto number = numberInSheet(numbered, place))
            describeTile(*number, properties);
    }
    return &numbered;
}

void LdtkDefinitions::describeTile(int number, const Object& properties)
{
    for (Tileset& sheet : m_imported.tilesets) {
        if (sheet.holds(number))
            sheet.tiles[number - sheet.firstNumber].unknown.set("properties", properties);
    }
    m_imported.tiles[number].properties = properties;
}

int LdtkDefinitions::tileNumber(int uid, Vec2 source)
{
    const Added& added = m_added.at(uid);
    const Tileset& sheet = m_imported.tilesets[added.index];
    const int step = sheet.tileWidth + sheet.spacing;
    const Cell place{floorToInt((source.x - sheet.margin) / step), floorToInt((source.y - sheet.margin) / step)};
    if (const auto number = numberInSheet(sheet, place))
        return *number;
    const std::string image = sheet.image; // a tileset may be added, which moves this one
    const Box rect = Box::between({}, Pixel{sheet.tileWidth, sheet.tileHeight}.corner()).at(source);
    const int number = numberOfLoosePicture(m_imported, image, rect);
    if (const auto described = added.described.find(place); described != added.described.end())
        describeTile(number, described->second);
    return number;
}

int ldtkUidIn(Members& members, std::string_view key)
{
    const auto uid = members.find(key);
    return uid ? uid->integer() : -1;
}

std::map<int, ImportedValue> ldtkValuesOf(Members definition)
{
    std::map<int, std::string> groups;
    for (const Field& element : definition.elements("intGridValuesGroups")) {
        Members group(element);
        group.read("identifier", groups[group.require("uid").integer()]);
    }
    std::map<int, ImportedValue> values;
    for (const Field& element : definition.elements("intGridValues")) {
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

} // namespace tilestep
