#include "cell_text.h"
#include "json.h"
#include "json_text.h"

#include <tilestep/geometry/limits.h>
#include <tilestep/geometry/text.h>

#include <nlohmann/json.hpp>

namespace tilestep {
namespace {

/// Feeds the parser from a cursor that its listener can move too.
struct SharedCursor {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    const char** next;

    reference operator*() const { return **next; }
    SharedCursor& operator++()
    {
        ++*next;
        return *this;
    }
    bool operator==(const SharedCursor& other) const { return *next == *other.next; }
};

/// Builds a Value from the parser's events. Rows of cells go straight into a Grid.
class ValueBuilder final : public nlohmann::json_sax<nlohmann::json> {
public:
    ValueBuilder(const std::string& text, std::span<const GridPlace> grids) : m_text(text), m_grids(grids) {}

    [[nodiscard]] Result<Value> build(bool ignoresComments) &&
    {
        const char* end = m_text.data() + m_text.size();
        if (!nlohmann::json::sax_parse(SharedCursor{&m_next}, SharedCursor{&end}, this,
                                       nlohmann::json::input_format_t::json,
                                       /*strict=*/true, ignoresComments))
            return m_error;
        return std::move(m_root);
    }

    bool null() override { return add({}); }
    bool boolean(bool flag) override { return add(flag); }
    bool string(string_t& text) override { return add(std::move(text)); }
    bool binary(binary_t& /*bytes*/) override { return false; }
    bool number_integer(number_integer_t number) override { return addWhole(number); }
    bool number_unsigned(number_unsigned_t number) override { return addWhole(number); }
    bool number_float(number_float_t number, const string_t& spelling) override
    {
        if (m_inRow)
            return addCell(number);
        // The parser's copy has the C locale's decimal point.
        std::string kept = spelling;
        std::ranges::replace(kept, ',', '.');
        return add(Number{number, kept});
    }

    bool start_object(std::size_t /*size*/) override { return m_grid || m_packed ? add(Object{}) : open(true); }
    bool key(string_t& name) override
    {
        m_open.back().keys.push_back(std::move(name));
        return true;
    }
    bool end_object() override
    {
        Container closed = std::move(m_open.back());
        m_open.pop_back();
        std::vector<std::string_view> sorted(closed.keys.begin(), closed.keys.end());
        std::ranges::sort(sorted);
        if (const auto twice = std::ranges::adjacent_find(sorted); twice != sorted.end())
            return fail(concat("the key \"", *twice, "\" appears twice"));

        Object object;
        for (std::size_t index = 0; index < closed.keys.size(); ++index)
            object.append(std::move(closed.keys[index]), std::move(closed.values[index]));
        return add(std::move(object));
    }

    bool start_array(std::size_t /*size*/) override
    {
        if (m_inRow)
            return fail("expected a whole number, found a list");
        if (m_grid) {
            if (m_grid->rows() == limits::kCellsPerSide)
                return fail(concat("past the limit of ", limits::kCellsPerSide, " rows"));
            m_inRow = true;
            takePlainCells();
            return true;
        }
        const auto place = std::ranges::find_if(m_grids, [this](const GridPlace& grid) {
            return grid.isFlat ? path(false).ends_with(grid.path)
                               : m_open.size() <= kDeepestGrid && path(false) == grid.path;
        });
        if (place == m_grids.end())
            return open(false);
        if (place->isFlat)
            m_packed.emplace();
        else
            m_grid.emplace();
        m_inRow = place->isFlat;
        m_lowestCell = place->isUnsigned ? 0 : INT32_MIN;
        if (m_inRow)
            takePlainCells();
        return true;
    }
    bool end_array() override
    {
        if (std::exchange(m_inRow, false)) {
            if (m_packed) {
                Object cells;
                cells.append(std::string(kPackedCells), *std::exchange(m_packed, std::nullopt));
                return add(std::move(cells));
            }
            m_grid->appendRow(m_row);
            return true;
        }
        if (m_grid)
            return add(*std::exchange(m_grid, std::nullopt));
        Array values = std::move(m_open.back().values);
        m_open.pop_back();
        return add(std::move(values));
    }

    bool parse_error(std::size_t position, const std::string& /*token*/,
                     const nlohmann::json::exception& exception) override
    {
        position += m_taken;
        // The library's message is "[id] parse error at line L, column C: syntax error while parsing X - cause".
        std::string cause = exception.what();
        const std::size_t dash = cause.find(" - ");
        cause.erase(0, dash != std::string::npos ? dash + 3 : cause.find("] ") + 2);
        cause = cause.substr(0, cause.find("; last read"));
        m_error = {.place = placeInText(m_text, position - 1),
                   .cause = position > m_text.size() ? std::string(kJsonCutOff) : "not valid JSON: " + cause};
        return false;
    }

private:
    static constexpr std::size_t kDeepestGrid = 4;

    struct Container {
        bool isObject = false;
        std::vector<std::string> keys;
        Array values;
    };

    [[nodiscard]] std::string path(bool withIndices) const
    {
        std::string text;
        for (const Container& container : m_open) {
            if (container.isObject)
                text += concat(text.empty() ? "" : ".", container.keys.back());
            else
                text += withIndices ? concat("[", container.values.size(), "]") : "[]";
        }
        return text;
    }

    bool fail(std::string cause)
    {
        m_error = {.place = path(true), .cause = std::move(cause)};
        if (m_grid)
            m_error.place +=
                m_inRow ? concat("[", m_grid->rows(), "][", m_row.size(), "]") : concat("[", m_grid->rows(), "]");
        if (m_packed)
            m_error.place += concat("[", m_packed->size() / 4, "]");
        if (m_error.place.empty())
            m_error.place = "top level";
        return false;
    }

    bool open(bool isObject)
    {
        if (m_open.size() >= limits::kNesting)
            return fail(concat("past the limit of nesting ", limits::kNesting, " deep"));
        m_open.push_back({.isObject = isObject});
        return true;
    }

    bool add(Value value)
    {
        if (m_grid || m_packed)
            return fail(
                concat("expected ", m_inRow ? "a whole number" : "a row of cells", ", found ", value.summary()));
        (m_open.empty() ? m_root : m_open.back().values.emplace_back()) = std::move(value);
        return true;
    }

    /// Takes the cells at the start of a list straight from the text, for as long as each is plain digits and a comma.
    /// The parser, which is many times slower, never sees them, and still gets all that might be wrong.
    void takePlainCells()
    {
        const char* const start = m_next;
        do {
            m_row.resize(limits::kCellsPerSide);
            m_row.resize(readPlainCells(m_next, m_lowestCell == 0, m_row));
            for (std::size_t index = 0; m_packed && index < m_row.size(); ++index)
                packCell(*m_packed, static_cast<std::uint32_t>(m_row[index]));
        } while (m_packed && !isPackedFull() && m_row.size() == limits::kCellsPerSide);
        m_taken += m_next - start;
    }

    [[nodiscard]] bool isPackedFull() const
    {
        return m_packed->size() / 4 == std::size_t{limits::kCellsPerSide} * limits::kCellsPerSide;
    }

    template <typename Integer>
    bool addWhole(Integer number)
    {
        const auto value = static_cast<double>(number);
        if (m_inRow)
            return addCell(value);
        return add(Number{value, std::abs(value) < 1e15 ? "" : std::to_string(number)});
    }

    bool addCell(double number)
    {
        const bool inRange = number >= m_lowestCell && number <= m_lowestCell + UINT32_MAX;
        const auto whole = inRange ? static_cast<std::int64_t>(number) : 0;
        if (static_cast<double>(whole) != number || !inRange)
            return fail(concat("expected a whole number from ", m_lowestCell, " to ", m_lowestCell + UINT32_MAX,
                               ", found ", number));
        if (m_packed) {
            if (isPackedFull())
                return fail(
                    concat("past the limit of ", limits::kCellsPerSide, " by ", limits::kCellsPerSide, " cells"));
            packCell(*m_packed, static_cast<std::uint32_t>(whole));
            return true;
        }
        if (m_row.size() == limits::kCellsPerSide)
            return fail(concat("past the limit of ", limits::kCellsPerSide, " columns"));
        m_row.push_back(static_cast<std::int32_t>(whole));
        return true;
    }

    const std::string& m_text;
    const char* m_next = m_text.c_str();
    std::size_t m_taken = 0; ///< the bytes that the parser has not seen
    std::span<const GridPlace> m_grids;
    std::vector<Container> m_open;
    Value m_root;
    Error m_error;

    std::optional<Grid> m_grid;          ///< the one being read
    std::optional<std::string> m_packed; ///< the flat list being read
    double m_lowestCell = 0;
    bool m_inRow = false;
    std::vector<std::int32_t> m_row;
};

} // namespace

Result<ParsedJson> parseJson(std::string text, std::span<const GridPlace> grids)
{
    auto utf8 = toUtf8(std::move(text));
    if (!utf8)
        return utf8.error();
    if (utf8->find_first_not_of(" \t\r\n") == std::string::npos)
        return Error{.place = "line 1, column 1", .cause = "it is empty"};
    if (auto strict = ValueBuilder(*utf8, grids).build(false))
        return ParsedJson{*std::move(strict)};

    const bool hadComments = blankTrailingCommas(*utf8);
    auto lenient = ValueBuilder(*utf8, grids).build(true);
    if (!lenient)
        return lenient.error();
    return ParsedJson{*std::move(lenient), hadComments};
}

std::string toJsonString(const std::string& text)
{
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

} // namespace tilestep
