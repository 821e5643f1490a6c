# The npm package, apart from its script and its types. It has a loader of its own, so Emscripten writes no JavaScript.
set(package ${PROJECT_BINARY_DIR}/bindings/js)
tilestep_copy_sources(${package} for_bundlers.js ${PROJECT_SOURCE_DIR}/LICENSE)
configure_file(package.json.in ${package}/package.json @ONLY)

# JavaScript reads and writes the files itself, takes the art from them, and gets failures as exceptions.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ../c/tilestep.h)
file(READ ../c/tilestep.h header)
string(REGEX MATCHALL "\n[A-Za-z][A-Za-z* ]* tilestep_[a-z_]+" functions "${header}")
list(TRANSFORM functions REPLACE "^[^_]* " "_")
list(REMOVE_ITEM functions _tilestep_level_load _tilestep_simulation_write _tilestep_level_json _tilestep_error)
list(JOIN functions , functions)

# host.cpp and host_json.cpp stand in for what is needed of these.
set_source_files_properties(../../geometry/text.cpp ../../io/files.cpp ../../io/json_parser.cpp
    ../../io/json_text.cpp ../../io/parse_error.cpp ../../io/project_paths.cpp ../c/failures.cpp
    TARGET_DIRECTORY tilestep_io tilestep_c PROPERTIES HEADER_FILE_ONLY ON)

# Only the readers and the C interface throw, so only they need code for cleaning up.
foreach(layer geometry world trace resolve sim)
    target_compile_options(tilestep_${layer} PRIVATE -fno-exceptions)
endforeach()

add_executable(tilestep_js host.cpp host_json.cpp layouts.cpp)
tilestep_configure(tilestep_js)
target_link_libraries(tilestep_js PRIVATE tilestep_c)
set_target_properties(tilestep_js PROPERTIES OUTPUT_NAME linked SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY .)

# It is linked as if it had no exceptions, for the C++ library that throws none, and with -O1, to leave Binaryen to us.
# What host.h declares stays undefined.
set(llvm ${tilestep_llvm_options} -wasm-enable-eh -wasm-use-legacy-eh -exception-model=wasm)
list(TRANSFORM llvm PREPEND -Wl,-mllvm=)
target_link_options(tilestep_js PRIVATE -flto -O1 -Wl,--lto-O2 ${llvm} -msimd128 -fno-exceptions --profiling-funcs
    --no-entry -sSTANDALONE_WASM -sFILESYSTEM=0 -sMALLOC=emmalloc -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=4MB
    -sSTACK_SIZE=1MB -sGLOBAL_BASE=1024 -sERROR_ON_UNDEFINED_SYMBOLS=0 -sEXPORTED_FUNCTIONS=_malloc,_free,${functions})

# Small functions, with their likes beside them, compress much better than the large ones that inlining would make.
execute_process(COMMAND ${EMSCRIPTEN_ROOT_PATH}/em-config BINARYEN_ROOT OUTPUT_VARIABLE binaryen
    OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
add_custom_command(TARGET tilestep_js POST_BUILD VERBATIM
    COMMAND ${binaryen}/bin/wasm-opt $<TARGET_FILE:tilestep_js> -o ${package}/tilestep.wasm
        --low-memory-unused --zero-filled-memory --one-caller-inline-max-function-size=12
        --always-inline-max-function-size=4 -Oz -Oz --reorder-functions-by-name
        --strip-debug --strip-producers --strip-target-features)
add_dependencies(tilestep_bindings tilestep_js)
