cmake_minimum_required(VERSION 3.22)
project(Tilestep VERSION 0.1.0 LANGUAGES CXX
    DESCRIPTION "Level editor and collision debugger for 2D tile games")

# Inside a game's build, the defaults give the library and nothing else.
option(TILESTEP_APP "Build the editor, which needs Qt 6" ${PROJECT_IS_TOP_LEVEL})
option(TILESTEP_TESTS "Build the tests, which need the editor" ${TILESTEP_APP})
option(TILESTEP_INSTALL "Add the rules for installing and packaging" ${PROJECT_IS_TOP_LEVEL})
option(TILESTEP_BINDINGS "Build the packages for Python and Lua" ${PROJECT_IS_TOP_LEVEL})
option(TILESTEP_NPM "With Emscripten, build the npm package's WebAssembly in place of the whole library" OFF)
option(TILESTEP_UNITY "Compile each layer as one unit, which is several times faster" ON)
option(TILESTEP_MERGE_LAYERS "Compile several layers as one unit: faster still, but it cannot be installed" OFF)
option(TILESTEP_WERROR "Treat warnings as errors" OFF)
option(TILESTEP_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
option(TILESTEP_SANITIZE_THREADS "Build with the thread sanitizer" OFF)
option(TILESTEP_FUZZ "Build a libFuzzer program for each reader, which needs Clang" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_UNITY_BUILD ${TILESTEP_UNITY})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF) # moc need not wait for the layers below to be compiled
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(TILESTEP_FUZZ)
    if(NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang" OR NOT TILESTEP_APP)
        message(FATAL_ERROR "TILESTEP_FUZZ needs Clang and TILESTEP_APP")
    endif()
    set(TILESTEP_SANITIZE ON)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()

include(cmake/layers.cmake)

add_subdirectory(collision)

if(TILESTEP_APP)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Concurrent Svg Widgets)
    add_subdirectory(resources)
    add_subdirectory(app)
endif()

if(TILESTEP_INSTALL)
    include(cmake/install.cmake)
endif()

if(TILESTEP_INSTALL AND TILESTEP_APP AND PROJECT_IS_TOP_LEVEL)
    include(cmake/package.cmake)
endif()

if(TILESTEP_APP AND TILESTEP_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

if(TILESTEP_FUZZ)
    add_subdirectory(tests/fuzz)
endif()
