// What the C interface promises about memory. It is a program of its own because it replaces operator new.

#include <tilestep/c/tilestep.h>

#include <cstdio>
#include <cstdlib>
#include <new>
#include <string_view>

namespace {

long allocations = 0;
long firstRefused = -1; ///< this allocation and all later ones fail

void expect(bool holds, const char* what)
{
    if (!holds) {
        std::printf("Not so: %s. The last error was: %s\n", what, tilestep_error());
        std::exit(1);
    }
}

template <typename Work>
long allocationsOf(Work work)
{
    const long before = allocations;
    expect(work() == TILESTEP_OK, "the call succeeds");
    return allocations - before;
}

/// Runs out of memory at each of a call's allocations in turn, until there is enough.
template <typename Work>
void starve(const char* what, Work work)
{
    for (long allowed = 0;; ++allowed) {
        firstRefused = allocations + allowed;
        const TilestepStatus status = work();
        firstRefused = -1;
        if (status == TILESTEP_OK)
            return expect(allowed > 0, what);
        expect(status == TILESTEP_NO_MEMORY, what);
    }
}

} // namespace

void* operator new(std::size_t size)
{
    void* memory = firstRefused >= 0 && allocations >= firstRefused ? nullptr : std::malloc(size + 1);
    ++allocations;
    return memory ? memory : throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* memory) noexcept
{
    std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept
{
    std::free(memory);
}

int main()
{
    constexpr std::string_view kLevel = R"({"solid_tiles": [1], "grid": [[0, 0, 1]], "entities": [
        {"name": "hero", "box": [0, 4, 12, 12], "controller": "platformer"},
        {"name": "key", "box": [12, 4, 8, 8], "on_touch": {"give": {"key": 1}, "remove": true}}]})";
    const TilestepFile file{"level.json", kLevel.data(), kLevel.size()};
    TilestepLevel* level = nullptr;
    TilestepResolver* resolver = nullptr;
    TilestepSimulation* game = nullptr;
    TilestepState* state = nullptr;
    const char* text = nullptr;
    starve("parsing reports a lack of memory", [&] { return tilestep_level_parse(&file, 1, &level); });
    starve("a resolver does", [&] { return tilestep_resolver_create(R"({"options": {"step_up": 4}})", &resolver); });
    starve("a simulation does", [&] { return tilestep_simulation_create(level, 60, nullptr, &game); });
    starve("a state does", [&] { return tilestep_state_create(&state); });
    starve("saving does", [&] { return tilestep_simulation_save(game, state); });
    starve("a step does, and a restore mends it", [&] {
        const TilestepStatus restored = tilestep_simulation_restore(game, state);
        return restored == TILESTEP_OK ? tilestep_simulation_step(game, TILESTEP_RIGHT, nullptr) : restored;
    });
    starve("a recording does", [&] { return tilestep_simulation_export(game, TILESTEP_RECORDING, &text); });

    const TilestepMove move{{18, 2, 12, 12}, {4, 4}, TILESTEP_GROUNDED};
    TilestepMoveEnd end{};
    expect(allocationsOf([&] { return tilestep_move(level, nullptr, &move, &end); }) == 0, "a move allocates nothing");
    expect(allocationsOf([&] { return tilestep_move(level, resolver, &move, &end); }) == 0, "nor one with options");
    expect(end.contacts == (TILESTEP_RIGHT | TILESTEP_DOWN), "that move ends in the corner");

    for (int round = 0; round < 100; ++round) {
        allocationsOf([&] { return tilestep_simulation_step(game, round % 2 * TILESTEP_RIGHT, nullptr); });
        const long saving = allocationsOf([&] { return tilestep_simulation_save(game, state); });
        const long restoring = allocationsOf([&] { return tilestep_simulation_restore(game, state); });
        expect(round < 3 || saving + restoring == 0, "a state that has been used is copied with no allocation");
    }
    tilestep_state_free(state);
    tilestep_simulation_free(game);
    tilestep_resolver_free(resolver);
    tilestep_level_free(level);
}
