#pragma once

#include "document/project/project_files.h"
#include "formats/map_folder.h"
#include "formats/references.h"

#include <tilestep/geometry/text.h>

#include <QDirIterator>

namespace tilestep::test {

/// A scratch folder with a project that is opened, edited and saved.
class ProjectFolder : public MapFolder {
public:
    using Contents = QMap<QString, QString>;

    /// Every file and folder, hidden ones too.
    [[nodiscard]] Contents contents() const
    {
        Contents all;
        for (QDirIterator entry(path(""), QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot,
                                QDirIterator::Subdirectories);
             entry.hasNext();) {
            const QString name = QDir(path("")).relativeFilePath(entry.next());
            all[name] = text(name);
        }
        return all;
    }

    [[nodiscard]] QString text(const QString& name) const
    {
        const auto bytes = readBytes(path(name));
        return bytes ? QString::fromLatin1(QByteArray::fromStdString(*bytes)) : QString();
    }

    /// Copies one of the fuzzers' seeds.
    void copySeed(const QString& seed, const QString& name) const
    {
        write(name, toQt(*readBytes(TILESTEP_SOURCE_DIR "/tests/fuzz/seeds/" + seed)));
    }

    Result<> open(const QString& name, const ReadOptions& options = {})
    {
        auto opened = readProjectFile(isResource(name) ? name : path(name), options);
        if (!opened)
            return opened.error();
        project = opened->project;
        link = opened->link;
        warnings = toQt(commaList(opened->warnings));
        return {};
    }

    /// The names of the files that were written, or the error.
    QString save(const QString& name = {}, const SaveOptions& options = {})
    {
        const auto saved = link.save(project, name.isEmpty() ? link.path() : path(name), options);
        if (!saved)
            return "error: " + toQt(saved.error().message()).remove(path(""));
        link = saved->link;
        warnings = toQt(commaList(saved->warnings) + commaList(saved->lost));
        return saved->written.join(' ').remove(path("") + '/');
    }

    Room& room(const std::string& name) { return project.rooms.at(project.findRoom(name).value()).edit(); }

    /// What a user would tell two projects apart by.
    [[nodiscard]] static QString outlineOf(const Project& project)
    {
        QStringList rooms;
        for (const Shared<Room>& room : project.rooms) {
            QStringList entities;
            for (const Entity& entity : *room->level.entities)
                entities << toQt(concat(entity.name, "@", entity.box.x, ",", entity.box.y,
                                        entity.onTouch.empty() ? "" : ">" + entity.onTouch[0].goTo));
            entities.sort();
            rooms << toQt(concat(room->name, room->at ? concat(" ", room->at->x, ",", room->at->y) : "", " L",
                                 room->layer, " "))
                         + collisionText(room->level.map) + ' ' + entities.join(' ');
        }
        rooms.sort();
        return toQt(project[project.start].name) + '\n' + rooms.join('\n');
    }

    /// That of the project as its files now give it.
    [[nodiscard]] QString outlineOnDisk() const
    {
        const auto opened = readProjectFile(link.path());
        return opened ? outlineOf(opened->project) : toQt(opened.error().message());
    }

    [[nodiscard]] QString outline() const { return outlineOf(project); }

    Project project;
    ProjectLink link;
    QString warnings;
};

/// Three rooms that share a wall, a spike, a sheet and a coin.
inline void writeThreeRooms(const MapFolder& folder)
{
    folder.write("game.tilestep",
                 "{'start': 'a', // by hand\n'solid_tiles': [1], 'tiles': {'2': {'name': 'spike', 'deadly': true}},"
                 " 'tilesets': [{'name': 'art', 'image': 'sheet.png', 'columns': 4, 'tile_count': 8}],"
                 " 'types': {'coin': {'size': [4, 4], 'on_touch': {'give': {'coin': 1}}}},"
                 " 'levels': [{'file': 'a.json', 'at': [0, 0]}, {'file': 'rooms/b.json', 'at': [24, 0]},"
                 "            {'file': 'c.json'}], 'tests': {'replays': ['takes/one.replay.json']}}");
    folder.write("a.json", "{'tile_size': 8, 'grid': [[0, 0, 0], [1, 1, 2]], 'layers': [{'cells': [[0, 2, 0]]}],"
                           " 'entities': [{'name': 'hero', 'box': [0, 0, 6, 6], 'controller': 'platformer'}]}");
    folder.write("rooms/b.json", "{'tile_size': 8, 'grid': [[0, 0, 0], [1, 2, 1]], 'layers': [{'cells': [[6, 0, 0]]}],"
                                 " 'entities': [{'name': 'gold', 'type': 'coin', 'box': [8, 0, 4, 4]}]}");
    folder.write("c.json", "{'tile_size': 8, 'grid': [[2, 7]], 'tiles': {'2': {'name': 'moss'}}}");
    folder.write("takes/one.replay.json", "{'inputs': [], 'expect': {'hero': {'level': 'b'}}}");
}

} // namespace tilestep::test
