#include "dictation.h"

namespace tilestep {
namespace {

/// Holds a dictation for the length of one call of Body, on the thread that makes it.
class DictationScope {
public:
    explicit DictationScope(const Dictation& dictation) : m_outer(std::exchange(current(), &dictation)) {}
    ~DictationScope() { current() = m_outer; }
    DictationScope(const DictationScope&) = delete;
    DictationScope& operator=(const DictationScope&) = delete;

    static const Dictation*& current()
    {
        thread_local const Dictation* dictation = nullptr;
        return dictation;
    }

private:
    const Dictation* m_outer;
};

} // namespace

Resolver obedient(Resolver resolver)
{
    resolver.resolve = [own = resolver.resolve](const TileMap& map, const Move& move, Tracer tracer) {
        const Dictation* dictation = DictationScope::current();
        return dictation ? (*dictation)(move, tracer) : own(map, move, tracer);
    };
    return resolver;
}

void moveAsDictated(Body& body, Vec2 delta, Stance stance, const Dictation& dictation)
{
    const DictationScope scope(dictation);
    body.move(delta, stance);
}

std::vector<Box> obstaclesAround(const Body& body, double distance)
{
    std::vector<Box> obstacles;
    const Dictation standStill = [&](const Move& move, Tracer) {
        obstacles.assign(move.obstacles.begin(), move.obstacles.end());
        return Resolution{move.box};
    };
    const DictationScope scope(standStill);
    std::ignore = body.tryMove(body.box().grown(distance), {});
    return obstacles;
}

} // namespace tilestep
