# The npm package, apart from its types. It has a loader of its own, so Emscripten writes no JavaScript.
set(package ${PROJECT_BINARY_DIR}/bindings/js)
tilestep_copy_sources(${package} *.js ${PROJECT_SOURCE_DIR}/LICENSE)
configure_file(package.json.in ${package}/package.json @ONLY)

# JavaScript reads and writes the files itself, which leaves Emscripten's file system out.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ../c/tilestep.h)
file(READ ../c/tilestep.h header)
string(REGEX MATCHALL "\n[A-Za-z][A-Za-z* ]* tilestep_[a-z_]+" functions "${header}")
list(TRANSFORM functions REPLACE "^[^_]* " "_")
list(REMOVE_ITEM functions _tilestep_level_load _tilestep_simulation_write)
list(JOIN functions , functions)

# Nothing is thrown in these layers unless memory runs out, so their code for cleaning up would only add to the download.
foreach(layer geometry world trace resolve sim)
    target_compile_options(tilestep_${layer} PRIVATE -fignore-exceptions)
endforeach()

add_executable(tilestep_js layouts.cpp)
tilestep_configure(tilestep_js)
target_link_libraries(tilestep_js PRIVATE Tilestep::c)
target_link_options(tilestep_js PRIVATE --no-entry -sSTANDALONE_WASM -sFILESYSTEM=0 -sMALLOC=emmalloc
    -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=4MB -sSTACK_SIZE=1MB -sEXPORTED_FUNCTIONS=_malloc,_free,${functions})
set_target_properties(tilestep_js PROPERTIES OUTPUT_NAME tilestep SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${package})
add_dependencies(tilestep_bindings tilestep_js)
