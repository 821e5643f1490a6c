# What tells a Linux desktop about the editor, beside its entry: AppStream data, and the MIME type of a project.
if(UNIX)
    install(FILES ${PROJECT_SOURCE_DIR}/resources/desktop/org.tilestep.tilestep.metainfo.xml
        DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo COMPONENT editor)
    install(FILES ${PROJECT_SOURCE_DIR}/resources/desktop/tilestep.xml
        DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages COMPONENT editor)
endif()
