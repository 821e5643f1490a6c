set(CMAKE_AUTOMOC OFF)

# Builds the benchmarks in a folder as the program bench_<folder>.
function(tilestep_add_benchmarks folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_executable(bench_${folder} EXCLUDE_FROM_ALL main.cpp ${sources})
    target_include_directories(bench_${folder} PRIVATE .)
    target_link_libraries(bench_${folder} PRIVATE ${ARGN})
    tilestep_configure(bench_${folder})
endfunction()

# The peers are needed only here, so without them there is just no such target. CMAKE_PREFIX_PATH can name
# builds of them to take in place of the system's.
find_path(BOX2D_HEADERS box2d/b2_world.h)
find_path(CHIPMUNK_HEADERS chipmunk/chipmunk.h)
find_library(BOX2D_LIBRARY box2d)
find_library(CHIPMUNK_LIBRARY chipmunk)
set(TILESTEP_PYGAME_PYTHON /usr/bin/python3 CACHE FILEPATH "A Python that has pygame, for the benchmarks")
set(TILESTEP_BOX2D3_DIR "" CACHE PATH "Where Box2D 3.1 is installed as a static library, for the benchmarks")
if(BOX2D_LIBRARY AND CHIPMUNK_LIBRARY)
    tilestep_add_benchmarks(library tilestep_analysis ${BOX2D_LIBRARY} ${CHIPMUNK_LIBRARY})
    target_include_directories(bench_library SYSTEM PRIVATE ${BOX2D_HEADERS} ${CHIPMUNK_HEADERS})
    target_compile_definitions(bench_library PRIVATE
        TILESTEP_PROGRAM="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/tilestep"
        TILESTEP_EXAMPLES="${PROJECT_SOURCE_DIR}/resources/examples"
        TILESTEP_GAMES="${PROJECT_SOURCE_DIR}/resources/games"
        TILESTEP_PYGAME_PYTHON="${TILESTEP_PYGAME_PYTHON}"
        TILESTEP_PYGAME_PEER="${CMAKE_CURRENT_SOURCE_DIR}/library/pygame_peer.py")

    # The two Box2Ds have a header and a library of the same name, so one file alone sees the newer.
    if(TILESTEP_BOX2D3_DIR)
        find_library(BOX2D3_LIBRARY box2d PATHS ${TILESTEP_BOX2D3_DIR} PATH_SUFFIXES lib lib64 NO_DEFAULT_PATH REQUIRED)
        target_link_libraries(bench_library PRIVATE ${BOX2D3_LIBRARY})
        set_source_files_properties(library/box2d3_peer.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
            COMPILE_DEFINITIONS TILESTEP_BOX2D3 INCLUDE_DIRECTORIES ${TILESTEP_BOX2D3_DIR}/include)
    endif()
endif()
tilestep_add_benchmarks(window tilestep_shell tilestep_resources)
