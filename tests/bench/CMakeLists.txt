set(CMAKE_AUTOMOC OFF)

# Builds the benchmarks in a folder as the program bench_<folder>.
function(tilestep_add_benchmarks folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_executable(bench_${folder} EXCLUDE_FROM_ALL main.cpp ${sources})
    target_include_directories(bench_${folder} PRIVATE .)
    target_link_libraries(bench_${folder} PRIVATE ${ARGN})
    tilestep_configure(bench_${folder})
endfunction()

tilestep_add_benchmarks(library Tilestep::collision)
tilestep_add_benchmarks(window tilestep_shell tilestep_resources)
