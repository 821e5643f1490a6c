#include "looks_json.h"

#include <tilestep/geometry/text.h>

namespace tilestep {
namespace {

constexpr double kMostParallax = 100;

Vec2 readParallax(const Field& field)
{
    const Vec2 factor = field.point();
    if (std::max(std::abs(factor.x), std::abs(factor.y)) > kMostParallax)
        field.expected("two numbers from -100 to 100");
    return factor;
}

decltype(Sprite::animations) readAnimations(const Field& field)
{
    decltype(Sprite::animations) animations;
    for (const auto& [name, value] : field.object()) {
        const Field frames = field.child(value, name);
        for (const Field& element : frames.elements()) {
            Members frame(element);
            animations[name].push_back({frame.require("rect").box(), frame.require("duration").integer(1)});
            frame.refuseRest();
        }
        if (!animations.contains(name))
            frames.expected("at least one frame");
    }
    return animations;
}

/// Moves a member of `unknown` into `target` if it can be read, and otherwise notes why not.
template <typename Target, typename Read>
void takeIfOurs(Object& unknown, const char* key, Target& target, Read read, std::vector<Error>& refusals)
{
    const Value* value = unknown.find(key);
    if (!value || value->isNull())
        return;
    const auto ours = guarded([&] { return Target(std::invoke(read, Field(*value, key))); });
    if (!ours)
        return refusals.push_back(ours.error());
    // What says nothing would not be written again.
    if (std::exchange(target, *ours) != target)
        unknown.erase(key);
}

std::vector<Error> takeLooksOf(ArtLayer& layer)
{
    std::vector<Error> refusals;
    takeIfOurs(layer.unknown, "group", layer.group, &Field::text, refusals);
    takeIfOurs(layer.unknown, "parallax", layer.parallax, readParallax, refusals);
    takeIfOurs(layer.unknown, "parallax_origin", layer.parallaxOrigin, &Field::point, refusals);
    return refusals;
}

std::vector<Error> takeLooksOf(Sprite& sprite)
{
    std::vector<Error> refusals;
    takeIfOurs(sprite.unknown, "animations", sprite.animations, readAnimations, refusals);
    return refusals;
}

} // namespace

void takeLooks(ArtLayer& layer)
{
    takeLooksOf(layer);
}

void takeLooks(Sprite& sprite)
{
    takeLooksOf(sprite);
}

void writeLooks(Object& object, const ArtLayer& layer)
{
    addUnless(object, "group", layer.group);
    addUnless(object, "parallax", layer.parallax, {1, 1});
    if (layer.parallaxOrigin)
        object.append("parallax_origin", *layer.parallaxOrigin);
}

void writeLooks(Object& object, const Sprite& sprite)
{
    Object animations;
    for (const auto& [name, frames] : sprite.animations)
        animations.append(name, valuesOf(frames, [](const SpriteFrame& frame) {
                              return Object{{"rect", toValue(frame.rect)}, {"duration", frame.milliseconds}};
                          }));
    addUnless(object, "animations", animations);
}

std::vector<std::string> warningsOfLooks(const Level& level)
{
    constexpr std::size_t kMostWarnings = 5;
    std::vector<std::string> warnings;
    const auto judge = [&](auto part, const char* kind, const std::string& name) {
        for (const Error& refusal : warnings.size() < kMostWarnings ? takeLooksOf(part) : std::vector<Error>())
            warnings.push_back(
                concat("In ", kind, " \"", name, "\", ", refusal.message(), ". It is kept, and does nothing."));
    };
    for (const ArtLayer& layer : *level.layers)
        judge(layer, "the layer", layer.name);
    for (const Entity& entity : *level.entities) {
        if (entity.sprite && !entity.sprite->unknown.empty())
            judge(*entity.sprite, "the sprite of", entity.name);
    }
    return warnings;
}

} // namespace tilestep
