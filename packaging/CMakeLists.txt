set(documents ${CMAKE_INSTALL_DATADIR}/doc/sward)
install(TARGETS sward)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/samples DESTINATION ${CMAKE_INSTALL_DATADIR}/sward PATTERN *~ EXCLUDE)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${documents})
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md ${PROJECT_SOURCE_DIR}/LICENSE
        DESTINATION ${documents})
# What the manual refers to.
file(GLOB references RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/kits/*/README.md)
foreach(file ${references} kits/LICENSE runtime/LICENSE runtime/include/sward.h runtime/examples/chilli.sward.json)
  cmake_path(GET file PARENT_PATH folder)
  install(FILES ${PROJECT_SOURCE_DIR}/${file} DESTINATION ${documents}/${folder})
endforeach()
# Compiled in, unlike the libraries that the package depends on.
foreach(library libcli11-dev libexpected-dev libfast-float-dev libglm-dev libnanoflann-dev libutfcpp-dev nlohmann-json3-dev)
  install(FILES /usr/share/doc/${library}/copyright DESTINATION ${documents}/licences RENAME ${library}.txt OPTIONAL)
endforeach()
install(FILES sward.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES sward.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES sward.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES sward.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME sward)
set(CPACK_PACKAGE_CONTACT "The Sward project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "editor for grass and L-system plants")
set(CPACK_PACKAGE_DESCRIPTION
    "Paint grass on terrain, grow plants from rules, and export both to game\nengines or film them as they grow.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded as the program runs, so the linker knows nothing of them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "qt6-qpa-plugins, qt6-wayland, libegl1, libgl1, libgl1-mesa-dri, fonts-inter, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ffmpeg)
include(CPack)
