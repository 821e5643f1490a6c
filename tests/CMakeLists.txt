find_package(Qt6 6.4 REQUIRED COMPONENTS Test)
set(CMAKE_AUTOMOC ON)

# Optimising the tests takes far longer than it saves. The code that they test is optimised as usual.
function(tilestep_configure_test target)
    tilestep_configure(${target})
    target_compile_options(${target} PRIVATE $<IF:$<CXX_COMPILER_ID:MSVC>,/Od,-O0>)
endfunction()

add_library(tilestep_test_support STATIC support/sketch.cpp)
target_include_directories(tilestep_test_support PUBLIC .)
target_link_libraries(tilestep_test_support PUBLIC tilestep_analysis Qt6::Test)
target_compile_definitions(tilestep_test_support PUBLIC TILESTEP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
tilestep_configure_test(tilestep_test_support)

if(TILESTEP_SANITIZE_THREADS)
    target_sources(tilestep_test_support INTERFACE support/qt_handovers.cpp)
    file(STRINGS support/qt_handovers.cpp wrapped REGEX "^WRAP")
    list(TRANSFORM wrapped REPLACE "^WRAP.([A-Za-z0-9_]+),.*" "LINKER:--wrap=\\1")
    target_link_options(tilestep_test_support INTERFACE ${wrapped})
endif()

# Builds the sources in some folders as one program, and makes each tst_<name>.cpp in them a CTest test. They run
# in an APPLICATION, the least that they need, which is declared in HEADER.
function(tilestep_add_tests program)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "APPLICATION;HEADER" "FOLDERS;LIBRARIES")
    list(TRANSFORM arg_FOLDERS APPEND /*.cpp)
    file(GLOB sources CONFIGURE_DEPENDS ${arg_FOLDERS})
    add_executable(${program} support/main.cpp ${sources})
    target_compile_definitions(${program} PRIVATE TILESTEP_APPLICATION=${arg_APPLICATION} TILESTEP_APPLICATION_H="${arg_HEADER}")
    target_link_libraries(${program} PRIVATE tilestep_test_support ${arg_LIBRARIES})
    tilestep_configure_test(${program})

    foreach(source IN LISTS sources)
        if(source MATCHES "/tst_([a-z_]+)\\.cpp$")
            add_test(NAME ${CMAKE_MATCH_1} COMMAND ${program} ${CMAKE_MATCH_1})
            set_tests_properties(${CMAKE_MATCH_1} PROPERTIES TIMEOUT 300)
        endif()
    endforeach()
endfunction()

tilestep_add_tests(tst_collision APPLICATION QCoreApplication HEADER QCoreApplication
    FOLDERS geometry world trace resolve sim analysis io bindings LIBRARIES Tilestep::c)
tilestep_add_tests(tst_app APPLICATION QGuiApplication HEADER QGuiApplication
    FOLDERS formats document playback session render cli LIBRARIES tilestep_render tilestep_engine tilestep_resources)
target_sources(tst_app PRIVATE fuzz/readers.cpp fuzz/godot.cpp fuzz/projects.cpp)
target_compile_definitions(tst_app PRIVATE TILESTEP_PROGRAM="$<TARGET_FILE:tilestep>")
add_dependencies(tst_app tilestep)
tilestep_add_tests(tst_window APPLICATION tilestep::Application HEADER shell/application.h
    FOLDERS tools canvas panels shell extending LIBRARIES tilestep_shell tilestep_resources)

# The whole program again, with a controller, a resolver, a tool and a format added.
add_executable(tilestep_extended extending/program/main.cpp)
target_link_libraries(tilestep_extended PRIVATE tilestep_cli tilestep_resources)
tilestep_configure_test(tilestep_extended)
target_compile_definitions(tst_window PRIVATE TILESTEP_PROGRAM="$<TARGET_FILE:tilestep_extended>")
add_dependencies(tst_window tilestep_extended)

set_tests_properties(searches document playback engine_takes play_my_game map_pictures take_store open_levels long_work analysis_panels
    room_pictures world_view keeping_projects playing_rooms
    PROPERTIES LABELS threads)

# These test the build system and the manual, about which the sanitizers have nothing to add.
if(TILESTEP_INSTALL AND UNIX AND NOT TILESTEP_SANITIZE AND NOT TILESTEP_SANITIZE_THREADS)
    add_subdirectory(install)
    if(TILESTEP_BINDINGS)
        add_subdirectory(bindings)
    endif()
endif()

add_subdirectory(bench)
