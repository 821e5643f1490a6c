set(CMAKE_AUTOMOC ON)
add_compile_definitions(QT_NO_FOREACH QT_NO_NARROWING_CONVERSIONS_IN_CONNECT TILESTEP_VERSION="${PROJECT_VERSION}")

tilestep_add_layer(formats  PUBLIC Tilestep::collision Qt6::Gui)
tilestep_add_layer(cli      PUBLIC tilestep_formats)

add_executable(tilestep main.cpp)
target_link_libraries(tilestep PRIVATE tilestep_cli)
tilestep_configure(tilestep)
install(TARGETS tilestep)
