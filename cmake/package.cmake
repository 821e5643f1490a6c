# What `cpack` makes: a tarball, and with -G DEB a package for Debian or Ubuntu.
include(${CMAKE_CURRENT_LIST_DIR}/desktop.cmake)

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_NAME tilestep)
string(TOLOWER tilestep-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_CONTACT "The Tilestep authors <maintainers@tilestep.example>" CACHE STRING "Who made the packages")
set(CPACK_PACKAGE_DESCRIPTION "\
Paint a level, play it, rewind to any frame, and read why the box ended where
it did. Tilestep opens Tiled, LDtk and CSV maps, turns replays into tests and
hunts for collision faults. Its simulation is included as a C++ library.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian.cmake)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Without the plugin, the editor runs on a Wayland desktop only through Xwayland.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "qt6-wayland, shared-mime-info")

include(CPack)
