cmake_minimum_required(VERSION 3.22)
project(Programs LANGUAGES CXX)

find_package(Tilestep 0.1 REQUIRED)
link_libraries(Tilestep::collision)

add_library(api OBJECT api.cpp)
foreach(program example game own_rules)
    add_executable(${program} ${program}.cpp)
endforeach()
