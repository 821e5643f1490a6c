# This folder is also a project of its own, to be built for another processor.
if(NOT PROJECT_NAME)
    cmake_minimum_required(VERSION 3.22)
    project(Players LANGUAGES CXX)
    add_subdirectory(../../.. tilestep EXCLUDE_FROM_ALL)
endif()
enable_language(C)
set(CMAKE_AUTOMOC OFF)

add_executable(play_cpp play.cpp)
target_link_libraries(play_cpp PRIVATE tilestep_io)
tilestep_configure(play_cpp)
target_compile_options(play_cpp PRIVATE -O0)

add_executable(play_c play.c)
target_link_libraries(play_c PRIVATE Tilestep::c)
set_target_properties(play_c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_options(play_c PRIVATE -Wall -Wextra -Wpedantic $<$<BOOL:${TILESTEP_WERROR}>:-Werror>)
