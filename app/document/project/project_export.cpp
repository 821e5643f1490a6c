#include "project_export.h"

#include "files/project_keys.h"
#include "files/room_file_names.h"
#include "files/room_warnings.h"
#include "formats/import/hero.h"
#include "formats/import/source_id.h"
#include "formats/ldtk/writing/ldtk_writer.h"
#include "formats/references.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/project_json.h>

namespace tilestep {
namespace {

/// Each step refuses by throwing a ParseError.
class ProjectExporter {
public:
    ProjectExporter(Project project, const QString& path, InputFiles inputs, const Rules& rules)
        : m_project(std::move(project)), m_path(absolutePath(path)), m_inputs(std::move(inputs)), m_rules(rules)
    {
        for (const Shared<Room>& room : m_project.rooms) {
            m_inputs.add(InputFiles::Kind::Project, toQt(room->file));
            m_inputs.addNamedBy(room->level);
        }
        m_project.unknown.erase("import");
    }

    std::vector<std::string> write(const Format* format)
    {
        orThrow(m_inputs.allow(m_path));
        leaveOutBrokenRooms();
        const std::optional<ProjectKind> kind = projectKindByName(m_path);
        if (kind == ProjectKind::Ldtk) {
            writeLdtk();
        } else if (kind == ProjectKind::TiledWorld) {
            writeWorld(writeRooms(format ? *format : tmxFormat()));
        } else {
            if (const auto there = kind ? Error() : readBytes(m_path); there && !projectFromJson(*there))
                throw ParseError(fileError(m_path, "this is not the index of an earlier export, and is left alone"));
            writeList(writeRooms(format ? *format : nativeFormat()), kind.has_value());
        }
        orThrow(m_changes.commit(m_path));
        m_ofRooms.appendTo(m_warnings);
        return std::move(m_warnings);
    }

private:
    void leaveOutBrokenRooms()
    {
        const Room start = m_project[m_project.start];
        if (start.failure)
            throw ParseError(*start.failure);
        for (const Shared<Room>& room : m_project.rooms) {
            if (room->failure)
                m_warnings.push_back(concat("The room ", inQuotes(room->name), " could not be read, and is left out."));
        }
        std::erase_if(m_project.rooms, [](const Shared<Room>& room) { return room->failure.has_value(); });
        m_project.start = *m_project.findRoom(start.name);
        for (Shared<Room>& room : m_project.rooms) {
            room.edit().level = withoutSourceIds(room->level);
            room.edit().part.clear();
        }
    }

    static std::vector<std::string> sentencesOf(Written written, const Format& format)
    {
        if (!written.lost.empty())
            written.warnings.insert(written.warnings.begin(),
                                    concat(format.noun, " leaves out ", commaList(written.lost), "."));
        return std::move(written.warnings);
    }

    /// Returns their files.
    QStringList writeRooms(const Format& format)
    {
        RoomFileNames names;
        names.offerFilesOf(m_path, m_inputs);
        names.claim(m_path);
        QStringList paths;
        for (const Shared<Room>& room : m_project.rooms) {
            paths << names.claimFor(room->name, QFileInfo(m_path).dir(), format.extensions.first());
            OutputFiles files(paths.last(), m_inputs, &m_changes);
            auto written = format.write(room->level, files);
            if (!written)
                throw ParseError(inFile(toPath(paths.last()), written.error()));
            orThrow(files.addTo(m_changes, std::move(written->bytes)));
            m_ofRooms.add(room->name, sentencesOf(*std::move(written), format));
        }
        return paths;
    }

    /// An index is a project file that has only the rooms, with their sizes.
    void writeList(const QStringList& paths, bool isProject)
    {
        Project listed = isProject ? m_project : Project{m_project.rooms, m_project.start};
        for (int index = 0; index < listed.size(); ++index) {
            Room& room = listed.rooms[index].edit();
            room.file = QFileInfo(paths[index]).fileName().toStdString();
            if (!isProject)
                room.unknown.set("size", room.level.map.bounds().size());
        }
        OutputFiles files(m_path, m_inputs, &m_changes);
        referFromProject(listed, files, {});
        orThrow(files.addTo(m_changes, projectToJson(listed)));
    }

    /// In whole pixels. A room with no place goes where it touches none.
    [[nodiscard]] std::vector<Box> areas() const
    {
        double right = 0;
        for (const Shared<Room>& room : m_project.rooms)
            right = std::max(right, std::ceil(room->bounds().value_or(Box{}).right()));
        std::vector<Box> areas;
        for (const Shared<Room>& room : m_project.rooms) {
            const Box size = room->level.map.bounds();
            areas.push_back(size.at(room->at ? Vec2{std::round(room->at->x), std::round(room->at->y)}
                                             : limits::clamped({right + size.w, 0})));
            right = room->at ? right : areas.back().right();
        }
        return areas;
    }

    void writeWorld(const QStringList& paths)
    {
        std::vector<WorldMapChange> maps;
        std::vector<ListedRoom> listed;
        for (const Box& area : areas()) {
            maps.push_back({{}, {paths[std::ssize(maps)], area}});
            listed.push_back(listedInWorld(maps.back().is, m_path));
        }
        m_changes.write(m_path, orThrow(writeTiledWorld({}, m_path, m_path, maps, m_changes)).bytes);
        writeSideFile(listed);
    }

    void writeLdtk()
    {
        std::vector<NewLdtkLevel> levels;
        for (const Box& area : areas()) {
            const Room& room = m_project[static_cast<int>(levels.size())];
            levels.push_back({room.name, room.level, area.position(),
                              std::abs(room.layer) < kLayersPerLdtkWorld / 2 ? room.layer : 0});
        }
        OutputFiles files(m_path, m_inputs, &m_changes);
        const Written written = orThrow(writeLdtkLevels(levels, files));
        orThrow(files.addTo(m_changes, written.bytes));
        std::ranges::move(sentencesOf(written, ldtkFormat()), std::back_inserter(m_warnings));
        const auto parsed = orThrow(LdtkWorld::parse(written.bytes, m_path));
        std::vector<ListedRoom> listed;
        for (const LdtkPlace& place : parsed->levels())
            listed.push_back({place.level, place.name, place.at, place.layer});
        writeSideFile(listed);
    }

    /// Each level has all that was shared, which leaves the start, the tests, and some names and places.
    void writeSideFile(const std::vector<ListedRoom>& listed)
    {
        Project project = m_project;
        project.shared = {};
        const auto first = std::ranges::find_if(
            project.rooms, [this](const Shared<Room>& room) { return findHero(room->level, m_rules) != nullptr; });
        const bool statesStart = project.start != (first == project.rooms.end() ? 0 : first - project.rooms.begin());
        OutputFiles files(sideFileOf(m_path), m_inputs, &m_changes);
        referFromProject(project, files, {});
        files.addCompanionsTo(m_changes);
        SideFile side;
        side.keepProject(keysForSideFile(project, listed, statesStart));
        if (side.bytes() || QFileInfo::exists(sideFileOf(m_path)))
            side.addTo(m_changes, m_path);
    }

    Project m_project;
    QString m_path;
    InputFiles m_inputs;
    const Rules& m_rules;
    FileChanges m_changes;
    RoomWarnings m_ofRooms;
    std::vector<std::string> m_warnings;
};

} // namespace

bool namesWholeProject(const QString& path)
{
    return projectKindByName(path).has_value();
}

Result<std::vector<std::string>> exportProject(const Project& project, const QString& path, InputFiles inputs,
                                               const Format* format, const Rules& rules)
{
    const std::optional<ProjectKind> kind = projectKindByName(path);
    if (format && kind == ProjectKind::Ldtk)
        return fileError(path, "an LDtk project holds its levels itself, so they have no format of their own");
    if (format && kind == ProjectKind::TiledWorld && !QStringList{"tmx", "tmj"}.contains(format->extensions.first()))
        return fileError(path, "the maps of a world are .tmx or .tmj files");
    if (format && kind == ProjectKind::Own && !format->read)
        return fileError(path, "Tilestep does not read that format back; write it to a folder");
    auto written = guarded([&] { return ProjectExporter(project, path, std::move(inputs), rules).write(format); });
    return written || !written.error().file.empty() ? std::move(written) : inFile(toPath(path), written.error());
}

} // namespace tilestep
