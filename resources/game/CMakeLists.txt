cmake_minimum_required(VERSION 3.22)
project(Game LANGUAGES CXX)

set(TILESTEP_REPOSITORY "" CACHE STRING "The git URL to fetch Tilestep from. If empty, an installed one is used.")

if(TILESTEP_REPOSITORY)
    include(FetchContent)
    FetchContent_Declare(Tilestep GIT_REPOSITORY ${TILESTEP_REPOSITORY} GIT_TAG main)
    FetchContent_MakeAvailable(Tilestep)
else()
    find_package(Tilestep 0.1 REQUIRED)
endif()

add_executable(game main.cpp)
target_link_libraries(game PRIVATE Tilestep::collision)
