# CPack runs this between staging the files and packing them. It does what Debian asks of a package.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
    return()
endif()

# Plugins are loaded at run time, so dpkg-shlibdeps does not see them, and their packages differ between releases.
set(plugins xcb offscreen gif jpeg webp svg svgicon)
list(TRANSFORM plugins REPLACE ".+" "*/qt6/plugins/*/libq\\0.so")
execute_process(COMMAND dpkg-query --search ${plugins} OUTPUT_VARIABLE owners COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE ":[^\n]*\n" ";" owners "${owners}")
list(REMOVE_DUPLICATES owners)
list(JOIN owners ", " owners)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "${owners}fonts-dejavu-core")

set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
file(COPY_FILE ${CPACK_RESOURCE_FILE_LICENSE} ${share}/doc/tilestep/copyright)

string(TIMESTAMP today "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${share}/doc/tilestep/changelog "\
tilestep (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium

  * Version ${CPACK_PACKAGE_VERSION}. The git history lists the changes.

 -- ${CPACK_PACKAGE_CONTACT}  ${today}
")
execute_process(COMMAND gzip -9n ${share}/doc/tilestep/changelog ${share}/man/man1/tilestep.1
    COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND chmod -R u=rwX,go=rX ${CPACK_TEMPORARY_DIRECTORY}/usr COMMAND_ERROR_IS_FATAL ANY)
