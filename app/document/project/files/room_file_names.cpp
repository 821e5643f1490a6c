#include "room_file_names.h"

#include "formats/references.h"
#include "stored_project.h"

#include <tilestep/io/project_json.h>

#include <QRegularExpression>

namespace tilestep {

void RoomFileNames::offerFilesOf(const QString& path, const InputFiles& inputs)
{
    const auto bytes = readBytes(path, opensAsJsonOrXml);
    if (!bytes)
        return;
    QStringList files;
    if (projectKindByName(path) == ProjectKind::TiledWorld) {
        const auto world = readTiledWorld(*bytes, path);
        for (const WorldMap& map : world ? world->maps : std::vector<WorldMap>())
            files << map.file;
    } else if (const auto listed = projectFromJson(*bytes)) {
        for (const Shared<Room>& room : listed->project.rooms)
            files << referencedPath(path, room->file);
    }
    for (const QString& file : files) {
        if (inputs.allow(file))
            offer(file);
    }
}

QString RoomFileNames::claimLike(const QString& wanted)
{
    const QFileInfo model(wanted);
    QString file = wanted;
    const auto isThere = [](const QString& path) { return QFileInfo::exists(path) || QFileInfo(path).isSymLink(); };
    for (int number = 2; isClaimed(file) || (isThere(file) && !m_offered.contains(file)); ++number)
        file = model.dir().filePath(
            QString("%1-%2.%3").arg(model.completeBaseName(), QString::number(number), model.suffix()));
    claim(file);
    return file;
}

QString RoomFileNames::claimFor(const std::string& room, const QDir& folder, const QString& extension)
{
    // What some system forbids, and dots, which could make it look like a side file or a replay.
    static const QRegularExpression kForbidden(R"([\x00-\x1f/\\:*?"<>|.#])");
    constexpr int kLongest = 60;
    const QString name = toQt(room).left(kLongest).replace(kForbidden, "-").trimmed();
    return claimLike(folder.filePath((name.isEmpty() ? "room" : name) + '.' + extension));
}

} // namespace tilestep
