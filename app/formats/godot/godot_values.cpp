#include "godot_text.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/field.h>

#include <charconv>

namespace tilestep {
namespace {

bool isGodotCoordinate(double number)
{
    return std::abs(number) <= limits::kCoordinate;
}

Value plainGodotNumber(double number)
{
    return std::isfinite(number) ? Value(number) : Value();
}

} // namespace

void GodotLimit::spend(std::size_t amount)
{
    if ((m_spent += amount) > m_most)
        throw ParseError(
            {.cause = concat("with all that it refers to, it is past the limit of ", m_most, " ", m_what)});
}

const GodotValue* GodotValue::find(std::string_view key) const
{
    for (std::size_t index = 0; kind == Kind::Dictionary && index + 1 < items.size(); index += 2) {
        if (items[index].text == key)
            return &items[index + 1];
    }
    return nullptr;
}

Value GodotValue::plain() const
{
    const auto plainItems = [this] { return valuesOf(items, [](const GodotValue& item) { return item.plain(); }); };
    switch (kind) {
    case Kind::Null: return {};
    case Kind::Flag: return number != 0;
    case Kind::Number: return plainGodotNumber(number);
    case Kind::Text: return text;
    case Kind::List: return plainItems();
    case Kind::Call:
        if (text.ends_with("Resource") || text == "Object")
            return {};
        if (items.size() == 1 && !text.starts_with("Packed"))
            return items.front().plain();
        return items.empty() ? valuesOf(numbers, plainGodotNumber) : plainItems();
    case Kind::Dictionary: break;
    }
    Object members;
    std::map<std::string, bool> seen;
    for (std::size_t index = 0; index + 1 < items.size(); index += 2) {
        if (std::string key = godotId(items[index]); !std::exchange(seen[key], true))
            members.append(std::move(key), items[index + 1].plain());
    }
    return members;
}

std::size_t GodotValue::weight() const
{
    std::size_t sum = 1 + numbers.size() + text.size() / sizeof(GodotValue);
    for (const GodotValue& item : items)
        sum += item.weight();
    return sum;
}

std::string GodotEntry::place() const
{
    return concat(file->label, "line ", line, ", ", key);
}

void GodotEntry::refuse(std::string cause) const
{
    throw ParseError({.place = place(), .cause = std::move(cause)});
}

bool GodotEntry::flag() const
{
    if (value.kind != GodotValue::Kind::Flag && value.kind != GodotValue::Kind::Number)
        refuse("expected true or false");
    return value.number != 0;
}

double GodotEntry::number() const
{
    if (value.kind != GodotValue::Kind::Number || !isGodotCoordinate(value.number))
        refuse("expected a number within the limit of 1e9");
    return value.number;
}

int GodotEntry::integer(int minimum, int maximum) const
{
    const double found = number();
    if (found < minimum || found > maximum)
        refuse(concat("expected a number from ", minimum, " to ", maximum, ", found ", found));
    return static_cast<int>(found);
}

const std::string& GodotEntry::text() const
{
    if (value.kind != GodotValue::Kind::Text)
        refuse("expected text in double quotes");
    return value.text;
}

const std::vector<double>& GodotEntry::numbers(std::string_view type, std::optional<std::size_t> count) const
{
    if (value.kind != GodotValue::Kind::Call || !value.text.starts_with(type) || !value.items.empty()
        || (count && value.numbers.size() != *count))
        refuse(concat("expected a ", type, " of ", count ? concat(*count, " ") : "", "numbers"));
    if (count && !std::ranges::all_of(value.numbers, isGodotCoordinate))
        refuse("expected numbers within the limit of 1e9");
    return value.numbers;
}

Vec2 GodotEntry::point() const
{
    const std::vector<double>& both = numbers("Vector2", 2);
    return {both[0], both[1]};
}

Cell GodotEntry::pair(int minimum, int maximum) const
{
    const Vec2 both = point();
    if (std::min(both.x, both.y) < minimum || std::max(both.x, both.y) > maximum)
        refuse(concat("expected numbers from ", minimum, " to ", maximum, ", found ", both.x, " and ", both.y));
    return {static_cast<int>(both.x), static_cast<int>(both.y)};
}

Box GodotEntry::box() const
{
    const std::vector<double>& four = numbers("Rect2", 4);
    return {four[0], four[1], four[2], four[3]};
}

std::vector<Vec2> GodotEntry::points() const
{
    const std::vector<double>& all = numbers("PackedVector2Array", std::nullopt);
    if (all.size() % 2 != 0 || !std::ranges::all_of(all, isGodotCoordinate))
        refuse("expected pairs of numbers within the limit of 1e9");
    std::vector<Vec2> found;
    for (std::size_t index = 0; index < all.size(); index += 2)
        found.push_back({all[index], all[index + 1]});
    return found;
}

const GodotEntry* GodotObject::find(std::string_view key) const
{
    const auto found = entries.find(key);
    return found == entries.end() || found->second->value.kind == GodotValue::Kind::Null ? nullptr : found->second;
}

bool GodotObject::flag(std::string_view key, bool otherwise) const
{
    const GodotEntry* entry = find(key);
    return entry ? entry->flag() : otherwise;
}

double GodotObject::number(std::string_view key, double otherwise) const
{
    const GodotEntry* entry = find(key);
    return entry ? entry->number() : otherwise;
}

Vec2 GodotObject::point(std::string_view key, Vec2 otherwise) const
{
    const GodotEntry* entry = find(key);
    return entry ? entry->point() : otherwise;
}

std::string GodotObject::text(std::string_view key) const
{
    const GodotEntry* entry = find(key);
    return entry ? entry->text() : std::string();
}

std::uint32_t GodotObject::layers(std::string_view key) const
{
    const GodotEntry* entry = find(key);
    if (!entry)
        return 1;
    if (entry->value.kind != GodotValue::Kind::Number || !(std::abs(entry->value.number) <= UINT32_MAX))
        entry->refuse("expected a number of 32 bits");
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(entry->value.number));
}

Object GodotObject::metadata() const
{
    constexpr std::string_view kPrefix = "metadata/";
    std::vector<const GodotEntry*> own;
    for (auto entry = entries.lower_bound(kPrefix); entry != entries.end() && entry->first.starts_with(kPrefix);
         ++entry) {
        if (!entry->first.substr(kPrefix.size()).starts_with('_'))
            own.push_back(entry->second);
    }
    std::ranges::stable_sort(own, {}, &GodotEntry::line);
    Object found;
    for (const GodotEntry* entry : own)
        found.append(entry->key.substr(kPrefix.size()), entry->value.plain());
    return found;
}

const GodotSection* GodotFile::section(std::string_view tag) const
{
    const auto found = std::ranges::find(sections, tag, &GodotSection::tag);
    return found == sections.end() ? nullptr : &*found;
}

std::string godotId(const GodotValue& value)
{
    return value.kind == GodotValue::Kind::Number ? concat(value.number) : value.text;
}

std::optional<int> godotIndex(std::string_view text, std::string_view prefix)
{
    if (!text.starts_with(prefix))
        return std::nullopt;
    int index = 0;
    const char* end = text.data() + text.size();
    const auto read = std::from_chars(text.data() + prefix.size(), end, index);
    return read.ec == std::errc() && read.ptr == end && index >= 0 ? std::optional(index) : std::nullopt;
}

std::vector<std::string_view> godotPathParts(std::string_view path)
{
    std::vector<std::string_view> parts;
    for (std::size_t start = 0; start <= path.size();) {
        const std::size_t end = std::min(path.find('/', start), path.size());
        parts.push_back(path.substr(start, end - start));
        start = end + 1;
    }
    return parts;
}

} // namespace tilestep
