set(package ${PROJECT_BINARY_DIR}/bindings/lua/tilestep)
tilestep_copy_sources(${package} tilestep/*.lua)
tilestep_add_module(tilestep_lua ${package})
set_target_properties(tilestep_lua PROPERTIES PREFIX lib OUTPUT_NAME tilestep)

# LuaJIT reads the C header itself, once that has lost its lines for the preprocessor and for C++.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ../c/tilestep.h)
file(READ ../c/tilestep.h header)
string(REGEX REPLACE "\n#ifdef __cplusplus\n[^\n]*|\n#[^\n]*" "" header "${header}")
file(CONFIGURE OUTPUT ${package}/header.lua CONTENT "return [==[\n@header@]==]\n" @ONLY)
