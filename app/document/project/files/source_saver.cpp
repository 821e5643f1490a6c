#include "formats/import/hero.h"
#include "formats/import/source_id.h"
#include "formats/ldtk/writing/ldtk_world_edit.h"
#include "formats/level_file.h"
#include "formats/references.h"
#include "project_saver.h"

#include <tilestep/geometry/text.h>

namespace tilestep {
namespace {

/// How often each value is in each layer, which stays much the same when a room is resized.
using CellCounts = std::map<std::pair<std::size_t, std::int32_t>, std::int64_t>;

CellCounts countCellsOf(const Level& level)
{
    CellCounts counts;
    for (std::size_t layer = 0; layer <= level.layers->size(); ++layer) {
        const Grid& cells = layer == 0 ? level.map.grid() : (*level.layers)[layer - 1].cells;
        for (const Cell cell : cells.range()) {
            if (const std::int32_t value = cells.at(cell); value != 0)
                ++counts[{layer, value}];
        }
    }
    return counts;
}

/// From 0 to 1.
double likenessOfCells(const CellCounts& own, const CellCounts& model)
{
    std::int64_t common = 0;
    std::int64_t all = 0;
    for (const auto& [value, count] : own) {
        common += model.contains(value) ? std::min(count, model.at(value)) : 0;
        all += count;
    }
    for (const auto& [value, count] : model)
        all += count;
    return common == 0 ? 0 : static_cast<double>(common) / static_cast<double>(all - common);
}

/// A write-back cannot take pictures off a layer, but it can remove the layer.
void dropEmptiedPictureLayers(Level& level, const Level& model)
{
    std::erase_if(level.layers.edit(), [&](const ArtLayer& layer) {
        const auto hadPictures = [&](const ArtLayer& other) {
            return sourceIdOf(other.unknown) == sourceIdOf(layer.unknown) && !other.decals->empty();
        };
        return !layer.rules && layer.decals->empty() && layer.cells.filledCount() == 0
               && std::ranges::any_of(*model.layers, hadPictures);
    });
}

bool sharesAnObject(const Level& level, const Level& model)
{
    return std::ranges::any_of(*level.entities, [&](const Entity& entity) {
        const auto same = model.findEntity(entity.name);
        const std::string mark = sourceIdOf(entity.fields);
        return same && !mark.empty() && sourceIdOf(model.entities[*same].fields) == mark;
    });
}

} // namespace

std::optional<RoomModel> findModel(const StoredProject& stored, const Level& level)
{
    const auto marksOf = [](const Level& owner) {
        std::vector<std::string> marks;
        for (const ArtLayer& layer : *owner.layers) {
            if (!layer.isOverflow)
                marks.push_back(sourceIdOf(layer.unknown));
        }
        return marks;
    };
    std::optional<RoomModel> best;
    double bestScore = -1;
    const CellCounts counts = countCellsOf(level);
    for (int room = 0; room < stored.project.size(); ++room) {
        if (!stored.sources[room])
            continue;
        const Level& model = stored.project[room].level;
        const bool hasItsArt = marksOf(level) == marksOf(model)
                               && std::ranges::all_of(*stored.sources[room]->tuned.tilesets, [&](const Tileset& sheet) {
                                      const Tileset* own = level.tilesetOf(sheet.firstNumber);
                                      return own && own->name == sheet.name && own->firstNumber == sheet.firstNumber;
                                  });
        const double likeness = likenessOfCells(counts, countCellsOf(model)) + (sharesAnObject(level, model) ? 1 : 0);
        const double score = likeness + (hasItsArt ? 4 : 0) + (level.map.tiles() == model.map.tiles() ? 0.25 : 0)
                             + (level.map.grid() == model.map.grid() ? 0.25 : 0);
        if (score > bestScore) {
            best = {room, hasItsArt, likeness > 0.5};
            bestScore = score;
        }
    }
    return best;
}

const StoredRoom* ProjectSaver::sourceOf(const RoomPlan& plan) const
{
    const bool staysInSource = m_after.kind != ProjectKind::Own || m_isHome;
    return plan.stored && staysInSource && m_first.sources[*plan.stored] ? &*m_first.sources[*plan.stored] : nullptr;
}

ProjectSaver::SourceDraft ProjectSaver::draftOf(const Room& room, const StoredRoom& stored) const
{
    const StoredFile& file = *stored.file;
    SourceLevel source{.file = {file.path, file.isLdtkProject ? "" : file.bytes, stored.options, stored.opened},
                       .level = stored.tuned};
    source.file.opened.level = untunedInProject(stored.opened, room.name, m_shared, m_names);
    const Level level = withoutSharedPartsInSource(room.level, source.untuned(), m_shared, source.canBeWrittenBack());
    return {std::move(source), level};
}

KeptSettings ProjectSaver::keptFor(const Room& room, const StoredRoom& stored, const SourceDraft& draft,
                                   const OpenedLevel& written, const Written& said, const QString& file)
{
    Remainder rest = SourceLink(draft.source)
                         .remainderOf(draft.level, untunedInProject(written, room.name, m_shared, m_names), said, file);
    m_warnings.add(room.name, rest.warnings);
    m_lost.add(room.name, rest.lost);
    return {stored.kept.choices, std::move(rest.tuning)};
}

void ProjectSaver::exportRoom(const RoomPlan& plan)
{
    const Format* named = formatForPath(*m_first.options.formats, plan.file);
    const Format format = named && named->id == tmxFormat().id ? tmxFormat() : tmjFormat();
    OutputFiles files(plan.file, m_first.images, &m_changes);
    Written written = orThrow(format.write(withoutSourceIds(plan.room->level), files));
    if (!written.lost.empty())
        m_lost.add(plan.room->name, {concat(format.noun, " leaves out ", commaList(written.lost), ".")});
    orThrow(files.addTo(m_changes, std::move(written.bytes)));
    m_changes.remove(sideFileOf(plan.file));
}

void ProjectSaver::writeSourceRoom(RoomPlan& plan)
{
    const Room& room = *plan.room;
    const auto model = plan.stored ? std::nullopt : findModel(m_first, room.level);
    if (!plan.stored && (!model || !model->hasItsArt))
        return exportRoom(plan);
    const StoredRoom& stored = *m_first.sources[plan.stored ? *plan.stored : model->room];
    plan.corner = stored.opened.corner;
    if (m_after.saved && isAsWritten(plan)) {
        plan.corner = plan.written->corner;
        return;
    }
    SourceDraft draft = draftOf(room, stored);
    if (model)
        dropEmptiedPictureLayers(draft.level, draft.source.untuned());
    const bool isOwnFile = plan.file == stored.file->path;
    SideFile side = stored.file->side;
    if (isOwnFile && draft.level == stored.tuned) {
        m_changes.write(plan.file, stored.file->bytes);
        return side.addTo(m_changes, plan.file);
    }

    const Level given = SourceLink(draft.source).forSource(draft.level);
    OutputFiles files(plan.file, m_first.images, &m_changes);
    Written said{stored.file->bytes};
    if (draft.source.canBeWrittenBack() && (given != draft.source.untuned() || !isOwnFile))
        said = orThrow(draft.source.format().writeBack(given, draft.source.file, files));
    const OpenedLevel written = isOwnFile && said.bytes == stored.file->bytes
                                    ? stored.opened
                                    : orThrow(readLevelBytes(said.bytes, plan.file, stored.options));
    plan.corner = written.corner;
    side.keep(written.choices.level, keptFor(room, stored, draft, written, said, plan.file));
    orThrow(files.addTo(m_changes, std::move(said.bytes)));
    side.addTo(m_changes, plan.file);
}

void ProjectSaver::writeWorld()
{
    double right = 0;
    for (const RoomPlan& plan : m_plans)
        right = std::max(right, plan.room->bounds().value_or(Box{}).right());
    std::vector<WorldMapChange> maps;
    std::vector<ListedRoom> listed;
    for (const RoomPlan& plan : m_plans) {
        const Room& room = *plan.room;
        const Room* first = plan.stored ? &m_first.project[*plan.stored] : nullptr;
        const Box size = room.level.map.bounds();
        // A room with no place goes where it touches none.
        Box area = first ? m_first.maps[*plan.stored].area : size.at({std::ceil(right) + size.w, 0});
        right = first || room.at ? right : area.right();
        if (const Vec2 at = room.at.value_or(Vec2{}) - plan.corner; room.at && at != area.position())
            area = area.at({std::round(at.x), std::round(at.y)});
        if (first && first->level.map.bounds() != size)
            area = size.at(area.position());
        area = area.at(limits::clamped(area.position()));
        maps.push_back({first ? toQt(first->file) : QString(), {plan.file, area}});
        listed.push_back(listedInWorld(maps.back().is, m_after.path));
        listed.back().at = listed.back().at + plan.corner;
    }
    Written written = orThrow(writeTiledWorld(m_first.bytes, m_first.path, m_after.path, maps, m_changes));
    std::ranges::move(written.warnings, std::back_inserter(m_projectWarnings));
    orThrow(m_kept.allow(m_after.path));
    m_changes.write(m_after.path, std::move(written.bytes));
    writeSideFile(m_first.side, listed);
}

std::vector<ListedRoom> ProjectSaver::writeLdtk(const StoredFile& file, const std::vector<RoomPlan*>& plans,
                                                SideFile& side)
{
    struct Entry {
        const Room& room;
        const StoredRoom* stored;
        int index;
        std::optional<SourceDraft> draft; ///< absent if it is as it was read
        Written said;
    };
    const bool isWhole = m_after.kind == ProjectKind::Ldtk;
    const QString path = isWhole ? m_after.path : file.path;
    LdtkWorldEdit edit(file.bytes, file.path, file.apart);
    std::vector<Entry> entries;
    std::set<int> remaining;
    for (const RoomPlan* plan : plans) {
        const Room& room = *plan->room;
        const auto model = plan->stored ? std::nullopt : findModel(m_first, room.level);
        if (!plan->stored && !model)
            throw ParseError({.cause = "a level can be added only to a project that has one which can be read"});
        const StoredRoom* stored = model ? &*m_first.sources[model->room] : sourceOf(*plan);
        Entry& entry = entries.emplace_back(Entry{room, stored, isWhole ? plan->stored.value_or(0) : stored->index});
        if (stored)
            entry.draft = draftOf(room, *stored);
        if (model)
            entry.index = edit.add(model->room, room.layer, !model->isCopied, entry.draft->level,
                                   entry.draft->source.file.opened.level);
        else if (stored && entry.draft->level == stored->tuned)
            entry.draft.reset();
        remaining.insert(entry.index);
    }
    for (int index = 0; isWhole && index < m_first.project.size(); ++index) {
        if (!remaining.contains(index))
            edit.remove(index);
    }

    std::set<int> changed;
    std::map<int, std::string> names;
    for (Entry& entry : entries) {
        if (entry.draft && entry.draft->source.canBeWrittenBack() && changed.insert(entry.index).second) {
            const SourceLevel& source = entry.draft->source;
            if (const Level given = SourceLink(source).forSource(entry.draft->level); given != source.untuned())
                entry.said = edit.change(entry.index, given, source.file);
        }
        if (!isWhole)
            continue;
        edit.place(entry.index, entry.room.at, entry.room.layer);
        if (entry.index >= m_first.project.size() || m_first.project[entry.index].name != entry.room.name)
            names[entry.index] = entry.room.name;
    }
    edit.rename(names);
    std::ranges::move(edit.finish(path, m_kept, m_changes), std::back_inserter(m_projectWarnings));

    const auto written = orThrow(LdtkWorld::parse(orThrow(m_changes.read(path)), path));
    std::vector<ListedRoom> listed;
    for (const Entry& entry : entries) {
        const int index = edit.indexWritten(entry.index);
        const LdtkPlace& place = written->levels()[index];
        listed.push_back({place.level, place.name, place.at, place.layer});
        if (entry.draft) {
            const OpenedLevel read = orThrow(written->read(index, entry.stored->options, m_changes));
            side.keep(place.level, keptFor(entry.room, *entry.stored, *entry.draft, read, entry.said, path));
        } else if (entry.stored && place.level != entry.stored->opened.choices.level) {
            side.keep(place.level, entry.stored->kept);
        }
    }
    for (int index = 0; isWhole && index < m_first.project.size(); ++index) {
        if (const std::string& level = m_first.project[index].part;
            m_first.sources[index] && std::ranges::count(listed, level, &ListedRoom::key) == 0)
            side.keep(level, {});
    }
    return listed;
}

void ProjectSaver::writeLdtkRooms()
{
    if (m_after.kind == ProjectKind::Ldtk) {
        std::vector<RoomPlan*> plans;
        std::ranges::transform(m_plans, std::back_inserter(plans), [](RoomPlan& plan) { return &plan; });
        orThrow(m_kept.allow(m_after.path));
        SideFile side = m_first.side;
        const std::vector<ListedRoom> listed = writeLdtk(*m_first.ldtk, plans, side);
        return writeSideFile(side, listed);
    }
    std::map<QString, std::vector<RoomPlan*>> byFile;
    for (RoomPlan& plan : m_plans) {
        if (const StoredRoom* source = sourceOf(plan); source && source->file->isLdtkProject)
            byFile[source->file->path].push_back(&plan);
    }
    for (const auto& [path, plans] : byFile) {
        if (m_after.saved && std::ranges::all_of(plans, [this](const RoomPlan* plan) { return isAsWritten(*plan); }))
            continue;
        const StoredFile& file = *sourceOf(*plans.front())->file;
        SideFile side = file.side;
        writeLdtk(file, plans, side);
        side.addTo(m_changes, path);
    }
}

void ProjectSaver::writeSideFile(SideFile side, const std::vector<ListedRoom>& listed)
{
    // Without a word on it, the start is the first room that has a player's start.
    const auto hasHero = [this](const Level& level) { return findHero(level, *m_first.options.rules) != nullptr; };
    const RoomPlan& start = m_plans[m_project.start];
    const bool statesStart = m_first.statesStart || start.stored != m_first.project.start
                             || std::ranges::any_of(m_plans, [&](const RoomPlan& plan) {
                                    const bool isFirstRead = plan.stored
                                                             && m_first.project[*plan.stored].at == plan.room->at
                                                             && hasHero(m_first.project[*plan.stored].level);
                                    return &plan != &start && hasHero(plan.room->level) && !isFirstRead;
                                });

    Project project = m_project;
    OutputFiles files(sideFileOf(m_after.path), m_first.images, &m_changes);
    referFromProject(project, files, m_after.replays);
    files.addCompanionsTo(m_changes);
    side.keepProject(keysForSideFile(project, listed, statesStart));
    side.addTo(m_changes, m_after.path);
}

} // namespace tilestep
