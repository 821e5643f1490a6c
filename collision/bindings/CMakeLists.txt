# The C interface, and over it the packages for other languages, which are put together in <build>/bindings.
tilestep_add_layer(c PREFIX tilestep/ GROUP library PUBLIC tilestep_io)
get_target_property(c_layer tilestep_c ALIASED_TARGET)
if(NOT c_layer)
    set(c_layer tilestep_c)
endif()
target_compile_definitions(${c_layer} PRIVATE TILESTEP_C_VERSION="${PROJECT_VERSION}")
if(NOT PROJECT_IS_TOP_LEVEL AND NOT TILESTEP_INSTALL)
    set_target_properties(${c_layer} PROPERTIES EXCLUDE_FROM_ALL ON) # a game in C++ need not compile it
endif()

# What a game in C links. A C compiler does not add the C++ library by itself.
set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER cxx_runtime INCLUDE REGEX "^((std)?c\\+\\+|m)$")
list(TRANSFORM cxx_runtime REPLACE ".+" "$<$<LINK_LANGUAGE:C>:\\0>")
target_link_libraries(${c_layer} INTERFACE ${cxx_runtime})
add_library(tilestep_c_api INTERFACE)
add_library(Tilestep::c ALIAS tilestep_c_api)
target_link_libraries(tilestep_c_api INTERFACE $<LINK_ONLY:tilestep_c>)
target_include_directories(tilestep_c_api INTERFACE $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include/api>)
tilestep_forward_header(${CMAKE_CURRENT_SOURCE_DIR}/c/tilestep.h ${PROJECT_BINARY_DIR}/include/api/tilestep/c/tilestep.h)

if(NOT TILESTEP_BINDINGS)
    return()
endif()

# The sanitizers' builds only check these sources: no interpreter could load what they would make.
if(TILESTEP_SANITIZE OR TILESTEP_SANITIZE_THREADS)
    add_custom_target(tilestep_bindings)
else()
    add_custom_target(tilestep_bindings ALL)
endif()

# Makes a library for an interpreter to load, in `folder`, from the objects of the C interface. It exports only that.
function(tilestep_add_module target folder)
    add_library(${target} MODULE EXCLUDE_FROM_ALL ${ARGN} $<TARGET_OBJECTS:${c_layer}>)
    tilestep_configure(${target})
    target_link_libraries(${target} PRIVATE tilestep_io Tilestep::c)
    set_target_properties(${target} PROPERTIES LIBRARY_OUTPUT_DIRECTORY $<1:${folder}> WINDOWS_EXPORT_ALL_SYMBOLS ON)
    if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
        target_link_options(${target} PRIVATE LINKER:--gc-sections LINKER:-Bsymbolic
            LINKER:--version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map)
    endif()
    add_dependencies(tilestep_bindings ${target})
endfunction()

# Copies the files that match some patterns into `folder`, again whenever one changes.
function(tilestep_copy_sources folder)
    file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
    foreach(source IN LISTS sources)
        cmake_path(GET source FILENAME name)
        configure_file(${source} ${folder}/${name} COPYONLY)
    endforeach()
endfunction()

if(TILESTEP_NPM)
    add_subdirectory(js)
elseif(NOT EMSCRIPTEN)
    add_subdirectory(lua)
    add_subdirectory(python)
endif()
