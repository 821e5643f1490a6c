cmake_minimum_required(VERSION 3.22)
project(Tilestep VERSION 0.1.0 LANGUAGES CXX
    DESCRIPTION "Level editor and collision debugger for 2D tile games")

option(TILESTEP_APP "Build the editor, which needs Qt 6" ${PROJECT_IS_TOP_LEVEL})
option(TILESTEP_TESTS "Build the tests, which need Qt 6" ${TILESTEP_APP})
option(TILESTEP_WERROR "Treat warnings as errors" OFF)
option(TILESTEP_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(GNUInstallDirs)
include(cmake/layers.cmake)

add_subdirectory(collision)

if(TILESTEP_APP)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Concurrent Svg Widgets)
    add_subdirectory(resources)
    add_subdirectory(app)
endif()

if(TILESTEP_APP AND TILESTEP_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
