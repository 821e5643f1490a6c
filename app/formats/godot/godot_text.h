#pragma once

#include <tilestep/geometry/box.h>
#include <tilestep/world/value.h>

#include <QString>

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

// The text in which Godot keeps scenes, resources and project settings. All of it refuses bad input by throwing a
// ParseError.

namespace tilestep {

/// Counts something that a small file can ask for without end, and refuses the scene once there is too much of it.
class GodotLimit {
public:
    GodotLimit(std::size_t most, const char* what) : m_most(most), m_what(what) {}

    void spend(std::size_t amount);

private:
    std::size_t m_most;
    const char* m_what;
    std::size_t m_spent = 0;
};

struct GodotValue {
    enum class Kind : std::uint8_t { Null, Flag, Number, Text, Call, List, Dictionary };

    Kind kind = Kind::Null;
    double number = 0;           ///< also 1 or 0 for a flag
    std::string text;            ///< also the name of a call, such as "Vector2"
    std::vector<double> numbers; ///< those arguments of a call that are numbers
    std::vector<GodotValue>
        items; ///< its other arguments, a list's elements, or a dictionary's keys and values in turn

    /// A dictionary's value for a key, or null.
    [[nodiscard]] const GodotValue* find(std::string_view key) const;

    /// As JSON holds it. Vectors and packed arrays become lists, and a reference to a resource becomes null.
    [[nodiscard]] Value plain() const;

    /// What a copy of it costs, in values.
    [[nodiscard]] std::size_t weight() const;
};

struct GodotFile;

/// One `key = value`. Each accessor returns the value as one type, or refuses it.
struct GodotEntry {
    std::string key;
    GodotValue value;
    const GodotFile* file = nullptr;
    int line = 0;

    [[nodiscard]] std::string place() const;
    [[noreturn]] void refuse(std::string cause) const;

    [[nodiscard]] bool flag() const;
    [[nodiscard]] double number() const;
    [[nodiscard]] int integer(int minimum, int maximum) const;
    [[nodiscard]] const std::string& text() const;
    [[nodiscard]] Vec2 point() const;
    [[nodiscard]] Cell pair(int minimum, int maximum) const;
    [[nodiscard]] Box box() const;
    [[nodiscard]] std::vector<Vec2> points() const;

    /// The arguments of a call such as `Color(1, 1, 1, 1)`, whose name begins with `type`.
    [[nodiscard]] const std::vector<double>& numbers(std::string_view type, std::optional<std::size_t> count) const;
};

/// A node, a resource, or the attributes in a heading. It points into the files that it was read from.
struct GodotObject {
    std::string type;
    std::map<std::string_view, const GodotEntry*> entries;

    /// Null if the key is absent, or is set to null.
    [[nodiscard]] const GodotEntry* find(std::string_view key) const;

    // Godot leaves out what has its default value.
    [[nodiscard]] bool flag(std::string_view key, bool otherwise) const;
    [[nodiscard]] double number(std::string_view key, double otherwise) const;
    [[nodiscard]] Vec2 point(std::string_view key, Vec2 otherwise = {}) const;
    [[nodiscard]] std::string text(std::string_view key) const;

    /// A set of collision layers, which is the first alone by default.
    [[nodiscard]] std::uint32_t layers(std::string_view key) const;

    /// The user's own metadata in the file's order, without what the editor keeps there.
    [[nodiscard]] Object metadata() const;
};

/// A heading such as `[node name="Hero"]`, and the entries under it.
struct GodotSection {
    std::string tag;
    std::string place;
    GodotObject heading;
    GodotObject body; ///< its type is the heading's
};

struct GodotFile {
    QString path;
    std::string label; ///< begins the place of an error; empty for the file that was opened, which is named anyway
    std::vector<GodotSection> sections;
    std::map<std::string, const GodotSection*> external; ///< by id
    std::map<std::string, const GodotSection*> internal;
    std::vector<std::unique_ptr<GodotEntry>> entries;

    /// The first with that tag, or null.
    [[nodiscard]] const GodotSection* section(std::string_view tag) const;
};

/// Fills an empty file. `values` counts those that are not in packed arrays.
void parseGodotText(std::string_view text, GodotFile& file, GodotLimit& values);

/// What a heading or a reference gives as an id: text, or a number in older files.
[[nodiscard]] std::string godotId(const GodotValue& value);

/// The 3 of "layer_3" for the prefix "layer_". Absent unless all the rest is a number, 0 or above.
[[nodiscard]] std::optional<int> godotIndex(std::string_view text, std::string_view prefix = {});

/// The parts of a key or a node's path, between its slashes.
[[nodiscard]] std::vector<std::string_view> godotPathParts(std::string_view path);

} // namespace tilestep
