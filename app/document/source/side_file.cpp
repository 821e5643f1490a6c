#include "side_file.h"

#include "formats/import/origin.h"
#include "formats/import/source_list.h"
#include "formats/level_file.h"
#include "formats/references.h"
#include "tuning.h"

#include <tilestep/io/json.h>

#include <QFileInfo>

namespace tilestep {
namespace {

Object levelsOfSideFile(const Object& root)
{
    const Value* levels = root.find("levels");
    return levels && levels->as<Object>() ? *levels->as<Object>() : Object();
}

bool dropTuning(Object& tuning, std::span<const std::string_view> keys)
{
    const Object before = tuning;
    for (const std::string_view key : keys)
        tuning.erase(key);
    return tuning != before;
}

} // namespace

QString sideFileOf(const QString& source)
{
    return source + kSideFileEnding;
}

QString sourceOfSideFile(const QString& path)
{
    return path.endsWith(kSideFileEnding) ? path.chopped(kSideFileEnding.size()) : path;
}

Object choicesToKeep(const ReadOptions& options)
{
    Level level{.origin = Origin()};
    rememberImport(level, options);
    Object choices;
    for (const auto& [key, value] : level.origin->choices) {
        if (key != "level" && value != Value("") && value != Value(Object()))
            choices.append(key, value);
    }
    return choices;
}

Result<SideFile> SideFile::of(const QString& source)
{
    SideFile file;
    file.m_path = sideFileOf(source);
    if (!QFileInfo::exists(file.m_path))
        return file;
    const auto keys = guarded([&] {
        file.m_bytes = orThrow(readBytes(file.m_path, opensAsJsonOrXml));
        const Value root = orThrow(parseJson(*file.m_bytes)).root;
        Members members{Field(root)};
        members.checkVersion(kSideFileVersion);
        if (const auto levels = Members(Field(root)).find("levels"))
            std::ignore = levels->object();
        return members.rest();
    });
    if (!keys)
        return inFile(toPath(file.m_path), keys.error());
    file.m_read = file.m_root = *keys;
    return file;
}

Result<KeptSettings> SideFile::kept(const std::string& level) const
{
    Value entry = Object();
    if (level.empty()) {
        Object own = m_root;
        own.erase("levels");
        own.erase("project");
        entry = std::move(own);
    } else if (const Value* levels = m_root.find("levels"); levels && levels->as<Object>()) {
        entry = levels->as<Object>()->find(level) ? *levels->as<Object>()->find(level) : entry;
    }
    auto kept = guarded([&] {
        KeptSettings settings{.place = level.empty() ? "" : "levels." + level};
        Members members(Field(entry, settings.place));
        if (const auto choices = members.find("import")) {
            const auto options = rememberedImport({.choices = choices->object()});
            if (!options)
                refuseWithin(*choices, options.error(), "imported_from");
            settings.choices = choicesToKeep(*options);
        }
        settings.tuning = members.rest();
        return settings;
    });
    return kept ? kept : inFile(toPath(m_path), kept.error());
}

void SideFile::keep(const std::string& level, const KeptSettings& settings)
{
    const Object entry =
        merged(settings.choices.empty() ? Object() : Object{{"import", settings.choices}}, settings.tuning);
    Object levels = levelsOfSideFile(m_root);
    if (level.empty())
        m_root = project().isNull() ? entry : merged(entry, {{"project", project()}});
    else
        entry.empty() ? levels.erase(level) : levels.set(level, entry);
    levels.empty() ? m_root.erase("levels") : m_root.set("levels", std::move(levels));
}

Value SideFile::project() const
{
    return m_root.find("project") ? *m_root.find("project") : Value();
}

void SideFile::keepProject(const Object& keys)
{
    keys.empty() ? m_root.erase("project") : m_root.set("project", keys);
}

std::optional<std::string> SideFile::bytes() const
{
    if (m_root == m_read)
        return m_bytes;
    return m_root.empty() ? std::nullopt
                          : std::optional(toJsonDocument(merged({{"format_version", kSideFileVersion}}, m_root)));
}

void SideFile::addTo(FileChanges& changes, const QString& source) const
{
    auto content = bytes();
    content ? changes.write(sideFileOf(source), *std::move(content)) : changes.remove(sideFileOf(source));
}

Result<KeptSettings> readKeptSettings(const QString& source, const std::string& level)
{
    const auto file = SideFile::of(source);
    return file ? file->kept(level) : file.error();
}

Result<> writeKeptSettings(const QString& source, const std::string& level, const KeptSettings& kept)
{
    auto file = SideFile::of(source);
    if (!file)
        return file.error();
    const auto before = file->bytes();
    file->keep(level, kept);
    const auto after = file->bytes();
    const QString path = sideFileOf(source);
    if (after == before)
        return {};
    if (!after)
        return QFile::remove(path) ? Result<>() : fileError(path, "it has nothing left to keep, but cannot be removed");
    return OutputFiles(path, {}).commit(*after);
}

ReadOptions withKeptChoices(ReadOptions flags, KeptSettings& kept, std::vector<std::string>& warnings)
{
    const ReadOptions earlier = *rememberedImport({.choices = kept.choices});
    if (flags.tileSize && flags.tileSize != earlier.tileSize && dropTuning(kept.tuning, kTuningInPixels))
        warnings.emplace_back(
            "The side file's tuning of entities and shapes is for another tile size, and is not used.");
    if (flags.solidIds && flags.solidIds != earlier.solidIds)
        dropTuning(kept.tuning, kTuningOfIds);
    if (!flags.choices.hero.empty())
        yieldToController(kept.tuning, flags.choices.hero);

    ReadOptions options = flags;
    if (!flags.solidIds && !flags.choices.onlyNamed) {
        const SourceList overruling(flags);
        options.choices.roles = earlier.choices.roles;
        std::erase_if(options.choices.roles,
                      [&](const auto& choice) { return overruling.choiceFor(choice.first).has_value(); });
        options.choices.roles.insert(options.choices.roles.end(), flags.choices.roles.begin(),
                                     flags.choices.roles.end());
        options.choices.onlyNamed = earlier.choices.onlyNamed;
        options.solidIds = flags.choices.roles.empty() ? earlier.solidIds : std::nullopt;
    }
    options.tileSize = flags.tileSize ? flags.tileSize : earlier.tileSize;
    options.choices.hero = flags.choices.hero.empty() ? earlier.choices.hero : flags.choices.hero;
    options.offersHero = flags.offersHero || kept.tuning.find("hero");
    options.forgivesChoices = true;
    return options;
}

} // namespace tilestep
