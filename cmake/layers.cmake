# A fused multiply-add rounds differently, and a run must be the same on every machine.
set(tilestep_exact_arithmetic $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-ffp-contract=off>)

# Gives a target the project's language level, warnings and floating-point rules.
function(tilestep_configure target)
    target_compile_features(${target} PRIVATE cxx_std_20)
    if(MSVC)
        # C5030 is about the attributes that are meant for other compilers.
        target_compile_options(${target} PRIVATE /W4 /wd5030 /fp:precise /utf-8 $<$<BOOL:${TILESTEP_WERROR}>:/WX>)
        return()
    endif()
    target_compile_options(${target} PRIVATE ${tilestep_exact_arithmetic}
        -Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor -Woverloaded-virtual -Wfloat-conversion
        -Wno-missing-field-initializers # designated initialisers leave fields at their defaults on purpose
        $<$<BOOL:${TILESTEP_WERROR}>:-Werror>)
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        # GCC 12 reports both inside std::string and std::variant.
        target_compile_options(${target} PRIVATE -Wno-restrict -Wno-maybe-uninitialized)
    endif()
    if(TILESTEP_SANITIZE_THREADS)
        set(sanitizers -fsanitize=thread)
    elseif(TILESTEP_SANITIZE)
        set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
    else()
        return()
    endif()
    target_compile_options(${target} PRIVATE ${sanitizers})
    target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS TILESTEP_SANITIZED)
    target_link_options(${target} PUBLIC ${sanitizers})
endfunction()

# Writes a one-line header at `path` that stands for `header`.
function(tilestep_forward_header header path)
    file(CONFIGURE OUTPUT ${path} CONTENT "#include \"${header}\"\n")
endfunction()

# tilestep_add_layer(<folder> [PREFIX <dir/>] [GROUP <name>] [PUBLIC <libraries>...] [PRIVATE <libraries>...])
#
# Builds a folder, with those in it, as the static library tilestep_<folder>. Its headers are included as <PREFIX><folder>/name.h,
# through one-line forwarding headers in an include directory of the layer's own, so a layer cannot even see
# the headers of a layer that it does not link.
#
# With TILESTEP_MERGE_LAYERS, the layers of a GROUP are one library, and tilestep_<folder> is another name for that.
function(tilestep_add_layer folder)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "PREFIX;GROUP" "PUBLIC;PRIVATE")
    set(target tilestep_${folder})
    set(include_dir ${PROJECT_BINARY_DIR}/include/${folder})

    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${folder}/*.h)
    foreach(header IN LISTS headers)
        cmake_path(RELATIVE_PATH header OUTPUT_VARIABLE name)
        tilestep_forward_header(${header} ${include_dir}/${arg_PREFIX}${name})
    endforeach()

    if(TILESTEP_MERGE_LAYERS AND arg_GROUP)
        set(target tilestep_${arg_GROUP})
    endif()
    if(NOT TARGET ${target})
        add_library(${target} STATIC)
        tilestep_configure(${target})
    endif()
    if(NOT TARGET tilestep_${folder})
        add_library(tilestep_${folder} ALIAS ${target})
        set_property(TARGET ${target} APPEND PROPERTY layers tilestep_${folder})
        get_target_property(layers ${target} layers)
        list(REMOVE_ITEM arg_PUBLIC ${layers})
    endif()
    target_sources(${target} PRIVATE ${sources} ${headers})
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${include_dir}>)
    target_link_libraries(${target} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()
