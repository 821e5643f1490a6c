find_package(Python3 3.9 COMPONENTS Interpreter)
if(NOT Python3_FOUND)
    message(WARNING "Without Python 3, installing, linking and the manual are not tested.")
    return()
endif()

set(environment TILESTEP_BUILD=${PROJECT_BINARY_DIR} TILESTEP_CMAKE=${CMAKE_COMMAND}
    CXX=${CMAKE_CXX_COMPILER} CMAKE_GENERATOR=${CMAKE_GENERATOR} CMAKE_BUILD_PARALLEL_LEVEL=2)
foreach(name installing linking manual released packaging wayland)
    add_test(NAME ${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/tst_${name}.py)
    # The cost starts these long tests first, so that no core waits for them at the end.
    set_tests_properties(${name} PROPERTIES TIMEOUT 300 COST 30 ENVIRONMENT "${environment}")
endforeach()
set_tests_properties(packaging wayland PROPERTIES SKIP_REGULAR_EXPRESSION "OK \\(skipped=")

# These run outside engines, and skip by name those that are missing.
foreach(name engine_maps game_adapters)
    add_test(NAME ${name} COMMAND Python3::Interpreter -B ${PROJECT_SOURCE_DIR}/tests/engines/tst_${name}.py)
    set_tests_properties(${name} PROPERTIES TIMEOUT 300 LABELS engines
        ENVIRONMENT TILESTEP_PROGRAM=$<TARGET_FILE:tilestep>)
endforeach()
