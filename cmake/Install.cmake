# The install, the Debian package and the archive. The build tree already has their layout.

configure_file(cmake/q7.cmake lib/q7/q7.cmake @ONLY)

# The tools find LLVM's files through this link, which the archive replaces with copies.
file(CREATE_LINK ${Q7_LLVM_ROOT} ${PROJECT_BINARY_DIR}/lib/q7/llvm SYMBOLIC)

install(DIRECTORY ${PROJECT_BINARY_DIR}/bin DESTINATION . USE_SOURCE_PERMISSIONS)
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/q7 DESTINATION lib USE_SOURCE_PERMISSIONS)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/q7 DESTINATION share)
install(DIRECTORY docs examples DESTINATION share/doc/q7)
install(FILES README.md DESTINATION share/doc/q7)

set(CPACK_GENERATOR DEB)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/BundleHostFiles.cmake)
set(CPACK_THREADS 0)
set(CPACK_PACKAGE_CONTACT "The Q7 tool chain project")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
# What dpkg-shlibdeps does not find: clang's own headers, libLLVM, llc and llvm-ar. The tools use
# LLVM's C++ interface, so they need the release that they were built against, in any Debian revision.
file(STRINGS ${Q7_LLVM_ROOT}/include/llvm/Config/llvm-config.h llvm_version REGEX "define LLVM_VERSION_STRING")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" llvm_version "${llvm_version}")
set(llvm_packages libclang-common-22-dev libllvm22 llvm-22)
list(TRANSFORM llvm_packages REPLACE ".+" "\\0 (>= 1:${llvm_version}~), \\0 (<< 1:${llvm_version}.0)")
list(JOIN llvm_packages ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "clang-22, libclang-rt-22-dev, cmake, gdb-multiarch, make")
include(CPack)
