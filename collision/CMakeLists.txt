find_package(nlohmann_json 3.10 REQUIRED)
find_package(Threads REQUIRED)

# In position-independent code, GCC would otherwise inline no function that has external linkage.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)

tilestep_add_layer(geometry PREFIX tilestep/)
tilestep_add_layer(world    PREFIX tilestep/ PUBLIC tilestep_geometry)
tilestep_add_layer(trace    PREFIX tilestep/ PUBLIC tilestep_world)
tilestep_add_layer(resolve  PREFIX tilestep/ PUBLIC tilestep_trace)
tilestep_add_layer(sim      PREFIX tilestep/ PUBLIC tilestep_resolve)
tilestep_add_layer(analysis PREFIX tilestep/ PUBLIC tilestep_sim PRIVATE Threads::Threads)
tilestep_add_layer(io       PREFIX tilestep/ PUBLIC tilestep_analysis
                                             PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

add_library(tilestep_collision INTERFACE)
add_library(Tilestep::collision ALIAS tilestep_collision)
target_link_libraries(tilestep_collision INTERFACE tilestep_io)
target_include_directories(tilestep_collision INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

foreach(layer geometry world trace resolve sim analysis io collision)
    set_target_properties(tilestep_${layer} PROPERTIES EXPORT_NAME ${layer})
    install(TARGETS tilestep_${layer} EXPORT Tilestep)
endforeach()
install(DIRECTORY ./ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/tilestep FILES_MATCHING PATTERN "*.h")
install(EXPORT Tilestep NAMESPACE Tilestep:: FILE TilestepTargets.cmake
    DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/Tilestep)
install(FILES ${PROJECT_SOURCE_DIR}/cmake/TilestepConfig.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/Tilestep)
