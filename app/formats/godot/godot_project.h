#pragma once

#include "formats/import/imported_map.h"
#include "godot_text.h"

#include <QSize>

namespace tilestep {

/// A picture: all of an image, or a part of one.
struct GodotTexture {
    std::string image;
    std::optional<Box> area; ///< absent if the image cannot be read
    bool isWhole = true;
};

/// What can be told from the words of a script, which is never run.
struct GodotScript {
    bool readsInput = false;
    bool falls = false;  ///< it speaks of gravity, floors or jumps
    bool steers = false; ///< it reads a direction in two axes
    std::set<std::string, std::less<>> variables;
};

/// The nearest folder above a file that has a project.godot, or nothing.
[[nodiscard]] QString godotProjectFolder(const QString& file);

/// The files that a scene refers to, each read once. A reference is an entry whose value is an ExtResource or a
/// SubResource. A bad one is refused with a ParseError, but a file that cannot be used is an Error for the caller to
/// weigh.
class GodotProject {
public:
    /// The files that are named, and any warnings, go to `imported`.
    GodotProject(const QString& path, ImportedMap& imported);

    /// The scene in the file that was opened, or the main scene if that is a project's settings.
    [[nodiscard]] const GodotFile& open(std::string bytes);

    [[nodiscard]] Result<const GodotFile*> scene(const GodotEntry& reference);
    [[nodiscard]] Result<const GodotObject*> resource(const GodotEntry& reference);

    /// Absent, with a warning, for one that is not in an image file.
    [[nodiscard]] std::optional<GodotTexture> texture(const GodotEntry& reference, int depth = 0);

    /// The file that a reference leads to. Empty for a SubResource.
    [[nodiscard]] QString pathOf(const GodotEntry& reference);

    /// It says nothing if the node has no script, or the script cannot be read.
    [[nodiscard]] const GodotScript& scriptOf(const GodotObject& node);

    /// What the project calls a collision layer, counted from 1.
    [[nodiscard]] std::string layerName(int layer) const;

    /// Values count again each time that a scene or a resource is used.
    void spendOnCopy(std::size_t values) { m_values.spend(values); }

    void warn(std::string text) { m_imported.warn(std::move(text)); }

private:
    [[nodiscard]] Result<const GodotFile*> load(const QString& path);
    [[nodiscard]] Result<const GodotFile*> parse(std::string bytes, const QString& path);
    [[nodiscard]] QString locate(const QString& from, std::string_view path, const std::string& uid);
    [[nodiscard]] QString fileWithUid(const std::string& uid);

    QString m_path;
    QString m_root; ///< empty if the scene is in no project
    ImportedMap& m_imported;
    const GodotFile* m_settings = nullptr;
    std::vector<std::unique_ptr<GodotFile>> m_files;
    std::map<QString, Result<const GodotFile*>> m_loaded;
    std::map<const GodotSection*, QString> m_paths;
    std::map<QString, QSize> m_imageSizes;
    std::map<std::pair<QString, const GodotEntry*>, GodotScript> m_scripts; ///< by file, or by built-in source
    std::optional<std::map<std::string, QString>> m_uids;
    GodotLimit m_bytes{std::size_t{256} << 20U, "bytes"};
    GodotLimit m_values{4'000'000, "values"};
};

} // namespace tilestep
