#include "godot_project.h"

#include "formats/references.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/json_text.h>

#include <QDirIterator>
#include <QRegularExpression>

namespace tilestep {
namespace {

constexpr std::string_view kGodotRoot = "res://";
constexpr auto kGodotSettings = "project.godot";

/// The nearest folder above a file that has `name`, or nothing.
QString godotFolderWith(const QString& file, const QString& name)
{
    for (QDir folder = QFileInfo(absolutePath(file)).dir();;) {
        if (QFileInfo(folder.filePath(name)).isFile())
            return folder.path();
        if (folder.isRoot())
            return {};
        folder.setPath(QFileInfo(folder.path()).path());
    }
}

/// Scenes and resources have theirs in their first line. Other files have it in a file beside them.
std::string godotUidIn(const QString& path)
{
    constexpr qint64 kOpening = 1024;
    static const QRegularExpression pattern(R"((?:^|^\[gd_.* )(?:uid=")?(uid://\w+))",
                                            QRegularExpression::MultilineOption);
    QFile file(path);
    if (!QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly))
        return {};
    return pattern.match(QString::fromUtf8(file.read(kOpening))).captured(1).toStdString();
}

bool isGodotTextFile(const QString& path)
{
    return path.endsWith(".tscn", Qt::CaseInsensitive) || path.endsWith(".tres", Qt::CaseInsensitive);
}

const GodotSection& godotSectionOf(const GodotEntry& reference)
{
    const GodotValue& call = reference.value;
    if (call.kind != GodotValue::Kind::Call || (call.text != "ExtResource" && call.text != "SubResource")
        || call.items.size() + call.numbers.size() != 1)
        reference.refuse("expected an ExtResource or a SubResource");
    const std::string id = call.items.empty() ? concat(call.numbers.front()) : godotId(call.items.front());
    const auto& sections = call.text == "ExtResource" ? reference.file->external : reference.file->internal;
    const auto found = sections.find(id);
    if (found == sections.end())
        reference.refuse(concat("the file has no ", call.text, " with the id ", inQuotes(id)));
    return *found->second;
}

/// The words are those of GDScript and of C#.
GodotScript skimGodotScript(const QString& text)
{
    static const QRegularExpression input(R"(\bInput\.|is_action_pressed|IsActionPressed)");
    static const QRegularExpression falling("is_?on_?floor|gravity|jump", QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression steering(R"(Input\.(get_vector|GetVector))");
    static const QRegularExpression variable(R"(\bvar (\w+))");
    GodotScript script{text.contains(input), text.contains(falling), text.contains(steering)};
    for (auto matches = variable.globalMatch(text); matches.hasNext();)
        script.variables.insert(matches.next().captured(1).toStdString());
    return script;
}

Result<> checkGodotVersion(const GodotFile& file)
{
    if (file.sections.empty())
        return Error{.cause = "the file is empty"};
    const GodotSection& first = file.sections.front();
    const GodotEntry* settings = first.body.find("config_version");
    if (!settings && first.tag != "gd_scene" && first.tag != "gd_resource")
        return Error{.place = "line 1", .cause = "not a Godot scene: expected [gd_scene ...]"};
    const double format = settings ? settings->number() - 2 : first.heading.number("format", 3);
    if (format < 3)
        return Error{.cause = "it is from Godot 3 or older; convert the project in Godot 4, and save the file there"};
    if (format > 4)
        return Error{.cause = "its format is newer than those of Godot 4"};
    return {};
}

} // namespace

QString godotProjectFolder(const QString& file)
{
    return godotFolderWith(file, kGodotSettings);
}

GodotProject::GodotProject(const QString& path, ImportedMap& imported)
    : m_path(absolutePath(path)), m_root(godotProjectFolder(path)), m_imported(imported)
{
}

const GodotFile& GodotProject::open(std::string bytes)
{
    const GodotFile* file = orThrow(parse(std::move(bytes), m_path));
    m_loaded.emplace(m_path, file);
    if (file->section("gd_resource"))
        throw ParseError({.cause = "this is a resource, not a scene; open a scene that uses it"});
    if (file->section("gd_scene")) {
        // The settings only name the collision layers, so a scene can do without them.
        const auto settings = m_root.isEmpty() ? Error{} : load(QDir(m_root).filePath(kGodotSettings));
        m_settings = settings ? *settings : nullptr;
        return *file;
    }
    m_settings = file;
    m_root = QFileInfo(m_path).path();
    const GodotSection* application = file->section("application");
    const GodotEntry* start = application ? application->body.find("run/main_scene") : nullptr;
    if (!start)
        throw ParseError({.cause = "the project has no main scene; open one of its .tscn files"});
    const auto found = load(locate(m_path, start->text(), {}));
    if (!found)
        start->refuse(found.error().message());
    return **found;
}

Result<const GodotFile*> GodotProject::parse(std::string bytes, const QString& path)
{
    if (bytes.starts_with("RSRC") || bytes.starts_with("RSCC"))
        return Error{.cause = "it is in Godot's binary format; save it in Godot as .tscn or .tres"};
    m_bytes.spend(bytes.size());
    GodotFile& file = *m_files.emplace_back(std::make_unique<GodotFile>());
    file.path = path;
    auto parsed = guarded([&] {
        parseGodotText(orThrow(toUtf8(std::move(bytes))), file, m_values);
        orThrow(checkGodotVersion(file));
        for (const auto& [id, section] : file.external) {
            if (const std::string named = section->heading.text("path"); named.starts_with(kGodotRoot))
                m_imported.namedFiles.insert(QDir(m_root).filePath(toQt(named.substr(kGodotRoot.size()))));
        }
        return static_cast<const GodotFile*>(&file);
    });
    file.label = path == m_path ? "" : path.toStdString() + ": ";
    return parsed;
}

Result<const GodotFile*> GodotProject::load(const QString& path)
{
    if (const auto known = m_loaded.find(path); known != m_loaded.end())
        return known->second;
    m_imported.namedFiles.insert(path);
    auto bytes = readBytes(path);
    const auto file = bytes ? parse(std::move(*bytes), path) : bytes.error();
    return m_loaded.emplace(path, file ? file : inFile(toPath(path), file.error())).first->second;
}

QString GodotProject::fileWithUid(const std::string& uid)
{
    constexpr int kMostFiles = 200'000;
    if (!m_uids && !m_root.isEmpty()) {
        m_uids.emplace();
        QDirIterator files(m_root, QDir::Files, QDirIterator::Subdirectories);
        for (int count = 0; files.hasNext() && count < kMostFiles; ++count) {
            const QString path = files.next();
            const bool isBeside = path.endsWith(".import") || path.endsWith(".uid");
            const QString owner = isBeside ? path.left(path.lastIndexOf('.')) : path;
            // Of two copies, the same one must win whatever the order of the folder.
            if (isBeside || isGodotTextFile(path)) {
                QString& known = (*m_uids)[godotUidIn(path)];
                known = known.isEmpty() ? owner : std::min(known, owner);
            }
        }
    }
    return m_uids && m_uids->contains(uid) ? m_uids->at(uid) : QString();
}

QString GodotProject::locate(const QString& from, std::string_view path, const std::string& uid)
{
    if (path.starts_with("uid://")) {
        const QString found = fileWithUid(std::string(path));
        return found.isEmpty() ? toQt(path) : found;
    }
    QString base = from;
    if (path.starts_with(kGodotRoot)) {
        path.remove_prefix(std::min(path.find_first_not_of('/', kGodotRoot.size()), path.size()));
        // Without project.godot, the root is wherever the path fits.
        const QString root = m_root.isEmpty() ? godotFolderWith(m_path, toQt(path)) : m_root;
        base = root.isEmpty() ? m_path : QDir(root).filePath(kGodotSettings);
    }
    QString named = m_imported.follow(base, path);
    if (uid.empty())
        return named;
    // Godot trusts the uid, which follows a file that has been moved, over the path.
    const std::string own = godotUidIn(isGodotTextFile(named) ? named : named + ".import");
    const QString moved = QFileInfo::exists(named) && (own.empty() || own == uid) ? QString() : fileWithUid(uid);
    return moved.isEmpty() ? named : moved;
}

QString GodotProject::pathOf(const GodotEntry& reference)
{
    const GodotSection& section = godotSectionOf(reference);
    if (section.tag != "ext_resource")
        return {};
    QString& path = m_paths[&section];
    if (path.isEmpty())
        path = locate(reference.file->path, section.heading.text("path"), section.heading.text("uid"));
    return path;
}

Result<const GodotFile*> GodotProject::scene(const GodotEntry& reference)
{
    const QString path = pathOf(reference);
    if (path.isEmpty())
        return Error{.place = reference.place(), .cause = "the scene is packed within another"};
    return load(path);
}

Result<const GodotObject*> GodotProject::resource(const GodotEntry& reference)
{
    const QString path = pathOf(reference);
    if (path.isEmpty())
        return &godotSectionOf(reference).body;
    const auto file = load(path);
    if (!file)
        return file.error();
    const GodotSection* section = (*file)->section("resource");
    return section ? Result(&section->body) : fileError(path, "it holds no resource");
}

std::optional<GodotTexture> GodotProject::texture(const GodotEntry& reference, int depth)
{
    constexpr int kDeepest = 8;
    const QString path = pathOf(reference);
    if (!path.isEmpty() && !isGodotTextFile(path) && !path.endsWith(".res")) {
        if (!m_imageSizes.contains(path))
            m_imageSizes[path] = imageSize(path);
        const QSize size = m_imageSizes[path];
        const Box whole = Box::between({}, Pixel{size.width(), size.height()}.corner());
        return GodotTexture{path.toStdString(), size.isEmpty() ? std::nullopt : std::optional(whole)};
    }
    const auto found = resource(reference);
    if (!found) {
        warn(concat("A texture is not drawn: ", found.error().message(), "."));
        return std::nullopt;
    }
    const GodotObject& wrapper = **found;
    const GodotEntry* inner = wrapper.find(wrapper.type == "AtlasTexture" ? "atlas" : "diffuse_texture");
    if (!inner || depth == kDeepest) {
        warn(concat("A texture of the type ", wrapper.type, " is not drawn, since it is in no image file."));
        return std::nullopt;
    }
    auto picture = texture(*inner, depth + 1);
    if (const GodotEntry* region = wrapper.find("region"); picture && region && !region->box().empty()) {
        picture->area = region->box().moved(picture->area.value_or(Box{}).position());
        picture->isWhole = false;
    }
    return picture;
}

const GodotScript& GodotProject::scriptOf(const GodotObject& node)
{
    const GodotEntry* script = node.find("script");
    const QString path = script ? pathOf(*script) : QString();
    const GodotEntry* source = script && path.isEmpty() ? godotSectionOf(*script).body.find("script/source") : nullptr;
    const auto [known, isNew] = m_scripts.try_emplace({path, source});
    if (!isNew || !script)
        return known->second;
    if (const auto text = source ? Result(source->text()) : readBytes(path)) {
        m_bytes.spend(text->size());
        known->second = skimGodotScript(toQt(*text));
    }
    return known->second;
}

std::string GodotProject::layerName(int layer) const
{
    const GodotSection* names = m_settings ? m_settings->section("layer_names") : nullptr;
    return names ? names->body.text(concat("2d_physics/layer_", layer)) : std::string();
}

} // namespace tilestep
