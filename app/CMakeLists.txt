set(CMAKE_AUTOMOC ON)
add_compile_definitions(QT_NO_FOREACH QT_NO_NARROWING_CONVERSIONS_IN_CONNECT TILESTEP_VERSION="${PROJECT_VERSION}")

find_package(GIF 5 REQUIRED)
find_package(ZLIB REQUIRED)
# Not every system's zstd comes with a CMake package.
find_path(ZSTD_INCLUDE_DIR zstd.h REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)

tilestep_add_layer(formats  PUBLIC tilestep_io Qt6::Gui PRIVATE GIF::GIF ZLIB::ZLIB ${ZSTD_LIBRARY})
target_include_directories(tilestep_formats SYSTEM PRIVATE ${ZSTD_INCLUDE_DIR})
tilestep_add_layer(document PUBLIC tilestep_formats Qt6::Concurrent)
tilestep_add_layer(playback PUBLIC tilestep_document)
tilestep_add_layer(render   PUBLIC tilestep_playback PRIVATE Qt6::Svg)
tilestep_add_layer(tools    PUBLIC tilestep_render Qt6::Widgets)
tilestep_add_layer(canvas   PUBLIC tilestep_tools)
tilestep_add_layer(panels   PUBLIC tilestep_canvas)
tilestep_add_layer(shell    PUBLIC tilestep_panels)
tilestep_add_layer(cli      PUBLIC tilestep_shell)

add_executable(tilestep main.cpp)
target_link_libraries(tilestep PRIVATE tilestep_cli tilestep_resources)
tilestep_configure(tilestep)
