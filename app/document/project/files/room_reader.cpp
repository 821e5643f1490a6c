#include "document/source/tuning.h"
#include "file_of_rooms.h"
#include "formats/import/hero.h"
#include "formats/import/read_memo.h"
#include "formats/level_file.h"
#include "formats/references.h"
#include "role_votes.h"
#include "room_warnings.h"
#include "source_rooms.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/project_value.h>

#include <deque>
#include <future>
#include <thread>

namespace tilestep {
namespace {

/// Calls `work` on each item, on all cores.
template <typename Items, typename Work>
void forEachInParallel(Items& items, Work work)
{
    std::atomic<std::size_t> next = 0;
    const auto worker = [&] {
        for (std::size_t index = next++; index < items.size(); index = next++)
            work(items[index]);
    };
    std::vector<std::future<void>> others;
    while (others.size() + 1 < std::min<std::size_t>(std::thread::hardware_concurrency(), items.size()))
        others.push_back(std::async(std::launch::async | std::launch::deferred, worker));
    worker();
    for (std::future<void>& other : others)
        other.get();
}

struct RoomBeingRead {
    Room room;
    FileOfRooms* file = nullptr;
    bool isStart = false;
    std::optional<StoredRoom> source;
    Object tuning; ///< as far as the flags leave it
    std::vector<std::string> warnings;
};

class RoomReader {
public:
    RoomReader(StoredProject& stored, ReadOptions flags)
        : m_stored(stored), m_shared(*stored.project.shared), m_flags(std::move(flags)), m_types(m_shared.types),
          m_hero(std::exchange(m_flags.choices.hero, {})), m_alone(std::exchange(m_flags.choices.level, {}))
    {
        const std::vector<Shared<Room>>& rooms = stored.project.rooms;
        if (const auto level = std::ranges::find(rooms, m_alone, &Room::part);
            !m_alone.empty() && !stored.project.findRoom(m_alone) && level != rooms.end())
            m_alone = (*level)->name;
        m_flags.marksSources = m_flags.isRoom = true;
        m_flags.offersHero = false;
    }

    std::vector<std::string> read(const std::shared_ptr<const LdtkWorld>& parsed, std::map<QString, DiskState>& onDisk)
    {
        listFiles(parsed);
        forEachInParallel(m_files,
                          [this](FileOfRooms& file) { loadFileOfRooms(file, *m_flags.formats, m_stored.kind); });
        forEachInParallel(m_rooms, [this](RoomBeingRead& room) { readFirst(room); });
        RoomBeingRead& start = m_rooms[findStart()];
        start.isStart = true;
        decideAlike(start);
        giveHero(m_alone.empty() ? start : m_rooms[m_stored.project.findRoom(m_alone).value_or(0)]);
        tuneAll();
        return finish(onDisk);
    }

private:
    void listFiles(const std::shared_ptr<const LdtkWorld>& parsed)
    {
        std::map<std::string, FileOfRooms*> byPath;
        for (const Shared<Room>& room : m_stored.project.rooms) {
            FileOfRooms*& file = byPath[room->file];
            if (!file)
                (file = &m_files.emplace_back())->stored->path = toQt(room->file);
            m_rooms.push_back({*room, file});
        }
        if (!parsed)
            return;
        FileOfRooms& file = m_files.front();
        file.ldtk = parsed;
        *file.stored = {m_stored.path, std::move(m_stored.bytes), m_stored.side, true};
        m_stored.ldtk = file.stored;
    }

    static void fail(RoomBeingRead& room, const Error& error)
    {
        room.room.failure = error;
        room.room.level = {};
        room.source.reset();
        room.warnings.clear();
    }

    void readNative(RoomBeingRead& room, const std::string& hero) const
    {
        ReadOptions options = m_flags;
        options.choices = {.hero = hero};
        options.types = m_types;
        auto opened = readNativeRoom(room.file->stored->bytes, room.file->stored->path, options, m_shared);
        if (!opened)
            return fail(room, opened.error());
        room.room.level = opened->level;
        room.warnings = std::move(opened->warnings);
    }

    void readFirst(RoomBeingRead& room) const
    {
        const FileOfRooms& file = *room.file;
        if (file.failure || file.isNative)
            return file.failure ? fail(room, *file.failure) : readNative(room, "");
        StoredRoom& source = room.source.emplace(StoredRoom{.file = file.stored, .options = m_flags});
        source.options.choices.level = room.room.part;
        if (file.ldtk) {
            const auto index =
                m_stored.ldtk ? static_cast<int>(&room - m_rooms.data()) : file.ldtk->find(room.room.part);
            if (!index)
                return fail(room, index.error());
            source.index = *index;
            source.options.choices.level = file.ldtk->levels()[*index].level;
        }
        // Only reading tells by what name another format knows its level.
        if (!file.ldtk && file.stored->side.bytes() && readSource(room))
            source.options.choices.level = source.opened.choices.level;
        if (!room.source)
            return;
        const auto kept = file.stored->side.kept(source.options.choices.level);
        if (!kept)
            return fail(room, kept.error());
        KeptSettings left = source.kept = *kept;
        source.options = withKeptChoices(source.options, left, room.warnings);
        room.tuning = std::move(left.tuning);
        readSource(room);
    }

    /// Reads it with the options that it now has.
    bool readSource(RoomBeingRead& room) const
    {
        StoredRoom& source = *room.source;
        ReadOptions options = source.options;
        options.memo = &m_memo;
        auto opened = room.file->ldtk ? room.file->ldtk->read(source.index, options)
                                      : readLevelBytes(source.file->bytes, source.file->path, options);
        if (!opened) {
            fail(room, opened.error());
            return false;
        }
        source.opened = *std::move(opened);
        room.room.level = source.opened.level;
        return true;
    }

    [[nodiscard]] int findStart()
    {
        int& start = m_stored.project.start;
        if (m_stored.statesStart)
            return start;
        auto found = std::ranges::find_if(m_rooms, [this](const RoomBeingRead& room) {
            return findHero(room.room.level, *m_flags.rules) != nullptr;
        });
        if (found == m_rooms.end())
            found = std::ranges::find_if(m_rooms, [](const RoomBeingRead& room) { return !room.room.failure; });
        return start = found == m_rooms.end() ? 0 : static_cast<int>(found - m_rooms.begin());
    }

    /// Each room has guessed by itself. The start's guess counts if it was played and passed, and otherwise that of
    /// most rooms.
    void decideAlike(const RoomBeingRead& start)
    {
        const bool wasPlayed =
            start.source && !start.source->opened.doubt && findHero(start.room.level, *m_flags.rules);
        RoleVotes votes;
        for (const RoomBeingRead& room : m_rooms) {
            if (room.source)
                votes.add(room.source->opened, !room.isStart ? 2 : wasPlayed ? 2 * kMostRooms : 3);
        }
        orThrow(votes.check(m_stored.options.choices));
        forEachInParallel(m_rooms, [&](RoomBeingRead& room) {
            if (room.source && votes.overrule(room.source->opened, room.source->options))
                readSource(room);
        });
    }

    void giveHero(RoomBeingRead& room)
    {
        if (!room.source) {
            if (!m_hero.empty() && !room.room.failure)
                readNative(room, m_hero);
            return;
        }
        std::vector<std::string> unused;
        const auto level = tuned(room, {}, unused);
        const bool offers = m_alone.empty() && level && !findHero(*level, *m_flags.rules);
        if (m_hero.empty() && !offers)
            return;
        ReadOptions& options = room.source->options;
        options.offersHero = true;
        if (!m_hero.empty())
            yieldToController(room.tuning, options.choices.hero = m_hero);
        readSource(room);
    }

    [[nodiscard]] Result<Level> tuned(const RoomBeingRead& room, const NamesByIid& names,
                                      std::vector<std::string>& warnings) const
    {
        const StoredRoom& source = *room.source;
        SourceLevel level{.file = {.path = source.file->path, .options = source.options}, .kept = source.kept};
        level.file.opened.level = untunedInProject(source.opened, room.room.name, m_shared, names);
        return room.tuning.empty() ? level.untuned() : level.tunedWith(room.tuning, warnings);
    }

    void tuneAll()
    {
        // A teleport names its target as that is called once it is tuned.
        NamesByIid names;
        for (const RoomBeingRead& room : m_rooms) {
            std::vector<std::string> unused;
            if (const auto level = room.source && room.file->ldtk ? tuned(room, {}, unused) : Error())
                addNamesByIid(names, room.room.name, *level);
        }
        forEachInParallel(m_rooms, [&](RoomBeingRead& room) {
            const auto level = room.source ? tuned(room, names, room.warnings) : Error();
            if (room.source && !level)
                fail(room, level.error());
            if (!room.source)
                return;
            room.source->tuned = *level;
            room.room.level = withSharedPartsInSource(*level, room.source->opened, m_shared);
        });
    }

    /// A choice need not fit every room, and a fall out of one is the way into another.
    static std::vector<std::string> warningsOfImport(const RoomBeingRead& room)
    {
        const OpenedLevel& opened = room.source->opened;
        std::vector<std::string> warnings = opened.warnings;
        std::erase_if(warnings, [&](const std::string& warning) {
            return warning.starts_with("Nothing is named ")
                   || (opened.doubt && warning == opened.doubt->message
                       && (!room.isStart || opened.doubt->kind == "falls_out" || !room.tuning.empty()));
        });
        return warnings;
    }

    void noteFiles(RoomBeingRead& room, std::map<QString, DiskState>& onDisk)
    {
        const FileOfRooms& file = *room.file;
        onDisk.try_emplace(file.stored->path, file.state);
        if (!file.sideState.stamp.empty())
            onDisk.try_emplace(sideFileOf(file.stored->path), file.sideState);
        std::set<QString> named = room.source ? room.source->opened.namedFiles : std::set<QString>();
        if (m_stored.ldtk)
            named.insert(file.ldtk->levels()[&room - m_rooms.data()].file);
        for (const QString& path : named) {
            if (m_imageExtensions.contains(QFileInfo(path).suffix().toLower()))
                m_stored.images.add(InputFiles::Kind::Image, path);
            else if (!path.isEmpty() && !onDisk.contains(path))
                onDisk[path] = DiskState::of(path);
        }
        if (room.source && file.ldtk)
            file.stored->apart.merge(room.source->opened.partFiles);
    }

    std::vector<std::string> finish(std::map<QString, DiskState>& onDisk)
    {
        std::vector<std::string> warnings;
        RoomWarnings ofRooms;
        Project& project = m_stored.project;
        for (int index = 0; index < project.size(); ++index) {
            RoomBeingRead& reading = m_rooms[index];
            Room& room = reading.room;
            const bool isWanted = m_alone.empty() || m_alone == room.name;
            if (room.failure && room.failure->place == "--hero")
                throw ParseError({.place = room.failure->place, .cause = room.failure->cause});
            if (room.failure && isWanted)
                warnings.push_back(failureWarning(room));
            if (reading.source && isWanted)
                ofRooms.add(room.name, warningsOfImport(reading));
            if (isWanted)
                ofRooms.add(room.name, reading.warnings);
            noteFiles(reading, onDisk);
            if (reading.source && room.at && m_stored.kind == ProjectKind::TiledWorld)
                room.at = limits::clamped(*room.at + reading.source->opened.corner);
            // Rooms that have the same sheets and types hold them once.
            const Level* before = index > 0 ? &project[index - 1].level : nullptr;
            if (before && before->tilesets == room.level.tilesets)
                room.level.tilesets = before->tilesets;
            else
                m_stored.images.addNamedBy(Level{.tilesets = room.level.tilesets});
            if (before && before->types == room.level.types)
                room.level.types = before->types;
            else
                m_stored.images.addNamedBy(Level{.types = room.level.types});
            m_stored.images.addNamedBy(Level{.entities = room.level.entities, .layers = room.level.layers});
            project.rooms[index] = std::move(room);
            m_stored.sources.push_back(std::move(reading.source));
        }
        ofRooms.appendTo(warnings);
        return warnings;
    }

    StoredProject& m_stored;
    const SharedParts& m_shared;
    ReadOptions m_flags;
    Shared<EntityTypes> m_types;
    std::string m_hero;
    std::string m_alone; ///< the name of the one room that is wanted, if that is all
    QStringList m_imageExtensions = imageExtensions();
    mutable ReadMemo m_memo;
    std::deque<FileOfRooms> m_files;
    std::vector<RoomBeingRead> m_rooms;
};

} // namespace

Result<OpenedLevel> readNativeRoom(std::string bytes, const QString& path, ReadOptions options,
                                   const SharedParts& shared)
{
    options.choices = {.hero = options.choices.hero};
    auto opened = readLevelBytes(std::move(bytes), path, options);
    if (opened)
        opened->level = withSharedParts(std::move(opened->level), shared);
    return opened;
}

Result<std::vector<std::string>> readRooms(StoredProject& stored, const ReadOptions& flags,
                                           const std::shared_ptr<const LdtkWorld>& parsed,
                                           std::map<QString, DiskState>& onDisk)
{
    return guarded([&] { return RoomReader(stored, flags).read(parsed, onDisk); });
}

} // namespace tilestep
