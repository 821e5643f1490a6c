# nlohmann/json is used only in compiling. It may come from the game's own project, a folder, or the system.
set(TILESTEP_JSON_DIR "" CACHE PATH "A folder that holds nlohmann/json.hpp, if that library is not installed")
if(NOT TARGET nlohmann_json::nlohmann_json)
    if(TILESTEP_JSON_DIR)
        add_library(nlohmann_json::nlohmann_json INTERFACE IMPORTED)
        target_include_directories(nlohmann_json::nlohmann_json INTERFACE ${TILESTEP_JSON_DIR})
    else()
        find_package(nlohmann_json 3.10 QUIET)
    endif()
endif()
if(NOT TARGET nlohmann_json::nlohmann_json)
    message(FATAL_ERROR "Tilestep needs nlohmann/json 3.10 or later to compile. Install it (nlohmann-json3-dev on "
        "Debian), or put its one header at FOLDER/nlohmann/json.hpp and pass -DTILESTEP_JSON_DIR=FOLDER, or add it to "
        "your project before Tilestep.")
endif()
find_package(Threads REQUIRED)

# In position-independent code, GCC would otherwise inline no function that has external linkage.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)

# The npm package's build; see geometry/compact.h. At these costs, only what is no larger than a call is inlined, even if
# it has one caller.
if(TILESTEP_NPM)
    set(tilestep_llvm_options -inline-call-penalty=0 -inline-instr-cost=5000 -inline-threshold=5000 -enable-pre=false
        -enable-merge-functions)
    list(TRANSFORM tilestep_llvm_options PREPEND -mllvm= OUTPUT_VARIABLE llvm)
    add_compile_definitions(TILESTEP_COMPACT _LIBCPP_HAS_NO_EXCEPTIONS)
    add_compile_options(-flto -Oz ${llvm} -msimd128 -fwasm-exceptions -fnew-infallible -fno-rtti
        -fno-c++-static-destructors -fno-sized-deallocation -fno-threadsafe-statics -fvisibility=hidden
        -fwhole-program-vtables -fvirtual-function-elimination)
endif()

# The property tests and the searches spend more under a sanitizer than optimising the library costs.
if(TILESTEP_SANITIZE AND NOT TILESTEP_FUZZ)
    add_compile_options(-O1)
endif()

tilestep_add_layer(geometry PREFIX tilestep/ GROUP library)
tilestep_add_layer(world    PREFIX tilestep/ GROUP library PUBLIC tilestep_geometry)
tilestep_add_layer(trace    PREFIX tilestep/ GROUP library PUBLIC tilestep_world)
tilestep_add_layer(resolve  PREFIX tilestep/ GROUP library PUBLIC tilestep_trace)
tilestep_add_layer(sim      PREFIX tilestep/ GROUP library PUBLIC tilestep_resolve)
tilestep_add_layer(io       PREFIX tilestep/ GROUP library PUBLIC tilestep_sim PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
tilestep_add_layer(analysis PREFIX tilestep/ GROUP library PUBLIC tilestep_io PRIVATE Threads::Threads)

# What a game links. It sees the headers that tilestep.h lists; the editor links the layers, and sees the rest too.
add_library(tilestep_collision INTERFACE)
add_library(Tilestep::collision ALIAS tilestep_collision)
target_link_libraries(tilestep_collision INTERFACE $<LINK_ONLY:tilestep_analysis>)
target_compile_features(tilestep_collision INTERFACE cxx_std_20)
target_compile_options(tilestep_collision INTERFACE ${tilestep_exact_arithmetic})
target_include_directories(tilestep_collision INTERFACE $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include/api>)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS tilestep.h)
file(STRINGS tilestep.h api_headers REGEX "^#include")
list(TRANSFORM api_headers REPLACE "^#include <tilestep/(.+)>$" "\\1")
list(APPEND api_headers tilestep.h)
foreach(header IN LISTS api_headers)
    tilestep_forward_header(${CMAKE_CURRENT_SOURCE_DIR}/${header} ${PROJECT_BINARY_DIR}/include/api/tilestep/${header})
endforeach()
set(tilestep_api_headers ${api_headers} PARENT_SCOPE)

add_subdirectory(bindings)
