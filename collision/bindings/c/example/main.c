/* Usage: game LEVEL RECORDING. Plays a frame for each line of keys on standard input, and says what the rules did. At
 * the end it writes the recording, which `tilestep LEVEL --recording RECORDING` opens. */

#include <tilestep/c/tilestep.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void check(TilestepStatus status)
{
    if (status != TILESTEP_OK) {
        fprintf(stderr, "%s\n", tilestep_error());
        exit(1);
    }
}

static uint32_t keysIn(const char* line)
{
    return (strstr(line, "left") ? TILESTEP_LEFT : 0) | (strstr(line, "right") ? TILESTEP_RIGHT : 0)
           | (strstr(line, "up") ? TILESTEP_UP : 0) | (strstr(line, "down") ? TILESTEP_DOWN : 0)
           | (strstr(line, "jump") ? TILESTEP_JUMP : 0) | (strstr(line, "dash") ? TILESTEP_DASH : 0);
}

int main(int argc, char** argv)
{
    if (argc != 3) {
        fprintf(stderr, "Usage: game LEVEL RECORDING\n");
        return 2;
    }
    TilestepLevel* level;
    TilestepSimulation* game;
    check(tilestep_level_load(argv[1], &level));
    check(tilestep_simulation_create(level, 60, NULL, &game));

    char line[256];
    while (fgets(line, sizeof line, stdin)) {
        const TilestepEvent* events;
        size_t count;
        check(tilestep_simulation_step(game, keysIn(line), NULL));
        check(tilestep_simulation_events(game, &events, &count));
        for (size_t index = 0; index < count; ++index) {
            if (strcmp(events[index].type, "rule") == 0)
                printf("%s touches %s\n", events[index].entity, events[index].other);
        }
    }

    check(tilestep_simulation_write(game, TILESTEP_RECORDING, argv[2]));
    tilestep_simulation_free(game);
    tilestep_level_free(level);
    return 0;
}
