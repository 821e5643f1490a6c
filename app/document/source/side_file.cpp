#include "side_file.h"

#include "formats/import/origin.h"
#include "formats/import/source_list.h"
#include "formats/level_file.h"
#include "tuning.h"

#include <tilestep/io/json.h>

#include <QFileInfo>

namespace tilestep {
namespace {

/// The root's members, other than its version.
Result<Object> readSideFile(const QString& path)
{
    if (!QFileInfo::exists(path))
        return Object();
    auto keys = guarded([&] {
        const Value root = orThrow(parseJson(orThrow(readFile(toPath(path), opensAsJsonOrXml)))).root;
        Members members{Field(root)};
        members.checkVersion(kSideFileVersion);
        if (const auto levels = Members(Field(root)).find("levels"))
            std::ignore = levels->object();
        return members.rest();
    });
    return keys ? keys : inFile(toPath(path), keys.error());
}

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

Result<KeptSettings> readKeptSettings(const QString& source, const std::string& level)
{
    auto root = readSideFile(sideFileOf(source));
    if (!root)
        return root.error();
    const Object levels = levelsOfSideFile(*root);
    root->erase("levels");
    const Value entry = level.empty() ? Value(*root) : levels.find(level) ? *levels.find(level) : Value(Object());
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
    return kept ? kept : inFile(toPath(sideFileOf(source)), kept.error());
}

Result<> writeKeptSettings(const QString& source, const std::string& level, const KeptSettings& kept)
{
    const QString path = sideFileOf(source);
    const auto before = readSideFile(path);
    if (!before)
        return before.error();
    const Object entry = merged(kept.choices.empty() ? Object() : Object{{"import", kept.choices}}, kept.tuning);
    Object root = level.empty() ? entry : *before;
    Object levels = levelsOfSideFile(*before);
    if (!level.empty())
        entry.empty() ? levels.erase(level) : levels.set(level, entry);
    levels.empty() ? root.erase("levels") : root.set("levels", levels);

    if (root == *before)
        return {};
    if (root.empty())
        return QFile::remove(path) ? Result<>() : fileError(path, "it has nothing left to keep, but cannot be removed");
    return OutputFiles(path, {}).commit(toJsonDocument(merged({{"format_version", kSideFileVersion}}, root)));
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
