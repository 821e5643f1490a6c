/* As play.cpp, with the hash alone. Before each frame it plays a wrong one and takes it back. */

#include <tilestep/c/tilestep.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char** argv)
{
    static const char* const names[] = {"left", "right", "up", "down", "jump", "dash"};
    TilestepLevel* level = NULL;
    TilestepSimulation* game = NULL;
    TilestepState* saved = NULL;
    int failed = argc != 2 || tilestep_level_load(argv[1], &level) || tilestep_simulation_create(level, 60, NULL, &game)
                 || tilestep_state_create(&saved);
    char line[256];
    while (!failed && fgets(line, sizeof line, stdin)) {
        uint32_t keys = 0;
        uint64_t hash = 0;
        for (unsigned key = 0; key < 6; ++key)
            keys |= strstr(line, names[key]) ? 1U << key : 0;
        failed = tilestep_simulation_save(game, saved)
                 || tilestep_simulation_step(game, TILESTEP_LEFT | TILESTEP_JUMP, NULL)
                 || tilestep_simulation_restore(game, saved) || tilestep_simulation_step(game, keys, NULL)
                 || tilestep_simulation_hash(game, &hash);
        printf("{\"hash\": \"%016" PRIx64 "\"}\n", hash);
    }
    fputs(tilestep_error(), stderr);
    tilestep_state_free(saved);
    tilestep_simulation_free(game);
    tilestep_level_free(level);
    return failed;
}
