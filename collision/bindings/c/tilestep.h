/* Tilestep's collision library, for C99 and for any language that can call C.
 *
 * Units are pixels and seconds, and y grows downward. Text is UTF-8.
 *
 * Errors    Every function that can fail returns a status, and tilestep_error() then has a sentence about it. All
 *           arguments are checked, and no exception leaves the library. A function that fails leaves its results as
 *           they were, except that a handle which it would have made is set to NULL.
 * Pointers  None may be NULL unless its function says so. The library keeps none that it is given.
 * Handles   Each is freed once, by its own function, which ignores NULL. They may be freed in any order.
 * Text      A `const char** text` result lasts until the same thread next calls a function that has one.
 * Threads   A function that takes a handle as const may share it with other such calls. Others need it to themselves.
 * Releases  Later ones add functions, statuses, flags and JSON keys. The structs and all else here stay as they are.
 */
#ifndef TILESTEP_C_TILESTEP_H
#define TILESTEP_C_TILESTEP_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C */

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t TilestepStatus;
enum {
    TILESTEP_OK = 0,
    TILESTEP_NULL_ARGUMENT = 1,
    TILESTEP_BAD_ARGUMENT = 2, /* such as a NaN, a box with no area, or an option that does not exist */
    TILESTEP_NOT_FOUND = 3,    /* no entity or room has the name, or an index is past the end */
    TILESTEP_MISSING_FILE = 4,
    TILESTEP_FILE_ERROR = 5, /* a file cannot be read or written for another reason */
    TILESTEP_BAD_LEVEL = 6,  /* the text is no valid level or project */
    TILESTEP_NO_MEMORY = 7,
    TILESTEP_INTERNAL_ERROR = 8
};

/* Why this thread's last failing call failed. It lasts until the next one does. */
const char* tilestep_error(void);

/* The library's version, such as "0.1.0". */
const char* tilestep_version(void);

typedef struct TilestepVec {
    double x, y;
} TilestepVec;

/* It covers [x, x + w) by [y, y + h). Its size is above zero. All numbers, here and elsewhere, are within 1e9. */
typedef struct TilestepBox {
    double x, y, w, h;
} TilestepBox;

/* Bits for the sides of a box, and for the keys that a player holds. The last two are keys only. */
enum {
    TILESTEP_LEFT = 1,
    TILESTEP_RIGHT = 2,
    TILESTEP_UP = 4,
    TILESTEP_DOWN = 8,
    TILESTEP_JUMP = 16,
    TILESTEP_DASH = 32
};

/* ---- Levels ---- */

/* A level, or one room of a project. It never changes. */
typedef struct TilestepLevel TilestepLevel;

typedef struct TilestepFile {
    const char* name;
    const char* text; /* it need not end in a zero */
    size_t size;
} TilestepFile;

typedef struct TilestepLevelInfo {
    int32_t cols, rows;
    int32_t tile_width, tile_height;
    const char* room; /* empty for a level that is in no project; it lasts as long as the handle */
} TilestepLevelInfo;

typedef struct TilestepTile {
    int32_t col, row;
    int32_t id;    /* -1 outside the map */
    int32_t solid; /* whether the id is, whatever its shape */
} TilestepTile;

/* Reads a level in Tilestep's JSON. A name that ends in ".tilestep" is a project's, and gives its start room. */
TilestepStatus tilestep_level_load(const char* path, TilestepLevel** level);

/* The same with no file system. The first file is the level or the project, and the others are a project's rooms,
 * under the names that tilestep_level_files() gives. */
TilestepStatus tilestep_level_parse(const TilestepFile* files, size_t count, TilestepLevel** level);

/* A JSON list of the other files that `file` needs, relative to its folder. It is empty for a level. */
TilestepStatus tilestep_level_files(const TilestepFile* file, const char** text);

/* Another room of the same project, as a new handle. */
TilestepStatus tilestep_level_room(const TilestepLevel* level, const char* name, TilestepLevel** room);

void tilestep_level_free(TilestepLevel* level);

TilestepStatus tilestep_level_info(const TilestepLevel* level, TilestepLevelInfo* info);

/* The cell under a pixel. */
TilestepStatus tilestep_level_tile(const TilestepLevel* level, const TilestepVec* point, TilestepTile* tile);

/* The level as its file would have it, art included, with all that its project shares. */
TilestepStatus tilestep_level_json(const TilestepLevel* level, const char** text);

/* About what was loaded: {"rooms": [{"name", "file", "at"}], "warnings": [sentences]}. */
TilestepStatus tilestep_level_summary(const TilestepLevel* level, const char** text);

/* ---- Moving a box ---- */

/* A resolver with its options, checked once for any number of moves in any level. It never changes. */
typedef struct TilestepResolver TilestepResolver;

/* Options that a game changes from move to move. Each turns on the resolver's option of that name, if it has one. */
enum { TILESTEP_GROUNDED = 1, TILESTEP_DROP_THROUGH = 2 };

typedef struct TilestepMove {
    TilestepBox box;
    TilestepVec delta;
    uint32_t flags;
    uint32_t obstacle_count;
    const TilestepBox* obstacles; /* solid boxes besides the map; may be NULL if there are none */
} TilestepMove;

typedef struct TilestepMoveEnd {
    double x, y;
    double grip;          /* these three are the pixel resolver's */
    int64_t ground, wall; /* pixels */
    uint32_t contacts;    /* the sides */
    uint32_t reserved;
} TilestepMoveEnd;

/* `settings` is a JSON object with any of "resolver", "options", "mask" and "group", as in the query protocol:
 * {"resolver": "smooth", "options": {"step_up": 4}}. */
TilestepStatus tilestep_resolver_create(const char* settings, TilestepResolver** resolver);

void tilestep_resolver_free(TilestepResolver* resolver);

/* Moves a box through the level's map and, in a project, the rooms around it. The level's entities take no part.
 * `resolver` may be NULL for "smooth" with its defaults. A short move among full tiles allocates nothing. */
TilestepStatus tilestep_move(const TilestepLevel* level, const TilestepResolver* resolver, const TilestepMove* move,
                             TilestepMoveEnd* end);

/* ---- The simulation ---- */

/* A level or a project being played. Text in the structs that it fills lasts until it next steps, is restored or is
 * freed. */
typedef struct TilestepSimulation TilestepSimulation;

typedef struct TilestepFrame {
    int32_t number; /* 0 before the first step */
    int32_t entity_count;
    int32_t item_count;
    int32_t player;   /* the index of the entity that input drives, or -1 */
    const char* room; /* the one that the player is in; empty for a level that is in no project */
} TilestepFrame;

enum { TILESTEP_ALIVE = 1, TILESTEP_PRESENT = 2, TILESTEP_FACES_LEFT = 4, TILESTEP_SOLID = 8 };

typedef struct TilestepEntity {
    TilestepBox box;
    TilestepVec velocity;
    TilestepVec draw_offset; /* from the box to where it is drawn, while it glides between cells */
    uint32_t contacts;
    uint32_t flags; /* draw it if it is both alive and present */
    const char* name;
    const char* type; /* may be empty, as may the group */
    const char* group;
} TilestepEntity;

typedef struct TilestepItem {
    const char* name;
    int32_t count;
} TilestepItem;

/* An event as `tilestep run` prints it. What its type does not have is empty. */
typedef struct TilestepEvent {
    const char* type;
    const char* entity;
    const char* other;
    const char* side;
    const char* cause;
    const char* json; /* all of its keys */
} TilestepEvent;

/* Begins at frame 0; a project begins in its start room, whichever room `level` is. `fps` is from 1 to 10000. `start`
 * is NULL, or JSON like a replay's "start": {"hero": {"x": 40, "y": 8}}. */
TilestepStatus tilestep_simulation_create(const TilestepLevel* level, double fps, const char* start,
                                          TilestepSimulation** simulation);

void tilestep_simulation_free(TilestepSimulation* simulation);

/* Plays a frame with these keys held. `axis` is NULL, or analog input that replaces the four directions. If
 * memory runs out half-way, the simulation refuses all calls until a state is restored. */
TilestepStatus tilestep_simulation_step(TilestepSimulation* simulation, uint32_t keys, const TilestepVec* axis);

TilestepStatus tilestep_simulation_frame(const TilestepSimulation* simulation, TilestepFrame* frame);

/* The level, or the room that the player is in, as a new handle. */
TilestepStatus tilestep_simulation_level(const TilestepSimulation* simulation, TilestepLevel** level);

/* Entities are those of the player's room, with any solid ones just beyond its seams, which are named "room/name". An
 * index holds until the room changes. */
TilestepStatus tilestep_simulation_find(const TilestepSimulation* simulation, const char* name, int32_t* index);
TilestepStatus tilestep_simulation_entity(const TilestepSimulation* simulation, int32_t index, TilestepEntity* entity);

/* The entity as its level describes it, with its type's values filled in: its sprite and properties, for example. */
TilestepStatus tilestep_simulation_entity_json(const TilestepSimulation* simulation, int32_t index, const char** text);

/* The items are all that any rule names, in alphabetical order, so a count may be zero. */
TilestepStatus tilestep_simulation_item(const TilestepSimulation* simulation, int32_t index, TilestepItem* item);

/* What happened in the last step; nothing, after a restore. The list is made when it is first asked for. `events` may
 * be set to NULL if there are none. */
TilestepStatus tilestep_simulation_events(TilestepSimulation* simulation, const TilestepEvent** events, size_t* count);

/* Covers every bit of the frame, and is the same on every machine and in every language. */
TilestepStatus tilestep_simulation_hash(const TilestepSimulation* simulation, uint64_t* hash);

/* ---- Queries ---- */

/* They see a map as "smooth" and "pixel" do: one-way things stop only what comes through their top, and beyond the map
 * is solid, except at a pit. A level's queries meet its map and the rooms around it. A simulation's meet the map of the
 * player's room, and its entities as they are now. */

enum {
    TILESTEP_SKIP_MAP = 1,
    TILESTEP_SKIP_ENTITIES = 2,
    TILESTEP_SKIP_ONE_WAY = 4,
    TILESTEP_SOLID_ONLY = 8,     /* leaves out the entities that are not, and in an area all that a box may overlap */
    TILESTEP_MASKS_AS_BOXES = 16 /* as "smooth" has it; masks otherwise count pixel by pixel */
};

/* All zero leaves nothing out, and so does passing NULL for it. */
typedef struct TilestepFilter {
    uint32_t flags;
    const char* group; /* what blocks only other groups is left out; NULL for the asker's, or none */
    const char* asker; /* NULL, or an entity that is left out; a project's player also sees the rooms around */
} TilestepFilter;

enum {
    TILESTEP_TARGET_NONE = 0,
    TILESTEP_TARGET_TILE = 1,
    TILESTEP_TARGET_SHAPE = 2,
    TILESTEP_TARGET_EDGE = 3, /* of the map */
    TILESTEP_TARGET_ENTITY = 4
};

/* Something that a query found. */
typedef struct TilestepTarget {
    int32_t kind;
    int32_t has_cell; /* it is a tile, or a tile's shape, and the next three are that tile's */
    int32_t col, row, id;
    int32_t index; /* of an entity, or of a shape among its tile's or else the map's; otherwise -1 */
    uint32_t side; /* of an edge; otherwise 0 */
    uint32_t reserved;
    const char* name; /* of the entity, shape or tile; it may be empty, and lasts as the handle's other text does */
} TilestepTarget;

typedef struct TilestepHit {
    double time;        /* the share of the way that is free, from 0 to 1 */
    TilestepVec at;     /* the point that the ray gets to, or the top-left corner of the box there */
    TilestepVec normal; /* of length 1, out of the surface that was met */
    int32_t inside;     /* it starts in something, so the time and the normal are zero */
    uint32_t reserved;
    TilestepTarget target; /* TILESTEP_TARGET_NONE if the whole way is free */
} TilestepHit;

/* The first thing on the straight way between two points. */
TilestepStatus tilestep_level_raycast(const TilestepLevel* level, const TilestepVec* from, const TilestepVec* to,
                                      const TilestepFilter* filter, TilestepHit* hit);
TilestepStatus tilestep_simulation_raycast(const TilestepSimulation* simulation, const TilestepVec* from,
                                           const TilestepVec* to, const TilestepFilter* filter, TilestepHit* hit);

/* The first thing that a box would run into on a straight move. Touching is no hit. */
TilestepStatus tilestep_level_sweep(const TilestepLevel* level, const TilestepBox* box, const TilestepVec* delta,
                                    const TilestepFilter* filter, TilestepHit* hit);
TilestepStatus tilestep_simulation_sweep(const TilestepSimulation* simulation, const TilestepBox* box,
                                         const TilestepVec* delta, const TilestepFilter* filter, TilestepHit* hit);

/* All that overlaps an area: tiles row by row, then shapes, edges and entities. The list lasts until this thread next
 * calls either function, and `targets` may be set to NULL if it is empty. */
TilestepStatus tilestep_level_area(const TilestepLevel* level, const TilestepBox* area, const TilestepFilter* filter,
                                   const TilestepTarget** targets, size_t* count);
TilestepStatus tilestep_simulation_area(const TilestepSimulation* simulation, const TilestepBox* area,
                                        const TilestepFilter* filter, const TilestepTarget** targets, size_t* count);

/* ---- Going back ---- */

/* A saved frame, with the inputs that led to it. Its cost follows the entities, and not the length of the run. */
typedef struct TilestepState TilestepState;

/* An empty one, to be saved into any number of times. */
TilestepStatus tilestep_state_create(TilestepState** state);

void tilestep_state_free(TilestepState* state);

/* It reuses the state's memory, so saving into a ring of states allocates only while they grow. */
TilestepStatus tilestep_simulation_save(const TilestepSimulation* simulation, TilestepState* state);

/* The state may be of any simulation of the same loaded level and fps, and from before or after the present frame. */
TilestepStatus tilestep_simulation_restore(TilestepSimulation* simulation, const TilestepState* state);

/* ---- For the debugger ---- */

/* Each tells of the run from frame 0 to the present one, without what a restore has undone. */
enum {
    TILESTEP_RECORDING = 0, /* every frame's boxes and keys, for `tilestep LEVEL --recording FILE` */
    TILESTEP_REPLAY = 1     /* the inputs and where they end, for File > Open Replay and for tests */
};

TilestepStatus tilestep_simulation_export(const TilestepSimulation* simulation, int32_t format, const char** text);

/* The same into a file, which then holds either all of its old bytes or all of the new. */
TilestepStatus tilestep_simulation_write(const TilestepSimulation* simulation, int32_t format, const char* path);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-*, readability-identifier-naming) */

#endif
