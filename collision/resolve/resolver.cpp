#include "resolver.h"

#include "colliders.h"
#include "grid.h"
#include "pixel.h"
#include "probe.h"
#include "smooth.h"
#include "span.h"
#include "substep.h"

#include <tilestep/geometry/text.h>
#include <tilestep/world/setting_row.h>
#include <tilestep/world/spelling.h>

#include <utility>

namespace tilestep {
namespace {

constexpr ResolverOptions kUsual;
constexpr SettingRow kGrounded("grounded", Setting::Kind::Flag, kUsual.grounded ? 1 : 0, "Keeps to the ground", "",
                               "Keep to descending ground. Controllers with gravity turn this on while they stand.");
constexpr SettingRow kDropThrough("drop_through", Setting::Kind::Flag, kUsual.dropThrough ? 1 : 0,
                                  "Drops through one-ways", "", "Ignore one-way tiles.");
constexpr SettingRow kStepUp = SettingRow("step_up", Setting::Kind::Number, kUsual.stepUp, "Step height", "px",
                                          "The tallest face that is climbed without a jump, in pixels.")
                                   .within(0, limits::kPixelsPerSide);
constexpr std::array<std::string_view, 2> kOutsides{"solid", "empty"};

constexpr std::array kSmoothOptions{
    kStepUp, kGrounded, kDropThrough,
    SettingRow("max_slope", Setting::Kind::Number, kUsual.maxSlope, "Steepest floor", "×",
               "The steepest edge of a polygon or polyline that is a floor, as rise over run. 1 is 45 degrees.")
        .within(1, 20)};
constexpr std::array kPixelOptions{
    kStepUp, kGrounded, kDropThrough,
    SettingRow("hold_flush", Setting::Kind::Flag, kUsual.holdFlush ? 1 : 0, "", "",
               "Part of a pixel toward a wall counts as blocked. Controllers always turn this on.")
        .forLoneMoves()};
constexpr std::array kGridOptions{kDropThrough};
constexpr std::array kProbeOptions{
    SettingRow("tolerance", Setting::Kind::Number, kUsual.tolerance, "Corner tolerance", "px",
               "Pixels from each corner that are not sampled."),
    SettingRow("approximation", Setting::Kind::Number, kUsual.approximation, "Sample spacing", "px",
               "Pixels between samples.")
        .within(1),
    SettingRow("outside", Setting::Kind::Choice, 0, "", "", "What the outside of the map counts as.").among(kOutsides)};
constexpr std::array kSpanOptions{SettingRow("stale_rect", Setting::Kind::Flag, kUsual.staleRect ? 1 : 0,
                                             "Y from the old X", "",
                                             "Resolve Y from the X that the box had before the move.")};

struct ResolverRow {
    const char* name;
    const char* summary;
    Resolution (*resolve)(const TileMap&, const Move&, Tracer);
    std::span<const SettingRow> options;
    Resolver::Grain grain = Resolver::Grain::Continuous;
    bool knowsShapes = true;
    double substepCap = HUGE_VAL;
    bool tunnels = false;
};

constexpr std::array kBuiltIn{
    ResolverRow{"smooth", "Exact geometry with slopes, at any speed.", resolveSmooth, kSmoothOptions},
    ResolverRow{"pixel", "Entity masks against tile masks.", resolvePixel, kPixelOptions, Resolver::Grain::Pixel},
    ResolverRow{"grid", "Whole cells at a time.", resolveGrid, kGridOptions, Resolver::Grain::Cell},
    ResolverRow{.name = "substep",
                .summary = "As texastoast does it, faults included.",
                .resolve = resolveSubstep,
                .knowsShapes = false,
                .substepCap = kSubstepCap},
    ResolverRow{.name = "probe",
                .summary = "As Akihabara does it, faults included.",
                .resolve = resolveProbe,
                .options = kProbeOptions,
                .knowsShapes = false,
                .tunnels = true},
    ResolverRow{.name = "span",
                .summary = "As zx-kit does it, faults included.",
                .resolve = resolveSpan,
                .options = kSpanOptions,
                .knowsShapes = false,
                .tunnels = true}};

} // namespace

Resolver Resolver::withOptions(const Object& given) const
{
    Resolver result = *this;
    if (create)
        result.resolve = std::exchange(result.create, nullptr)(Settings(options, given));
    return result;
}

Result<ResolverOptions> Resolver::readOptions(const Object& given) const
{
    for (const auto& [key, value] : given) {
        if (std::ranges::find(options, key, &Setting::name) != options.end())
            continue;
        std::vector<std::string_view> known(options.size());
        std::ranges::transform(options, known.begin(), &Setting::name);
        return Error{.place = key,
                     .cause =
                         concat("unknown option \"", key, "\": the ", name, " resolver takes ",
                                known.empty() ? "none" : commaList(known), didYouMean(meantKey(given, key, known)))};
    }
    const Settings settings(options, given);
    if (auto checked = settings.check(); !checked)
        return checked.error();

    ResolverOptions result;
    // A game's resolver may declare one of these names with a fallback of its own, or as another kind of thing.
    const auto read = [&]<typename T>(std::string_view key, T& option) {
        const auto declared = std::ranges::find(options, key, &Setting::name);
        if (declared == options.end())
            return;
        const Value& value = settings.value(key);
        if constexpr (std::is_same_v<T, bool>)
            option = value.as<bool>() ? settings.flag(key) : option;
        else if (value.as<Number>() || (value.as<bool>() && declared->whenTrue))
            option = settings.number(key);
    };
    read("grounded", result.grounded);
    read("drop_through", result.dropThrough);
    read("step_up", result.stepUp);
    read("max_slope", result.maxSlope);
    read("hold_flush", result.holdFlush);
    read("tolerance", result.tolerance);
    read("approximation", result.approximation);
    read("stale_rect", result.staleRect);
    if (std::ranges::count(options, "outside", &Setting::name) > 0)
        result.outsideSolid = settings.value("outside") != Value("empty");
    return result;
}

Box Resolver::footprint(const TileMap& map, const Box& box, const Mask* mask) const
{
    if (grain == Grain::Pixel)
        return Silhouette(box, mask).bounds();
    if (grain == Grain::Continuous)
        return box;
    const CellRange cells = map.cellsUnder(box.grown(-slackFor(box)));
    return hull(map.boundsOf(cells.first), map.boundsOf(cells.last));
}

std::vector<Resolver> builtInResolvers()
{
    std::vector<Resolver> resolvers(kBuiltIn.size());
    std::ranges::transform(kBuiltIn, resolvers.begin(), [](const ResolverRow& row) {
        return Resolver{row.name,  row.summary,     row.resolve,    settingsOf(row.options),
                        row.grain, row.knowsShapes, row.substepCap, row.tunnels};
    });
    return resolvers;
}

} // namespace tilestep
