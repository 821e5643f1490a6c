# What `cmake --install` copies, as the components "library" and "editor".
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Tilestep)
foreach(layer geometry world trace resolve sim analysis io collision)
    set_target_properties(tilestep_${layer} PROPERTIES EXPORT_NAME ${layer})
    install(TARGETS tilestep_${layer} EXPORT Tilestep INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endforeach()
set_target_properties(tilestep_c PROPERTIES EXPORT_NAME c_layer)
set_target_properties(tilestep_c_api PROPERTIES EXPORT_NAME c)
install(TARGETS tilestep_c tilestep_c_api EXPORT Tilestep INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES collision/bindings/c/tilestep.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/tilestep/c)
foreach(header IN LISTS tilestep_api_headers)
    cmake_path(GET header PARENT_PATH layer)
    install(FILES collision/${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/tilestep/${layer})
endforeach()
install(EXPORT Tilestep NAMESPACE Tilestep:: FILE TilestepTargets.cmake DESTINATION ${package_dir})
write_basic_package_version_file(TilestepConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/TilestepConfig.cmake ${PROJECT_BINARY_DIR}/TilestepConfigVersion.cmake DESTINATION ${package_dir})
install(DIRECTORY resources/game DESTINATION ${CMAKE_INSTALL_DATADIR}/tilestep)

foreach(language c python js lua)
    install(DIRECTORY collision/bindings/${language}/example/
        DESTINATION ${CMAKE_INSTALL_DATADIR}/tilestep/bindings/${language} PATTERN __pycache__ EXCLUDE)
endforeach()
set(TILESTEP_PYTHON_DIR lib/python3/dist-packages CACHE STRING "Where the Python package is installed")
set(TILESTEP_LUA_DIR lib/tilestep/lua CACHE STRING "Where the Lua package is installed")
foreach(language python lua)
    if(TARGET tilestep_${language})
        string(TOUPPER TILESTEP_${language}_DIR folder)
        install(TARGETS tilestep_${language} DESTINATION ${${folder}}/tilestep)
        install(DIRECTORY ${PROJECT_BINARY_DIR}/bindings/${language}/tilestep DESTINATION ${${folder}}
            FILES_MATCHING REGEX "\\.(pyi?|typed|lua)$" PATTERN __pycache__ EXCLUDE)
    endif()
endforeach()

if(NOT TILESTEP_APP)
    return()
endif()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME editor)
set(data_dir ${CMAKE_INSTALL_DATADIR})
set(doc_dir ${data_dir}/doc/tilestep)
# A Qt outside the system's folders must still be found after installing.
set_target_properties(tilestep PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS tilestep)
install(DIRECTORY resources/examples resources/schemas DESTINATION ${data_dir}/tilestep)
install(DIRECTORY resources/games DESTINATION ${data_dir}/tilestep PATTERN __pycache__ EXCLUDE PATTERN .godot EXCLUDE)
install(DIRECTORY resources/adapters DESTINATION ${data_dir}/tilestep
    FILES_MATCHING PATTERN *.py PATTERN *.js PATTERN *.lua PATTERN *.gd PATTERN __pycache__ EXCLUDE)
install(FILES README.md LICENSE DESTINATION ${doc_dir})
install(DIRECTORY docs DESTINATION ${doc_dir})

if(NOT UNIX)
    return()
endif()

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/help)

# The manual links to the files under resources/.
file(CREATE_LINK ../../tilestep ${PROJECT_BINARY_DIR}/help/resources SYMBOLIC)
install(FILES ${PROJECT_BINARY_DIR}/help/resources DESTINATION ${doc_dir})
install(FILES resources/desktop/tilestep.desktop DESTINATION ${data_dir}/applications)
install(FILES resources/icons/tilestep.svg DESTINATION ${data_dir}/icons/hicolor/scalable/apps)

# The program writes its own man page and completions, from its table of commands.
function(tilestep_install_help format destination name)
    set(file ${PROJECT_BINARY_DIR}/help/${name})
    add_custom_command(OUTPUT ${file} COMMAND tilestep help --format ${format} > ${file} DEPENDS tilestep VERBATIM)
    target_sources(tilestep_help PRIVATE ${file})
    install(FILES ${file} DESTINATION ${destination})
endfunction()

add_custom_target(tilestep_help ALL)
add_dependencies(tilestep_help tilestep_c) # with the program, these are all that installing needs
if(TILESTEP_BINDINGS)
    add_dependencies(tilestep_help tilestep_bindings)
endif()
if(NOT CMAKE_CROSSCOMPILING)
    tilestep_install_help(man ${CMAKE_INSTALL_MANDIR}/man1 tilestep.1)
    tilestep_install_help(bash ${data_dir}/bash-completion/completions tilestep)
    tilestep_install_help(zsh ${data_dir}/zsh/site-functions _tilestep)
    tilestep_install_help(fish ${data_dir}/fish/vendor_completions.d tilestep.fish)
endif()
