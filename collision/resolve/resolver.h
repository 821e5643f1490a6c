#pragma once

#include <tilestep/resolve/move.h>
#include <tilestep/world/setting.h>

namespace tilestep {

/// A collision model, under the name by which levels and requests choose it.
struct Resolver {
    /// The positions that a model can tell apart.
    enum class Grain : std::uint8_t { Continuous, Pixel, Cell };

    using Function = std::function<Resolution(const TileMap&, const Move&, Tracer)>;

    std::string name;
    std::string summary;

    /// Must depend on its arguments alone, and give the same result traced and untraced.
    Function resolve;

    std::vector<Setting> options;
    Grain grain = Grain::Continuous;
    bool knowsShapes = true;
    double substepCap = HUGE_VAL; ///< the most tiles that it can take in substeps of a tile
    bool tunnels = false;         ///< it passes through walls at more than a tile a frame

    /// For a resolver that has options of its own, in place of `resolve`: makes the function from their values.
    std::function<Function(const Settings&)> create = nullptr;

    /// Gaps and depths of up to this many pixels are not its faults.
    double tolerance = 1e-6;

    /// This resolver, with `resolve` made by `create` from options that readOptions() has accepted.
    [[nodiscard]] Resolver withOptions(const Object& given) const;

    /// Checks options as a file or request gives them. The error's place is the option's name.
    [[nodiscard]] Result<ResolverOptions> readOptions(const Object& given) const;

    /// The area that this model takes a box to fill.
    [[nodiscard]] Box footprint(const TileMap& map, const Box& box, const Mask* mask = nullptr) const;
};

/// smooth, pixel, grid, substep, probe and span.
[[nodiscard]] std::vector<Resolver> builtInResolvers();

} // namespace tilestep
