#pragma once

#include <tilestep/world/grid.h>

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

namespace tilestep {

class Value;

using Array = std::vector<Value>;

/// Named values, in the order in which they were first set.
class Object {
public:
    using Member = std::pair<std::string, Value>;

    Object();
    Object(std::initializer_list<Member> members);

    [[nodiscard]] const Value* find(std::string_view key) const;
    void set(std::string_view key, Value value);
    void erase(std::string_view key);

    /// As set(), without the search, for a key that is known to be new.
    void append(std::string key, Value value);

    [[nodiscard]] bool empty() const;
    [[nodiscard]] std::vector<Member>::const_iterator begin() const;
    [[nodiscard]] std::vector<Member>::const_iterator end() const;

    friend bool operator==(const Object& a, const Object& b);

private:
    std::vector<Member> m_members;
};

struct Number {
    double value = 0;
    std::string spelling; ///< as it stood in a file, kept where `value` would be written differently

    friend bool operator==(const Number& a, const Number& b) { return a.value == b.value; }
};

/// Anything that JSON can hold: custom properties, settings, and keys that Tilestep keeps without knowing them.
/// An array of rows of cells is held as one Grid, not as a value for each cell.
class Value {
public:
    Value() = default;
    Value(bool flag) : m_content(flag) {}
    Value(Number number) : m_content(std::move(number)) {}
    template <typename T>
    requires std::is_arithmetic_v<T> Value(T number) : m_content(Number{static_cast<double>(number)}) {}
    Value(std::string text) : m_content(std::move(text)) {}
    Value(std::string_view text) : m_content(std::string(text)) {}
    Value(const char* text) : m_content(std::string(text)) {}
    Value(Vec2 point) : m_content(Array{point.x, point.y}) {}
    Value(Array array) : m_content(std::move(array)) {}
    Value(Object object) : m_content(std::move(object)) {}
    Value(Grid grid) : m_content(std::move(grid)) {}

    // Out of line, because what they would put in every caller is long.
    Value(const Value& other);
    Value(Value&& other) noexcept;
    Value& operator=(const Value& other);
    Value& operator=(Value&& other) noexcept;
    ~Value();

    /// An array with one element for each of `items`.
    template <typename Items>
    [[nodiscard]] static Value arrayOf(const Items& items)
    {
        return Array(items.begin(), items.end());
    }

    /// The content if it is a `T`: bool, Number, std::string, Array, Object or Grid. Otherwise null.
    template <typename T>
    [[nodiscard]] const T* as() const
    {
        return std::get_if<T>(&m_content);
    }

    [[nodiscard]] bool isNull() const { return m_content.index() == 0; }

    /// The content if it is an array of two numbers.
    [[nodiscard]] std::optional<Vec2> asPoint() const;

    /// A few words for an error message, such as `the text "wide"` or `a list of 3`.
    [[nodiscard]] std::string summary() const;

    friend bool operator==(const Value& a, const Value& b);

private:
    std::variant<std::monostate, bool, Number, std::string, Array, Object, Grid> m_content;
};

} // namespace tilestep
