# `make install`: the program, the C library with its pkg-config and CMake files, the man page and completions.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS aotkit)
install(TARGETS aotkit_library EXPORT aotkit INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/aotkit TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/aotkit)
install(EXPORT aotkit NAMESPACE aotkit:: FILE aotkit-config.cmake DESTINATION ${package_folder})
write_basic_package_version_file(aotkit-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_BINARY_DIR}/aotkit-config-version.cmake DESTINATION ${package_folder})

# Its paths are relative to itself, since the prefix is chosen after configuring.
file(RELATIVE_PATH headers_from_libraries ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(packaging/aotkit.pc.in aotkit.pc @ONLY)
install(FILES ${CMAKE_BINARY_DIR}/aotkit.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

function(install_printed name destination)
  set(file ${CMAKE_BINARY_DIR}/generated/${name})
  install(CODE "execute_process(COMMAND \"$<TARGET_FILE:aotkit>\" ${ARGN} OUTPUT_FILE \"${file}\"
                                COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${file} DESTINATION ${destination})
endfunction()

install_printed(aotkit.1 ${CMAKE_INSTALL_MANDIR}/man1 manual)
install_printed(aotkit ${CMAKE_INSTALL_DATADIR}/bash-completion/completions "completion bash")
install_printed(_aotkit ${CMAKE_INSTALL_DATADIR}/zsh/site-functions "completion zsh")
install_printed(aotkit.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d "completion fish")
