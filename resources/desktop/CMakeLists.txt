include(GNUInstallDirs)

# The program finds the keeper beside itself, and the keeper does not belong on the PATH.
install(TARGETS oplens DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/oplens)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBEXECDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_BINDIR} OUTPUT_VARIABLE libexec)
file(CREATE_LINK ${libexec}/oplens/oplens ${CMAKE_CURRENT_BINARY_DIR}/oplens SYMBOLIC)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/oplens TYPE BIN)

set(data ${CMAKE_INSTALL_DATADIR})
install(FILES oplens.desktop DESTINATION ${data}/applications)
install(FILES org.oplens.oplens.metainfo.xml DESTINATION ${data}/metainfo)
install(FILES oplens.mime.xml DESTINATION ${data}/mime/packages RENAME oplens.xml)
install(FILES ../icons/oplens.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
install(FILES oplens.bash DESTINATION ${data}/bash-completion/completions RENAME oplens)
install(FILES oplens.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
foreach(page README.md CHANGELOG.md CONTRIBUTING.md LICENSE)
    install(FILES ${PROJECT_SOURCE_DIR}/${page} DESTINATION ${data}/doc/oplens)
endforeach()
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${data}/doc/oplens)

# These are only headers, so no package that Oplens depends on carries their notices.
foreach(package libcli11-dev libexpected-dev libfast-float-dev libprotozero-dev libxxhash-dev robin-map-dev)
    if(Qt6_DIR MATCHES "^/usr/lib/") # Otherwise the build did not use Debian's.
        install(FILES /usr/share/doc/${package}/copyright DESTINATION ${data}/doc/oplens/notices RENAME ${package} OPTIONAL)
    endif()
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME oplens)
set(CPACK_PACKAGE_CONTACT "The Oplens authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "profile viewer for machine-learning jobs")
set(CPACK_PACKAGE_DESCRIPTION "Oplens opens profiles of PyTorch, MindSpore, ONNX Runtime, JAX and Arm NN, or
attaches to a running job. It shows where each step's time goes, and what to
fix first.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Plug-ins and fonts are not linked, so dpkg-shlibdeps cannot find them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "openssh-client, qt6-translations-l10n, qt6-wayland, fonts-wqy-microhei | fonts-noto-cjk")
include(CPack)
