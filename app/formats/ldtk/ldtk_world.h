#pragma once

#include "formats/format.h"

#include <tilestep/io/field.h>

namespace tilestep {

/// A project's first world has the layers around 0, by its levels' depths; the second those around this; and so on.
inline constexpr int kLayersPerLdtkWorld = 1000;

struct LdtkPlace {
    std::string level; ///< as --level names it: "World/Level" if there are several worlds
    std::string name;  ///< its identifier, unless another level has that too
    std::string iid;
    Vec2 at;
    int layer = 0;
    QString file; ///< empty unless it is saved apart
};

/// An LDtk project that is parsed once, so that each of its levels costs only itself. Several threads may read at once.
class LdtkWorld {
public:
    /// Fails for a file that is one level. An error names no file.
    [[nodiscard]] static Result<std::shared_ptr<const LdtkWorld>> parse(std::string bytes, const QString& path);

    /// In the file's order. The levels of a linear layout lie side by side.
    [[nodiscard]] const std::vector<LdtkPlace>& levels() const { return m_places; }

    /// The level that --level would choose, which is the first if `name` is empty.
    [[nodiscard]] Result<int> find(const std::string& name) const;

    /// As readLevelBytes(). A level that is saved apart is read as `pending` will leave it.
    [[nodiscard]] Result<OpenedLevel> read(int level, const ReadOptions& options,
                                           const FileChanges& pending = {}) const;

private:
    void addLevelsOf(const Field& world, int number, bool namesWorld);

    QString m_path;
    Value m_root;
    std::vector<Field> m_levels;
    std::vector<LdtkPlace> m_places;
};

/// Tells that of an LDtk file without parsing it.
[[nodiscard]] bool hasSeveralLdtkLevels(std::string bytes);

/// The axis along which a world's levels follow one another. Absent if they have places of their own.
[[nodiscard]] std::optional<Axis> axisOfLdtkLayout(std::string_view layout);

} // namespace tilestep
