#include "played_guess.h"

#include "guess/tile_art.h"
#include "hero.h"
#include "start_trial.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/field.h>

#include <cctype>

namespace tilestep {
namespace {

/// As it is typed in a shell.
std::string typedArgument(const std::string& argument)
{
    const auto isPlain = [](char letter) {
        return std::isalnum(static_cast<unsigned char>(letter)) != 0
               || std::string_view("-_:/=.").find(letter) != std::string_view::npos;
    };
    return std::ranges::all_of(argument, isPlain)
               ? argument
               : concat("'", toQt(argument).replace("'", "'\\''").toStdString(), "'");
}

class GuessSearch {
public:
    explicit GuessSearch(const ImportedMap& imported) : m_imported(imported), m_art(imported) {}

    [[nodiscard]] TileArt& art() { return m_art; }

    [[nodiscard]] static std::optional<ImportDoubt> doubtOf(const PlayedGuess& played, bool falls)
    {
        const HeroStart& start = played.guess.start;
        const TileMap& map = played.laid.map;
        if (!start.box)
            return std::nullopt;
        return tryStart(map, start.object && start.object->isPlayer ? *start.box : bodyAt(*start.box, map.tileSize()),
                        falls);
    }

    [[nodiscard]] PlayedGuess play(const Guess& guess)
    {
        PlayedGuess played{guess, layCollision(m_imported, guess, m_art, {})};
        played.doubt = doubtOf(played, guess.view.isSideView);
        return played;
    }

    /// The first of the next guesses after one that failed to pass, among those that are bold or those that are not.
    [[nodiscard]] std::optional<PlayedGuess> next(const PlayedGuess& failed, bool bold)
    {
        const bool fell = failed.doubt->kind == "falls_out";
        constexpr int kMostTries = 3;
        int tries = 0;
        for (const Amendment& amendment : fell ? failed.guess.ifItFalls : failed.guess.ifInWall) {
            if (amendment.isBold != bold || ++tries > kMostTries)
                continue;
            Guess guess = failed.guess;
            guess.amended[amendment.key] = amendment.hint;
            if (PlayedGuess played = play(guess); !played.doubt)
                return played;
        }
        for (const HeroStart& start : bold ? std::vector<HeroStart>() : failed.guess.otherStarts) {
            Guess guess = failed.guess;
            guess.start = start;
            if (PlayedGuess played = play(guess); !played.doubt)
                return played;
        }
        if (!fell || failed.guess.view.isSure != bold)
            return std::nullopt;
        PlayedGuess played{failed.guess, failed.laid};
        played.guess.view = {.reason = "the hero would fall out of the map"};
        return played;
    }

private:
    const ImportedMap& m_imported;
    TileArt m_art;
};

/// The arguments that turn `now` into `better` when they are added to those that were given.
std::vector<std::string> flagsToward(const PlayedGuess& better, const PlayedGuess& now, bool fallsNow)
{
    std::map<std::string, Role> roles;
    for (const CollisionSource& source : now.laid.sources.all())
        roles[source.key] = source.role;
    const auto differs = [&](const CollisionSource& source) {
        return roles.contains(source.key) && roles.at(source.key) != source.role;
    };
    // A layer that is by_tile does as well as one that is none, as long as no tile collides.
    const bool tilesCollide = std::ranges::any_of(better.laid.sources.all(), [](const CollisionSource& source) {
        return source.role != Role::None && (source.key.starts_with("tiles:") || source.key.starts_with("shapes:"));
    });
    std::vector<std::string> flags;
    for (const CollisionSource& source : better.laid.sources.all()) {
        if (differs(source) && (tilesCollide || source.role != Role::None || roles.at(source.key) != Role::ByTile))
            flags.insert(flags.end(), {"--collision", concat(source.key, "=", nameOf(source.role))});
    }
    if (fallsNow && !better.guess.view.isSideView)
        flags.insert(flags.end(), {"--hero", "top_down"});
    return flags;
}

void addAdvice(ImportDoubt& doubt, std::vector<std::string> flags)
{
    doubt.flags = std::move(flags);
    doubt.message += doubt.flags.empty() ? " What collides may be wrong." : " The next best guess is:";
    for (const std::string& flag : doubt.flags)
        doubt.message += " " + typedArgument(flag);
}

} // namespace

PlayedGuess guessByPlaying(const ImportedMap& imported, const QString& path, const ReadOptions& options)
{
    const ImportChoices& choices = options.choices;
    GuessSearch search(imported);
    const Guess first = firstGuess(imported, search.art(), path, choices.hero == "platformer");
    const bool hasChoices = choices.onlyNamed || !choices.roles.empty();

    // The choices may leave out what is too much work to lay. With no start there is nothing to play.
    std::optional<PlayedGuess> best;
    if (first.start.box || !hasChoices) {
        auto played = guarded([&] { return search.play(first); });
        if (played || !hasChoices)
            best = orThrow(std::move(played));
    }
    if (auto better = best && best->doubt ? search.next(*best, false) : std::nullopt)
        best = std::move(better);

    Guess guess = best ? best->guess : first;
    // Without guesses, a layer that is named collides in every tile.
    if (choices.onlyNamed)
        guess.amended.clear();
    PlayedGuess chosen{guess, hasChoices ? layCollision(imported, guess, search.art(), options) : best->laid};
    const bool falls = choices.hero.empty() ? guess.view.isSideView : choices.hero == "platformer";
    if (choices.hero != "none" && !options.solidIds)
        chosen.doubt = GuessSearch::doubtOf(chosen, falls);
    if (!chosen.doubt)
        return chosen;
    if (best && best->doubt)
        best = search.next(*best, true);
    addAdvice(*chosen.doubt, best ? flagsToward(*best, chosen, falls) : std::vector<std::string>());
    return chosen;
}

} // namespace tilestep
