#pragma once

#include <tilestep/geometry/limits.h>
#include <tilestep/geometry/mask.h>
#include <tilestep/io/parse_error.h>
#include <tilestep/world/spelling.h>
#include <tilestep/world/value.h>

namespace tilestep {

/// A value in a document, with its path. Each accessor returns the content as one type, or refuses with an error that
/// names the path, what was expected and what was found.
class Field {
public:
    /// The misspelt keys of this value and of those within it are added to `misspellings`, if that is given.
    explicit Field(const Value& value, std::string path = {}, Misspellings* misspellings = nullptr)
        : m_value(&value), m_path(std::move(path)), m_misspellings(misspellings)
    {
    }

    [[nodiscard]] const Value& value() const { return *m_value; }

    [[noreturn]] void refuse(std::string cause) const;
    [[noreturn]] void expected(std::string_view what) const;

    /// The value of `result`. Its error is refused, with its place taken as a key within this field.
    template <typename T>
    T require(Result<T> result) const
    {
        if (!result)
            child(*m_value, result.error().place).refuse(result.error().cause);
        return *std::move(result);
    }

    [[nodiscard]] bool flag() const { return content<bool>("true or false"); }
    [[nodiscard]] const std::string& text() const { return content<std::string>("text"); }
    [[nodiscard]] double number(double minimum = -limits::kCoordinate, double maximum = limits::kCoordinate) const;
    [[nodiscard]] int integer(int minimum = INT32_MIN, int maximum = INT32_MAX) const;
    [[nodiscard]] Vec2 point() const;
    [[nodiscard]] Box box() const;
    [[nodiscard]] Side side() const { return kSides[choice(kSideNames)]; }
    [[nodiscard]] Contacts contacts() const;
    [[nodiscard]] const Object& object() const { return content<Object>("an object"); }
    [[nodiscard]] const Grid& grid() const { return content<Grid>("a list of rows"); }

    /// Rows of `#` and `.`, alone or as an object's `rows`; or an object's `bitmap` bytes and `width`.
    [[nodiscard]] Mask mask() const;

    /// The index of the text among `names`.
    [[nodiscard]] std::size_t choice(std::span<const std::string_view> names) const;

    [[nodiscard]] std::vector<Field> elements(std::size_t limit = SIZE_MAX) const;
    [[nodiscard]] std::vector<std::string> texts() const;

    /// The members of an object whose keys are whole numbers.
    [[nodiscard]] std::vector<std::pair<int, Field>> numberedMembers(int minimum, int maximum) const;

    [[nodiscard]] Field child(const Value& value, std::string_view key) const;

private:
    friend class Members;

    template <typename T>
    [[nodiscard]] const T& content(std::string_view what) const
    {
        if (!m_value->as<T>())
            expected(what);
        return *m_value->as<T>();
    }

    void readInto(bool& target) const { target = flag(); }
    void readInto(int& target) const { target = integer(); }
    void readInto(double& target) const { target = number(); }
    void readInto(std::string& target) const { target = text(); }
    void readInto(Vec2& target) const { target = point(); }
    void readInto(Box& target) const { target = box(); }
    void readInto(Contacts& target) const { target = contacts(); }
    void readInto(Mask& target) const { target = mask(); }
    void readInto(Object& target) const { target = object(); }
    template <typename T>
    void readInto(std::optional<T>& target) const
    {
        readInto(target.emplace());
    }

    const Value* m_value;
    std::string m_path;
    Misspellings* m_misspellings;
};

/// Reads an object's members by name, and keeps those that nobody asked for. A member that is null counts as absent.
class Members {
public:
    explicit Members(Field field) : m_field(std::move(field)), m_object(m_field.object()) {}

    [[nodiscard]] std::optional<Field> find(std::string_view key);
    [[nodiscard]] Field require(std::string_view key);

    /// The elements of an array that may be absent.
    [[nodiscard]] std::vector<Field> elements(std::string_view key, std::size_t limit = SIZE_MAX);

    /// Each of these leaves `target` alone if the key is absent.
    template <typename T>
    void read(std::string_view key, T& target)
    {
        if (const auto field = find(key))
            field->readInto(target);
    }
    void read(std::string_view key, int& target, int minimum, int maximum);
    void read(std::string_view key, double& target, double minimum, double maximum);

    /// Refuses a `format_version` that is newer than `supported`, and returns it. With none, it returns `supported`.
    int checkVersion(int supported);

    /// Notes the members whose keys misspell one that was asked for, or one of `alsoKnown`.
    void noteMisspellings(std::span<const std::string_view> alsoKnown = {}) const;

    /// The members that were never asked for, after noteMisspellings().
    [[nodiscard]] Object rest(std::span<const std::string_view> alsoKnown = {}) const;

    /// Refuses the first member that was never asked for.
    void refuseRest() const;

private:
    Field m_field;
    const Object& m_object;
    std::vector<std::string_view> m_asked;
};

[[nodiscard]] Value toValue(const Box& box);
[[nodiscard]] Value toValue(Contacts contacts);

/// What `write` makes of each of `items`.
template <typename Item, typename Write>
[[nodiscard]] Array valuesOf(const std::vector<Item>& items, Write write)
{
    Array values;
    std::ranges::transform(items, std::back_inserter(values), write);
    return values;
}

/// Adds a member, unless it has the value that a reader assumes when it is absent.
template <typename T>
void addUnless(Object& object, const char* key, const T& value, const std::type_identity_t<T>& assumed = {})
{
    if (value != assumed)
        object.append(key, value);
}

/// `object` with `others` after its own members.
[[nodiscard]] Object merged(Object object, const Object& others);

} // namespace tilestep
