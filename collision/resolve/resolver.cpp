#include "resolver.h"

#include "colliders.h"
#include "grid.h"
#include "pixel.h"
#include "probe.h"
#include "smooth.h"
#include "span.h"
#include "substep.h"

#include <tilestep/geometry/text.h>
#include <tilestep/world/spelling.h>

#include <utility>

namespace tilestep {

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
    using Kind = Setting::Kind;
    const ResolverOptions defaults;
    const Setting grounded =
        Setting{"grounded", Kind::Flag, defaults.grounded,
                "Keep to descending ground. Controllers with gravity turn this on while they stand."}
            .shownAs("Keeps to the ground");
    const Setting dropThrough =
        Setting{"drop_through", Kind::Flag, defaults.dropThrough, "Ignore one-way tiles."}.shownAs(
            "Drops through one-ways");
    const Setting stepUp = Setting{"step_up",
                                   Kind::Number,
                                   defaults.stepUp,
                                   "The tallest face that is climbed without a jump, in pixels.",
                                   0,
                                   limits::kPixelsPerSide}
                               .shownAs("Step height", "px");
    const Setting maxSlope =
        Setting{"max_slope",
                Kind::Number,
                defaults.maxSlope,
                "The steepest edge of a polygon or polyline that is a floor, as rise over run. 1 is 45 degrees.",
                1,
                20}
            .shownAs("Steepest floor", "×");
    const Setting holdFlush{.name = "hold_flush",
                            .kind = Kind::Flag,
                            .fallback = defaults.holdFlush,
                            .help = "Part of a pixel toward a wall counts as blocked. Controllers always turn this on.",
                            .forLoneMoves = true};
    const Setting tolerance =
        Setting{"tolerance", Kind::Number, defaults.tolerance, "Pixels from each corner that are not sampled."}.shownAs(
            "Corner tolerance", "px");
    const Setting approximation =
        Setting{"approximation", Kind::Number, defaults.approximation, "Pixels between samples.", 1}.shownAs(
            "Sample spacing", "px");
    const Setting outside{.name = "outside",
                          .kind = Kind::Choice,
                          .fallback = "solid",
                          .help = "What the outside of the map counts as.",
                          .choices = {"solid", "empty"}};
    const Setting staleRect =
        Setting{"stale_rect", Kind::Flag, defaults.staleRect, "Resolve Y from the X that the box had before the move."}
            .shownAs("Y from the old X");

    using Grain = Resolver::Grain;
    return {
        {"smooth",
         "Exact geometry with slopes, at any speed.",
         resolveSmooth,
         {stepUp, grounded, dropThrough, maxSlope}},
        {"pixel",
         "Entity masks against tile masks.",
         resolvePixel,
         {stepUp, grounded, dropThrough, holdFlush},
         Grain::Pixel},
        {"grid", "Whole cells at a time.", resolveGrid, {dropThrough}, Grain::Cell},
        {"substep",
         "As texastoast does it, faults included.",
         resolveSubstep,
         {},
         Grain::Continuous,
         false,
         kSubstepCap},
        {"probe",
         "As Akihabara does it, faults included.",
         resolveProbe,
         {tolerance, approximation, outside},
         Grain::Continuous,
         false,
         HUGE_VAL,
         true},
        {"span",
         "As zx-kit does it, faults included.",
         resolveSpan,
         {staleRect},
         Grain::Continuous,
         false,
         HUGE_VAL,
         true},
    };
}

} // namespace tilestep
