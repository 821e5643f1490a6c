# An object library, so that the resources register themselves in whatever program links it.
add_library(tilestep_resources OBJECT)
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} icons/*.svg examples/*)
# The adapters that --game unpacks and runs.
file(GLOB_RECURSE adapters CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
    adapters/*.gd adapters/*.py adapters/*.js adapters/*.lua)
list(FILTER adapters EXCLUDE REGEX /node_modules/)
qt_add_resources(tilestep_resources resources PREFIX / FILES ${files} ${adapters})
target_link_libraries(tilestep_resources PRIVATE Qt6::Core)
set_target_properties(tilestep_resources PROPERTIES UNITY_BUILD OFF)
