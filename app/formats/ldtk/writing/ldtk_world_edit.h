#pragma once

#include "ldtk_edit.h"

#include <deque>

namespace tilestep {

/// Changes many levels of an LDtk project at once, and as little of its text as it can. A level goes by its index among
/// LdtkWorld::levels(), which stays its own whatever is added or removed. Each step refuses by throwing a ParseError.
class LdtkWorldEdit {
public:
    /// `apart` has the bytes of the levels that have files of their own, as far as those could be read.
    LdtkWorldEdit(std::string bytes, QString path, std::map<QString, std::string> apart);

    /// Adds a level that is as `model` is now, or as that would be with nothing in it, to the world of `layer`. `level`
    /// and `original`, which have the marks of the model, get those of the new level. Returns its index. It still has
    /// to be renamed.
    int add(int model, int layer, bool isEmpty, Level& level, Level& original);

    void remove(int level);

    /// See Format::writeBack. Returns what is lost and the warnings.
    [[nodiscard]] Written change(int level, const Level& changed, const SourceFile& source);

    /// Gives some levels identifiers that are as much like these names as LDtk allows.
    void rename(const std::map<int, std::string>& names);

    /// Takes effect in finish(). A level stays in its world, and keeps what that cannot hold of its place.
    void place(int level, std::optional<Vec2> at, int layer);

    /// Brings layouts, neighbours and the table of contents up to date, and adds the project, as the file `path`, and
    /// the files of its levels to `files`. Returns warnings.
    std::vector<std::string> finish(const QString& path, const InputFiles& inputs, FileChanges& files);

    /// After finish(), where a level is among the levels of the project that was written.
    [[nodiscard]] int indexWritten(int level) const { return m_levels[level].indexWritten; }

private:
    struct Entry {
        JsonNode* world = nullptr;
        JsonNode* listed = nullptr; ///< null once it is removed
        QString file;               ///< empty unless it is saved apart
        std::optional<JsonFile> own;
        Box bounds; ///< as it was read, and then as it is placed
        int depth = 0;
        std::optional<Box> boundsRead; ///< absent if it is new
        int depthRead = 0;
        int indexWritten = 0;
    };

    /// The level with its layers. Null if its file could not be read.
    [[nodiscard]] JsonNode* whole(Entry& entry);
    void set(Entry& entry, std::string_view key, const Value& value);
    void followInContents(Entry& entry, bool isRemoved);
    void arrange(JsonNode& world);
    void listNeighbours(const std::vector<Entry*>& levels);
    void addFiles(const QString& path, const InputFiles& inputs, FileChanges& files);

    JsonFile m_project;
    QString m_path;
    std::map<QString, std::string> m_apart;
    std::vector<JsonNode*> m_worlds; ///< by the layers that they have
    std::deque<Entry> m_levels;
    std::map<std::string, std::string> m_removed; ///< identifiers, by iid
    std::vector<std::string> m_warnings;
};

/// Where a level lies, for ldtkDirection().
struct LdtkBounds {
    Box box;
    int depth = 0;
};

/// The `dir` of `other` in the `__neighbours` of `level`, as LDtk 1.5.3 has it. Empty if it is none of them.
[[nodiscard]] std::string_view ldtkDirection(const LdtkBounds& level, const LdtkBounds& other);

} // namespace tilestep
