#include "formats/format.h"
#include "formats/references.h"
#include "ogmo_reader.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/json.h>

#include <QDir>
#include <QFileInfo>

namespace tilestep {
namespace {

constexpr int kOgmoFolderDepth = 5;
constexpr int kMostOgmoFiles = 4096; ///< that are looked at, in search of a project or of its levels

Value parseOgmoFile(const QString& path)
{
    return orThrow(parseJson(orThrow(readBytes(path, opensAsJsonOrXml)))).root;
}

/// Levels from before version 3.3 do not say whose they are.
bool isOgmoLevel(const FileSample& file)
{
    return file.hasJsonKey({"layers"}) && file.hasJsonKey({"width"}) && file.hasJsonKey({"ogmoVersion", "offsetX"});
}

/// Nearest first: those beside the level, in the folders above it, and in the folders beside its own.
QStringList ogmoProjectsNear(const QString& level)
{
    const QString own = QFileInfo(absolutePath(level)).path();
    QStringList folders{own};
    while (folders.size() <= kOgmoFolderDepth)
        folders << QFileInfo(folders.last()).path();
    const QDir parent(folders[1]);
    for (const QString& name : parent.entryList(QDir::Dirs | QDir::NoDotAndDotDot).mid(0, 64))
        folders << parent.filePath(name);
    folders.removeDuplicates();
    QStringList projects;
    for (const QString& folder : folders) {
        for (const QFileInfo& file : QDir(folder).entryInfoList({"*.ogmo"}, QDir::Files))
            projects << file.filePath();
    }
    return projects.mid(0, kMostOgmoFiles);
}

/// A level does not name its project, but each of its layers has the id of one of the project's.
bool isProjectOfOgmoLevel(const Field& project, const Field& level)
{
    const std::vector<Field> models = Members(project).elements("layers");
    return std::ranges::any_of(Members(level).elements("layers", limits::kLayers), [&](const Field& layer) {
        const Value* wanted = layer.object().find("_eid");
        return wanted && std::ranges::any_of(models, [&](const Field& model) {
                   return model.object().find("exportID") && *model.object().find("exportID") == *wanted;
               });
    });
}

void readLoneOgmoLevel(const Field& level, const QString& path, ImportedMap& imported)
{
    std::ignore = Members(level).elements("layers", limits::kLayers);
    std::pair<QString, Value> found{{}, Object{}};
    for (const QString& file : ogmoProjectsNear(path)) {
        const auto tried = guarded([&] {
            Value root = parseOgmoFile(file);
            return isProjectOfOgmoLevel(Field(root), level) ? std::optional(std::move(root)) : std::nullopt;
        });
        if (!tried) {
            imported.warn(concat("The project ", inFile(toPath(file), tried.error()).message(), "."));
        } else if (*tried) {
            found = {imported.follow(path, file.toStdString()), **tried};
            break;
        }
    }
    if (found.first.isEmpty())
        imported.warn("No .ogmo project for this level is near it, so tiles have no art and entities fill one cell.");
    OgmoProject project(Field(found.second, QFileInfo(found.first).fileName().toStdString()),
                        found.first.isEmpty() ? path : found.first, imported);
    readOgmoLevel(level, project, imported);
}

void findOgmoLevels(const QDir& folder, int depth, int& budget, QStringList& levels)
{
    for (const QFileInfo& entry :
         folder.entryInfoList({"*.json"}, QDir::Files | QDir::AllDirs | QDir::NoDotAndDotDot, QDir::DirsLast)) {
        if (--budget < 0)
            return;
        if (entry.isDir() && depth < kOgmoFolderDepth)
            findOgmoLevels(QDir(entry.filePath()), depth + 1, budget, levels);
        else if (const auto bytes = readBytes(entry.filePath()); bytes && isOgmoLevel({*bytes, entry.filePath()}))
            levels << QDir::cleanPath(entry.filePath());
    }
}

/// The levels are named by their paths from the project's folder, without the extension.
void readOgmoProject(const Field& root, const QString& path, std::string_view wanted, ImportedMap& imported)
{
    const Field folders = Members(root).require("levelPaths");
    QStringList files;
    int budget = kMostOgmoFiles;
    for (const Field& folder : folders.elements(kMostOgmoFiles))
        findOgmoLevels(QDir(referencedPath(path, folder.text())), 0, budget, files);
    files.removeDuplicates();
    QString picked;
    for (const QString& file : files) {
        const QString name = referenceTo(imported.follow(path, file.toStdString()), path).chopped(5);
        imported.levels.push_back(name.toStdString());
        if (picked.isEmpty() && (wanted.empty() || wanted == imported.levels.back())) {
            picked = file;
            imported.level = imported.levels.back();
        }
    }
    if (files.empty())
        folders.refuse("the project has no levels in these folders");
    if (picked.isEmpty())
        throw ParseError(
            {.cause = concat("no level is named ", inQuotes(wanted), "; there are ", commaList(imported.levels))});
    if (files.size() > 1 && wanted.empty())
        imported.warn(concat("The project has ", files.size(), " levels, and only the first, ",
                             inQuotes(imported.level), ", was read."));
    OgmoProject project(Field(root.value(), "project"), path, imported);
    withinFile(folders, picked, [&] { readOgmoLevel(Field(parseOgmoFile(picked)), project, imported); });
}

} // namespace

Format ogmoFormat()
{
    const auto recognise = [](const FileSample& file) {
        return isOgmoLevel(file) || file.hasJsonKey({"ogmoVersion", "levelPaths"}) ? Likeness::Certain : Likeness::None;
    };
    const auto read = [](std::string bytes, const QString& path, const ReadOptions& options) {
        return guarded([&] {
            const Value root = orThrow(parseJson(std::move(bytes))).root;
            ImportedMap imported{.format = "Ogmo level"};
            if (Field(root).object().find("levelPaths"))
                readOgmoProject(Field(root), path, options.choices.level, imported);
            else
                readLoneOgmoLevel(Field(root), path, imported);
            return levelFromImport(std::move(imported), path, options);
        });
    };
    return {.id = "ogmo",
            .name = Format::tr("Ogmo Editor 3 project or level"),
            .extensions = {"ogmo", "json"},
            .recognise = recognise,
            .read = read};
}

} // namespace tilestep
