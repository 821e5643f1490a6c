#include "invocation.h"

#include "command.h"
#include "formats/import/source_list.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/files.h>
#include <tilestep/io/json.h>
#include <tilestep/sim/overlaps.h>

namespace tilestep {

Result<int> Invocation::number(const QString& option, int fallback, int minimum, int maximum) const
{
    if (!arguments.isSet(option))
        return fallback;
    bool isNumber = false;
    const int value = arguments.value(option).toInt(&isNumber);
    if (isNumber && value >= minimum && value <= maximum)
        return value;
    return Error{.place = "--" + option.toStdString(),
                 .cause = concat("expected a whole number from ", minimum, " to ", maximum, ", found \"",
                                 arguments.value(option).toStdString(), "\"")};
}

Result<int> Invocation::choice(const QCommandLineOption& option) const
{
    const QStringList choices = choicesOf(option);
    const QString given = arguments.isSet(option) ? arguments.value(option) : choices.first();
    if (choices.contains(given))
        return static_cast<int>(choices.indexOf(given));
    return Error{.place = "--" + option.names().last().toStdString(),
                 .cause = QString("expected one of %1, found \"%2\"").arg(choices.join(", "), given).toStdString()};
}

Result<ReadOptions> Invocation::readOptions() const
{
    ReadOptions options{{.rules = &catalog.rules}, &catalog.formats};
    if (arguments.isSet("tile-size")) {
        const auto size = number("tile-size", 0, 1, limits::kPixelsPerSide);
        if (!size)
            return size.error();
        options.tileSize = *size;
    }
    if (arguments.isSet("solid-tiles")) {
        options.solidIds.emplace();
        for (const QString& word : arguments.value("solid-tiles").split(',', Qt::SkipEmptyParts)) {
            bool isNumber = false;
            options.solidIds->insert(word.toInt(&isNumber));
            if (!isNumber)
                return Error{.place = "--solid-tiles",
                             .cause = concat("expected ids such as 1,2, found \"", word.toStdString(), "\"")};
        }
    }
    options.choices = {.level = arguments.value("level").toStdString(),
                       .onlyNamed = arguments.isSet("no-guess"),
                       .hero = arguments.value("hero").toStdString()};
    for (const QString& choice : arguments.values("collision")) {
        const qsizetype equals = choice.lastIndexOf('=');
        const std::string word = equals < 0 ? "solid" : choice.mid(equals + 1).replace('-', '_').toStdString();
        const auto role = std::ranges::find(kRoleNames, word) - kRoleNames.begin();
        if (role == std::ssize(kRoleNames))
            return Error{.place = "--collision",
                         .cause = concat("expected one of ", commaList(kRoleNames), " after =, found \"", word, "\"")};
        chooseRole(options.choices, choice.left(equals).toStdString(), static_cast<Role>(role));
    }
    return options;
}

Result<OpenedLevel> Invocation::level(int index) const
{
    const auto options = readOptions();
    auto opened = options ? readLevelOrRoom(positional(index), *options) : options.error();
    if (opened)
        warn(positional(index), opened->warnings);
    return opened;
}

Result<std::optional<OpenedProject>> Invocation::project(int index) const
{
    const auto options = readOptions();
    if (!options || !opensAsProject(positional(index), *options))
        return options ? Result(std::optional<OpenedProject>()) : options.error();
    auto opened = readProjectFile(positional(index), *options);
    if (!opened)
        return opened.error();
    warn(positional(index), opened->warnings);
    return std::optional(*std::move(opened));
}

Result<Replay> Invocation::replay() const
{
    std::vector<std::string> sentences;
    auto loaded =
        arguments.isSet("replay") ? readReplayFile(arguments.value("replay"), catalog.rules, &sentences) : Replay();
    warn(arguments.value("replay"), sentences);
    return loaded;
}

Result<std::shared_ptr<Engine>> Invocation::engine() const
{
    // A command that lacks the option must not ask for its value, or Qt warns.
    if (!arguments.optionNames().contains("engine"))
        return std::shared_ptr<Engine>();
    const auto seconds = number("engine-timeout", Engine::kDefaultTimeoutSeconds, 1, 86'400);
    if (!seconds)
        return seconds.error();
    const auto created =
        Engine::create(arguments.value("engine").toStdString(), ChildProcess::Seconds(*seconds), catalog.rules);
    return created ? created : Error{.place = "--engine", .cause = created.error().cause};
}

Result<LoadedRun> Invocation::run(Purpose purpose) const
{
    if (const auto whole = game(); !whole || *whole)
        return whole ? gameRun(**whole, purpose) : whole.error();
    const auto chosen = engine();
    auto loaded = chosen ? builtInRun(purpose != Purpose::Looking) : chosen.error();
    if (!loaded || !*chosen)
        return loaded;
    (*chosen)->addFilesTo(loaded->inputs);
    const auto simulation = (*chosen)->load(loaded->simulation.level(), {.fps = loaded->replay.fps});
    if (!simulation)
        return simulation.error();
    const auto start = startState(*simulation, loaded->replay.start);
    if (!start)
        return inFile(toPath(arguments.value("replay")), start.error());
    return LoadedRun{*simulation, loaded->replay, *start, loaded->inputs};
}

Result<LoadedRun> Invocation::builtInRun(bool steps) const
{
    const auto whole = arguments.optionNames().contains("engine") ? Result(std::optional<OpenedProject>()) : project();
    const auto loaded = !whole ? Result<OpenedLevel>(whole.error()) : *whole ? Result(OpenedLevel()) : level();
    const auto replay = loaded ? this->replay() : loaded.error();
    if (!replay)
        return replay.error();
    const Project* rooms = *whole ? &(*whole)->project : nullptr;
    if (rooms && (*rooms)[rooms->start].failure)
        return *(*rooms)[rooms->start].failure;

    const auto simulation = rooms ? Simulation::ofProject(*rooms, replay->fps, catalog.rules)
                                  : Simulation::create(loaded->level, replay->fps, catalog.rules);
    if (!simulation)
        return inFile(toPath(positional(0)), simulation.error());
    const auto start = startState(*simulation, replay->start);
    if (!start)
        return inFile(toPath(arguments.value("replay")), start.error());
    if (const auto checked = steps ? checkOverlapsWithSolids(simulation->in(*start), *start) : Result<>(); !checked)
        return inFile(toPath(positional(0)), checked.error());
    InputFiles files = rooms ? (*whole)->link.inputs() : inputs(*loaded);
    if (rooms && arguments.optionNames().contains("replay"))
        files.add(InputFiles::Kind::Replay, arguments.value("replay"));
    return LoadedRun{*simulation, *replay, *start, files};
}

Result<std::optional<int>> Invocation::entity(const Simulation& simulation) const
{
    if (!arguments.isSet("entity") || simulation.isSteppedOutside()) // a game has made that entity its hero
        return simulation.mainEntity();
    const std::string name = arguments.value("entity").toStdString();
    if (const auto found = simulation.level().findEntity(name))
        return found;
    return Error{positional(0).toStdString(), "--entity", concat("the level has no entity named \"", name, "\"")};
}

InputFiles Invocation::inputs(const OpenedLevel& opened) const
{
    InputFiles files;
    files.addNamedBy(opened);
    files.addNamedBy(opened.level);
    files.add(InputFiles::Kind::Level, positional(0));
    if (arguments.optionNames().contains("replay"))
        files.add(InputFiles::Kind::Replay, arguments.value("replay"));
    return files;
}

void Invocation::print(const Object& json, const std::string& text) const
{
    out << (arguments.isSet("json") ? toJsonLine(json) + '\n' : text);
}

void Invocation::warn(const QString& file, const std::vector<std::string>& sentences) const
{
    for (const std::string& sentence : sentences)
        warnings.push_back(concat(file.toStdString(), ": warning: ", sentence));
}

void Invocation::printWarnings() const
{
    for (const std::string& warning : warnings)
        err << warning << '\n';
    warnings.clear();
}

} // namespace tilestep
