include(GNUInstallDirs)

oplens_layer(posix FOLDERS posix)
target_link_libraries(oplens_live PRIVATE oplens_posix)

# A program of its own, without Qt, because it stays behind for as long as a job runs.
add_executable(armnn-keeper keeper/main.cpp)
target_link_libraries(armnn-keeper PRIVATE oplens_posix)
add_dependencies(oplens_live armnn-keeper)
install(TARGETS armnn-keeper DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/oplens)
