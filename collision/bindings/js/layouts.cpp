// The offsets at which the JavaScript reads and writes the structs of the C interface.

#include <tilestep/c/tilestep.h>

static_assert(sizeof(TilestepFile) == 12 && sizeof(TilestepEvent) == 24 && offsetof(TilestepEvent, json) == 20);
static_assert(offsetof(TilestepLevelInfo, room) == 16 && offsetof(TilestepFrame, room) == 16);
static_assert(offsetof(TilestepMove, flags) == 48 && offsetof(TilestepMove, obstacles) == 56);
static_assert(offsetof(TilestepMoveEnd, ground) == 24 && offsetof(TilestepMoveEnd, contacts) == 40);
static_assert(offsetof(TilestepEntity, contacts) == 64 && offsetof(TilestepEntity, name) == 72);
static_assert(sizeof(TilestepFilter) == 12 && sizeof(TilestepTarget) == 36 && offsetof(TilestepTarget, name) == 32);
static_assert(offsetof(TilestepHit, inside) == 40 && offsetof(TilestepHit, target) == 48);
