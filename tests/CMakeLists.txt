find_package(Qt6 6.4 REQUIRED COMPONENTS Test)
set(CMAKE_AUTOMOC ON)

# Optimising the tests takes far longer than it saves. The code that they test is optimised as usual.
function(tilestep_configure_test target)
    tilestep_configure(${target})
    target_compile_options(${target} PRIVATE $<IF:$<CXX_COMPILER_ID:MSVC>,/Od,-O0>)
endfunction()

add_library(tilestep_test_support STATIC support/main.cpp support/sketch.cpp)
target_include_directories(tilestep_test_support PUBLIC .)
target_link_libraries(tilestep_test_support PUBLIC tilestep_analysis Qt6::Test Qt6::Widgets)
target_compile_definitions(tilestep_test_support PUBLIC TILESTEP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
tilestep_configure_test(tilestep_test_support)

if(TILESTEP_SANITIZE_THREADS)
    target_sources(tilestep_test_support INTERFACE support/qt_handovers.cpp)
endif()

# Builds the sources in some folders as one program, and makes each tst_<name>.cpp in them a CTest test.
function(tilestep_add_tests program)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;LIBRARIES")
    list(TRANSFORM arg_FOLDERS APPEND /*.cpp)
    file(GLOB sources CONFIGURE_DEPENDS ${arg_FOLDERS})
    add_executable(${program} ${sources})
    target_link_libraries(${program} PRIVATE tilestep_test_support ${arg_LIBRARIES})
    tilestep_configure_test(${program})

    foreach(source IN LISTS sources)
        if(source MATCHES "/tst_([a-z_]+)\\.cpp$")
            add_test(NAME ${CMAKE_MATCH_1} COMMAND ${program} ${CMAKE_MATCH_1})
            set_tests_properties(${CMAKE_MATCH_1} PROPERTIES TIMEOUT 300)
        endif()
    endforeach()
endfunction()

tilestep_add_tests(tst_collision FOLDERS geometry world trace resolve sim analysis io)
tilestep_add_tests(tst_app FOLDERS formats document playback render cli LIBRARIES tilestep_render tilestep_engine tilestep_resources)
target_compile_definitions(tst_app PRIVATE TILESTEP_PROGRAM="$<TARGET_FILE:tilestep>")
add_dependencies(tst_app tilestep)
tilestep_add_tests(tst_window FOLDERS tools canvas panels shell LIBRARIES tilestep_shell tilestep_resources)

set_tests_properties(searches document playback engine_takes map_pictures long_work survey_panels keeping_work
    PROPERTIES LABELS threads)

# These test the build system and the manual, about which the sanitizers have nothing to add.
if(TILESTEP_INSTALL AND UNIX AND NOT TILESTEP_SANITIZE AND NOT TILESTEP_SANITIZE_THREADS)
    add_subdirectory(install)
endif()

add_subdirectory(bench)
