cmake_minimum_required(VERSION 3.22)

# With -DTILESTEP_REPOSITORY=URL the library is fetched and compiled, which takes C++. Otherwise it is an installed one.
if(TILESTEP_REPOSITORY)
    project(Game LANGUAGES C CXX)
    include(FetchContent)
    FetchContent_Declare(Tilestep GIT_REPOSITORY ${TILESTEP_REPOSITORY} GIT_TAG main)
    FetchContent_MakeAvailable(Tilestep)
else()
    project(Game LANGUAGES C)
    find_package(Tilestep 0.1 REQUIRED)
endif()

add_executable(game main.c)
target_link_libraries(game PRIVATE Tilestep::c)
