set(CMAKE_AUTOMOC ON)
add_compile_definitions(QT_NO_FOREACH QT_NO_NARROWING_CONVERSIONS_IN_CONNECT TILESTEP_VERSION="${PROJECT_VERSION}")

find_package(GIF 5 REQUIRED)
find_package(ZLIB REQUIRED)
# Not every system's zstd comes with a CMake package.
find_path(ZSTD_INCLUDE_DIR zstd.h REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)
# Its gradients are those of LDtk's noise.
find_path(NOISE_INCLUDE_DIR noisegen.h PATH_SUFFIXES libnoise noise REQUIRED)
find_library(NOISE_LIBRARY noise REQUIRED)

tilestep_add_layer(formats  PUBLIC tilestep_analysis Qt6::Gui PRIVATE GIF::GIF ZLIB::ZLIB ${ZSTD_LIBRARY}
                            ${NOISE_LIBRARY})
target_include_directories(tilestep_formats SYSTEM PRIVATE ${ZSTD_INCLUDE_DIR} ${NOISE_INCLUDE_DIR})
tilestep_add_layer(document GROUP editor  PUBLIC tilestep_formats Qt6::Concurrent)
tilestep_add_layer(engine   GROUP editor  PUBLIC tilestep_document)
tilestep_add_layer(playback GROUP editor  PUBLIC tilestep_document)
tilestep_add_layer(session  GROUP editor  PUBLIC tilestep_playback)
tilestep_add_layer(render   GROUP editor  PUBLIC tilestep_session PRIVATE Qt6::Svg)
tilestep_add_layer(tools    GROUP widgets PUBLIC tilestep_render Qt6::Widgets)
tilestep_add_layer(canvas   GROUP widgets PUBLIC tilestep_tools)
tilestep_add_layer(panels   GROUP widgets PUBLIC tilestep_canvas)
tilestep_add_layer(shell    GROUP widgets PUBLIC tilestep_panels tilestep_engine)
tilestep_add_layer(cli      GROUP widgets PUBLIC tilestep_shell)

add_executable(tilestep main.cpp)
target_link_libraries(tilestep PRIVATE tilestep_cli tilestep_resources)
tilestep_configure(tilestep)
