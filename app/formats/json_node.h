#pragma once

#include <tilestep/world/value.h>

#include <list>

namespace tilestep {

/// A JSON value that keeps its text. It is taken apart only as far as it is looked into, and what is not changed keeps
/// every byte: layout, line ends, comments and the spelling of numbers. New parts are laid out like their neighbours.
///
/// References to its parts last until those are removed.
class JsonNode {
public:
    /// `text` must be UTF-8 that parseJson() accepts.
    explicit JsonNode(std::string text = "null") : m_text(std::move(text)) {}

    [[nodiscard]] std::string text() const;
    [[nodiscard]] Value value() const;

    /// Its name in the object that it is a member of.
    [[nodiscard]] const std::string& key() const { return m_key; }

    /// The members of an object or the elements of a list, which may be removed or reordered. None for anything else.
    [[nodiscard]] std::list<JsonNode>& parts();

    /// Null if there is no such member, or its value is null.
    [[nodiscard]] JsonNode* find(std::string_view name);

    /// The parts of a member. For one that is absent, none.
    [[nodiscard]] std::vector<JsonNode*> partsOf(std::string_view name);

    /// A member's value, or `fallback` if it is absent or of another type.
    [[nodiscard]] double numberOf(std::string_view name, double fallback = 0);
    [[nodiscard]] Vec2 pointOf(std::string_view name, Vec2 fallback = {});
    [[nodiscard]] std::string textOf(std::string_view name);
    [[nodiscard]] Value valueOf(std::string_view name);

    /// Changes as little text as it can, and none if it has that value already.
    void assign(const Value& wanted);

    /// Sets a member of an object, which is added at the end if it is new.
    JsonNode& set(std::string_view name, const Value& wanted);

    /// Sets a member only if the object has it, and it is not null.
    void update(std::string_view name, const Value& wanted);

    /// Adds an element to a list.
    JsonNode& insert(std::list<JsonNode>::iterator before, const Value& element);
    JsonNode& append(const Value& element) { return insert(parts().end(), element); }

    /// Puts `indent`, such as a line break and spaces, before each element of a list, and before each row that
    /// assignCells() gives one that is empty.
    void spreadOver(const std::string& indent);

    /// As spreadOver(), but the closing bracket stays where it is.
    void indentParts(const std::string& indent);

    /// As assign() for a long list of numbers, which stay on their lines unless there are more or fewer of them.
    void assignCells(std::span<const std::int32_t> cells, int columns, bool isUnsigned = false);

private:
    void open();
    void write(std::string& out) const;

    std::string m_text; ///< all of it, or once it is open, as far as its opening bracket
    std::list<JsonNode> m_parts;
    std::string m_closing; ///< all after its last part; empty until it is open

    // Its place among the parts of another.
    std::string m_key;
    std::string m_before; ///< between the comma or bracket and the value, with the key if it has one
    std::string m_after;  ///< between the value and the next comma
};

/// The bytes of a JSON file in any Unicode encoding, which stay exactly as they are unless its content is changed.
class JsonFile {
public:
    explicit JsonFile(std::string bytes);

    [[nodiscard]] JsonNode& root() { return m_root; }
    [[nodiscard]] bool isChanged() const;
    [[nodiscard]] std::string bytes() const;

private:
    std::string m_bytes;
    JsonNode m_root;
};

} // namespace tilestep
