# Every path between the installed files is relative, so the prefix can be moved.

include(CMakePackageConfigHelpers)

file(RELATIVE_PATH libraries_from_program ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/tessera)
set_target_properties(tessera-cli PROPERTIES EXPORT_NAME cli INSTALL_RPATH "$ORIGIN;$ORIGIN/${libraries_from_program}")
set_target_properties(tessera-lab PROPERTIES INSTALL_RPATH "$ORIGIN")
set_target_properties(tessera-headers PROPERTIES EXPORT_NAME headers)
foreach(isa IN LISTS TESSERA_ISAS)
    set_target_properties(tessera-${isa} PROPERTIES EXPORT_NAME ${isa})
    list(APPEND modules tessera-${isa})
endforeach()

# CMake would pad the build's own search path with empty entries, which load libraries from the current folder.
set_target_properties(tessera-cli tessera tessera-import tessera-glslang tessera-lab ${modules} PROPERTIES
    BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)

# The library looks for its modules and the importer beside itself.
install(TARGETS tessera-cli tessera tessera-headers ${modules} EXPORT tessera
        LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/tessera
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS tessera-import tessera-glslang RUNTIME DESTINATION ${CMAKE_INSTALL_LIBDIR}/tessera)
install(DIRECTORY include/tessera TYPE INCLUDE)
install(DIRECTORY ${tessera_data_folders} DESTINATION ${CMAKE_INSTALL_DATADIR}/tessera USE_SOURCE_PERMISSIONS)
install(FILES LICENSE README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DATADIR}/tessera)

add_custom_target(tessera-package DEPENDS tessera-cli)  # All that is installed.

# The program writes its own manual page and completions.
function(tessera_install_output_of file destination)
    set(path ${PROJECT_BINARY_DIR}/package/${file})
    add_custom_command(OUTPUT ${path} COMMAND tessera-cli ${ARGN} > ${path} DEPENDS tessera-cli)
    add_custom_target(tessera-file-${file} ALL DEPENDS ${path})
    add_dependencies(tessera-package tessera-file-${file})
    install(FILES ${path} DESTINATION ${destination})
endfunction()

if(NOT CMAKE_CROSSCOMPILING)
    tessera_install_output_of(tessera.1 ${CMAKE_INSTALL_MANDIR}/man1 manual)
    tessera_install_output_of(tessera ${CMAKE_INSTALL_DATADIR}/bash-completion/completions completions bash)
    tessera_install_output_of(_tessera ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions completions zsh)
    tessera_install_output_of(tessera.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d completions fish)
endif()

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/tessera)
configure_file(cmake/tessera-config.cmake.in package/tessera-config.cmake @ONLY)
write_basic_package_version_file(package/tessera-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT tessera NAMESPACE tessera:: FILE targets.cmake DESTINATION ${package})
install(FILES ${PROJECT_BINARY_DIR}/package/tessera-config.cmake ${PROJECT_BINARY_DIR}/package/tessera-config-version.cmake
              cmake/golden_tests.cmake cmake/instruction_sets.cmake
        DESTINATION ${package})
