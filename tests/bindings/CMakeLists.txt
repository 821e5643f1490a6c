find_package(Python3 3.10 COMPONENTS Interpreter)
if(NOT Python3_FOUND)
    message(WARNING "Without Python 3.10, the packages for other languages are not tested.")
    return()
endif()

add_subdirectory(players)

# What needs another toolchain is skipped by name, unless `./dev bindings` has built it and says where.
foreach(name language_packages same_bits compact_build example_games)
    add_test(NAME ${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/tst_${name}.py --verbose)
    set_tests_properties(${name} PROPERTIES TIMEOUT 900 LABELS bindings
        ENVIRONMENT "TILESTEP_BUILD=${PROJECT_BINARY_DIR};TILESTEP_PROGRAM=$<TARGET_FILE:tilestep>")
endforeach()

add_executable(c_memory memory/main.cpp)
target_link_libraries(c_memory PRIVATE Tilestep::c)
set_target_properties(c_memory PROPERTIES AUTOMOC OFF)
tilestep_configure_test(c_memory)
add_test(NAME c_memory COMMAND c_memory)
