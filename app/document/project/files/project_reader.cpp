#include "formats/import/origin.h"
#include "formats/references.h"
#include "project_keys.h"

#include <tilestep/io/project_json.h>

namespace tilestep {
namespace {

/// Each step refuses by throwing a ParseError.
class ProjectReader {
public:
    ProjectReader(const QString& path, const ReadOptions& options)
        : m_stored{
            .path = absolutePath(path), .kind = projectKindByName(path).value_or(ProjectKind::Ldtk), .options = options}
    {
    }

    OpenedProject read()
    {
        const QString& path = m_stored.path;
        warn(orThrow(finishInterruptedSave(path)));
        const FileStamps stamp = stampsOf({path});
        m_stored.bytes = orThrow(readBytes(path, opensAsJsonOrXml));
        m_onDisk[path] = {digestOf(m_stored.bytes), stamp};
        if (m_stored.kind == ProjectKind::Own)
            listOwnRooms();
        else
            listRoomsInPlace();
        warn(orThrow(readRooms(m_stored, flagsWithKeptChoices(), m_ldtk, m_onDisk)));

        const Project project = m_stored.project;
        LinkedFiles files{.kind = m_stored.kind};
        if (!isResource(path)) {
            files.path = path;
            files.saved = project;
            files.onDisk = std::move(m_onDisk);
            for (int room = 0; room < project.size(); ++room) {
                const std::optional<StoredRoom>& source = m_stored.sources[room];
                files.rooms[room] = {toQt(project[room].file), project.rooms[room], project.shared,
                                     source ? source->opened.corner : Vec2{}};
            }
        }
        files.first = std::make_shared<const StoredProject>(std::move(m_stored));
        return {project, ProjectLink(std::move(files)), std::move(m_warnings)};
    }

private:
    void warn(std::vector<std::string> sentences) { std::ranges::move(sentences, std::back_inserter(m_warnings)); }

    void listOwnRooms()
    {
        LoadedProject loaded = orThrow(projectFromJson(m_stored.bytes, *m_stored.options.rules));
        warn(loaded.warnings);
        m_stored.project = std::move(loaded.project);
        m_stored.statesStart = true;
        resolveProjectPaths(m_stored.project, m_stored.path);
        for (Shared<Room>& room : m_stored.project.rooms) {
            m_stored.references.push_back(room->file);
            room.edit().file = referencedPath(m_stored.path, m_stored.references.back()).toStdString();
        }
    }

    void listRoomsInPlace()
    {
        const QString& path = m_stored.path;
        std::vector<ListedRoom> listed;
        const auto add = [&](const ListedRoom& room, const QString& file, const std::string& part) {
            listed.push_back(room);
            m_stored.project.rooms.emplace_back(Room{room.name, file.toStdString(), part, room.at, room.layer});
        };
        if (m_stored.kind == ProjectKind::Ldtk) {
            m_ldtk = orThrow(LdtkWorld::parse(m_stored.bytes, path));
            for (const LdtkPlace& place : m_ldtk->levels())
                add({place.level, place.name.empty() ? "level" : place.name, place.at, place.layer}, path, place.level);
        } else {
            const TiledWorld world = orThrow(readTiledWorld(m_stored.bytes, path));
            warn(world.warnings);
            m_stored.maps = world.maps;
            for (const WorldMap& map : world.maps)
                add(listedInWorld(map, path), map.file, "");
        }
        m_onDisk[sideFileOf(path)] = DiskState::of(sideFileOf(path));
        m_stored.side = orThrow(SideFile::of(path));
        warn(orThrow(applySideFile(m_stored, listed)));
    }

    /// The choices under `import` are for all rooms of other programs. The flags win, and join them.
    ReadOptions flagsWithKeptChoices()
    {
        const ReadOptions& flags = m_stored.options;
        if (flags.tileSize && flags.choices.level.empty())
            throw ParseError({.place = "--tile-size", .cause = "it is for one level; choose that with --level"});
        Object& unknown = m_stored.project.unknown;
        KeptSettings kept;
        if (const Value* choices = unknown.find("import")) {
            const Field field(*choices, "import");
            const auto earlier = rememberedImport({.choices = field.object()});
            if (!earlier)
                field.refuse(earlier.error().cause);
            kept.choices = choicesToKeep(*earlier);
        }
        ReadOptions options = withKeptChoices(flags, kept, m_warnings);
        if (const Object choices = choicesToKeep({.choices = options.choices}); choices != kept.choices)
            unknown.set("import", choices);
        if (flags.solidIds)
            m_stored.project.shared.edit().solidIds = *flags.solidIds;
        return options;
    }

    StoredProject m_stored;
    std::shared_ptr<const LdtkWorld> m_ldtk;
    std::map<QString, DiskState> m_onDisk;
    std::vector<std::string> m_warnings;
};

} // namespace

ListedRoom listedInWorld(const WorldMap& map, const QString& world)
{
    const QString name = QFileInfo(map.file).completeBaseName();
    return {QFileInfo(world).dir().relativeFilePath(map.file).toStdString(),
            name.isEmpty() ? "map" : name.toStdString(), map.area.position()};
}

Result<OpenedProject> readProjectFile(const QString& path, const ReadOptions& options)
{
    auto opened = guarded([&] { return ProjectReader(path, options).read(); });
    const bool isOwnFault = !opened && (opened.error().file.empty() || toQt(opened.error().file) == absolutePath(path));
    return isOwnFault ? inFile(toPath(path), opened.error()) : std::move(opened);
}

} // namespace tilestep
