#include "cell_text.h"
#include "json.h"

#include <tilestep/geometry/text.h>

namespace tilestep {
namespace {

class JsonWriter {
public:
    JsonWriter(bool multiLine, std::span<const GridPlace> grids) : m_multiLine(multiLine), m_grids(grids) {}

    [[nodiscard]] std::string text(const Value& root) &&
    {
        write(root, "", 0);
        return std::move(m_text);
    }

private:
    /// Whether a value holds a grid or the rows of a mask, which read best a line each.
    static bool holdsRows(const Value& value, std::string_view key = {})
    {
        if (const auto* object = value.as<Object>())
            return std::ranges::any_of(
                *object, [](const Object::Member& member) { return holdsRows(member.second, member.first); });
        const auto* array = value.as<Array>();
        return value.as<Grid>() || (array && (key == "rows" || std::ranges::any_of(*array, [](const Value& element) {
                                                  return holdsRows(element);
                                              })));
    }

    static bool isListOfThings(const Value& value)
    {
        const auto isThing = [](const Value& element) { return element.as<Object>() != nullptr; };
        if (const auto* object = value.as<Object>())
            return !object->empty() && std::ranges::all_of(*object, isThing, &Object::Member::second);
        return value.as<Array>() && std::ranges::any_of(*value.as<Array>(), isThing);
    }

    /// Each rule gets a line.
    static bool leadsToTileRules(std::string_view path)
    {
        return path.starts_with("layers[].tile_rules")
               && std::string_view("layers[].tile_rules.groups[].rules").starts_with(path);
    }

    void write(const Value& value, const std::string& path, int depth)
    {
        const std::string_view key = std::string_view(path).substr(path.rfind('.') + 1);
        const bool spread = m_multiLine
                            && (depth == 0 || holdsRows(value, key) || key == "tilesets[]" || leadsToTileRules(path)
                                || ((depth == 1 || key == "tiles") && isListOfThings(value)));
        if (const auto* object = value.as<Object>()) {
            writeList('{', '}', std::distance(object->begin(), object->end()), spread, depth,
                      [&](std::ptrdiff_t index) {
                          const auto& [name, member] = object->begin()[index];
                          m_text += toJsonString(name);
                          m_text += ": ";
                          write(member, m_multiLine ? concat(path, path.empty() ? "" : ".", name) : path, depth + 1);
                      });
        } else if (const auto* array = value.as<Array>()) {
            const std::string inner = m_multiLine ? path + "[]" : path;
            writeList('[', ']', std::ssize(*array), spread, depth,
                      [&](std::ptrdiff_t index) { write((*array)[index], inner, depth + 1); });
        } else if (const auto* grid = value.as<Grid>()) {
            const auto place = std::ranges::find(m_grids, path, &GridPlace::path);
            const bool isUnsigned = place != m_grids.end() && place->isUnsigned;
            // Most cells are a digit, a comma and a space. Growing by doubling would copy them all several times.
            m_text.reserve(m_text.size() + (std::size_t{3} * grid->cols() + 2 * depth + 8) * grid->rows() + 8);
            writeList('[', ']', grid->rows(), spread, depth, [&](std::ptrdiff_t row) {
                m_text.append("[")
                    .append(textOfRow(*grid, static_cast<int>(row), {.isUnsigned = isUnsigned, .spaced = true}))
                    .append("]");
            });
        } else if (const auto* text = value.as<std::string>()) {
            m_text += toJsonString(*text);
        } else if (const auto* number = value.as<Number>(); number && !number->spelling.empty()) {
            m_text += number->spelling;
        } else {
            m_text += number && !std::isfinite(number->value) ? "null" : value.summary();
        }
    }

    template <typename WriteElement>
    void writeList(char opening, char closing, std::ptrdiff_t size, bool spread, int depth, WriteElement writeElement)
    {
        const auto newLine = [this](int indent) {
            m_text.append("\n").append(2 * static_cast<std::size_t>(indent), ' ');
        };
        m_text += opening;
        for (std::ptrdiff_t index = 0; index < size; ++index) {
            if (index > 0)
                m_text += spread ? "," : ", ";
            if (spread)
                newLine(depth + 1);
            writeElement(index);
        }
        if (spread && size > 0)
            newLine(depth);
        m_text += closing;
    }

    bool m_multiLine;
    std::span<const GridPlace> m_grids;
    std::string m_text;
};

} // namespace

std::string toJsonLine(const Value& value)
{
    return JsonWriter(false, {}).text(value);
}

std::string toJsonDocument(const Value& value, std::span<const GridPlace> grids)
{
    return JsonWriter(true, grids).text(value) + "\n";
}

} // namespace tilestep
