# Installing and packaging. The lessons, the manual and the style are compiled into the program.
include(GNUInstallDirs)
install(TARGETS basislab)
install(FILES basislab.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES basislab.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES basislab.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
set(BASISLAB_COPYRIGHT ${CMAKE_CURRENT_SOURCE_DIR}/copyright CACHE FILEPATH "The copyright file to install")
install(FILES ${BASISLAB_COPYRIGHT} ../README.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/basislab)
install(DIRECTORY ../docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/basislab)

set(BASISLAB_PAGE "" CACHE FILEPATH "BasisLab.html, which the installed program needs to export a web page")
if(BASISLAB_PAGE)
    install(FILES ${BASISLAB_PAGE} DESTINATION ${CMAKE_INSTALL_DATADIR}/basislab)
endif()

# Debian asks for gzip's best compression and no time stamp, neither of which CMake's own gives.
find_program(GZIP gzip)
function(install_gzipped source name destination)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
    execute_process(COMMAND ${GZIP} -9n INPUT_FILE ${source} OUTPUT_FILE ${CMAKE_CURRENT_BINARY_DIR}/${name}
                    COMMAND_ERROR_IS_FATAL ANY)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name} DESTINATION ${destination})
endfunction()
if(GZIP)
    install_gzipped(${CMAKE_CURRENT_SOURCE_DIR}/basislab.1 basislab.1.gz ${CMAKE_INSTALL_MANDIR}/man1)
    install_gzipped(${PROJECT_SOURCE_DIR}/CHANGELOG.md changelog.gz ${CMAKE_INSTALL_DATADIR}/doc/basislab)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME basislab)
# Debian demands an address, and the project has none. Whoever hands the package out can give theirs.
set(CPACK_PACKAGE_CONTACT "The BasisLab authors <nobody@basislab.invalid>" CACHE STRING "The maintainer of the .deb")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "desktop program for teaching regression")
set(CPACK_PACKAGE_DESCRIPTION "Shows least squares, MAP and the predictive distribution while points and
parameters move, with lessons and export of figures for slides.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Loaded at run time, where dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, qt6-wayland, fonts-inter, fonts-dejavu-core")
include(CPack)
