set(CMAKE_AUTOMOC OFF)

# Builds the benchmarks in a folder as the program bench_<folder>.
function(tilestep_add_benchmarks folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_executable(bench_${folder} EXCLUDE_FROM_ALL main.cpp ${sources})
    target_include_directories(bench_${folder} PRIVATE .)
    target_link_libraries(bench_${folder} PRIVATE ${ARGN})
    tilestep_configure(bench_${folder})
endfunction()

# The peers are needed only here, so without them there is just no such target.
find_library(BOX2D_LIBRARY box2d)
find_library(CHIPMUNK_LIBRARY chipmunk)
set(TILESTEP_PYGAME_PYTHON /usr/bin/python3 CACHE FILEPATH "A Python that has pygame, for the benchmarks")
if(BOX2D_LIBRARY AND CHIPMUNK_LIBRARY)
    tilestep_add_benchmarks(library tilestep_analysis ${BOX2D_LIBRARY} ${CHIPMUNK_LIBRARY})
    target_compile_definitions(bench_library PRIVATE
        TILESTEP_PROGRAM="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/tilestep"
        TILESTEP_EXAMPLES="${PROJECT_SOURCE_DIR}/resources/examples"
        TILESTEP_GAMES="${PROJECT_SOURCE_DIR}/resources/games"
        TILESTEP_PYGAME_PYTHON="${TILESTEP_PYGAME_PYTHON}"
        TILESTEP_PYGAME_PEER="${CMAKE_CURRENT_SOURCE_DIR}/library/pygame_peer.py")
endif()
tilestep_add_benchmarks(window tilestep_shell tilestep_resources)
