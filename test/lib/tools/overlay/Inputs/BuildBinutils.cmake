# cmake -DPROJECT_SOURCE_DIR=ROOT -DPROJECT_BINARY_DIR=BUILD -P BuildBinutils.cmake
# Unpacks Debian's sources of binutils and of QEMU's Xtensa cores in BUILD/packages, and builds
# GNU as, ld and objdump as BUILD/binutils/bin/*. A later run reuses all of these.

cmake_minimum_required(VERSION 3.25)
set(work ${PROJECT_BINARY_DIR}/binutils)
file(LOCK ${work} DIRECTORY)
include(${PROJECT_SOURCE_DIR}/cmake/UnpackPackages.cmake)
q7_unpack_source(qemu qemu-user target/xtensa)
if(EXISTS ${work}/bin)
  return()
endif()

function(run_build_step)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${work}/objects OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
endfunction()

q7_unpack_package(binutils-source)
file(GLOB archive ${Q7_PACKAGE_DIRECTORY}/binutils-source/usr/src/binutils/binutils-*.tar.xz)
file(MAKE_DIRECTORY ${work}/source ${work}/objects ${work}/bin.partial)
run_build_step(tar -xf ${archive} -C ../source --strip-components=1 --exclude=*/testsuite/*/*)
run_build_step(../source/configure CC=gcc CFLAGS=-O0 --target=xtensa-elf --enable-plugins --disable-nls
  --disable-werror --disable-libctf --disable-gprofng --disable-dependency-tracking --without-zstd
  --without-debuginfod --without-msgpack)
run_build_step(make -j2 MAKEINFO=true all-gas all-ld configure-binutils)
run_build_step(make -j2 MAKEINFO=true -C binutils objdump)
file(COPY_FILE ${work}/objects/gas/as-new ${work}/bin.partial/as)
file(COPY_FILE ${work}/objects/ld/ld-new ${work}/bin.partial/ld)
file(COPY_FILE ${work}/objects/binutils/objdump ${work}/bin.partial/objdump)
file(RENAME ${work}/bin.partial ${work}/bin)
