# The Debian packages of packages/unpacked.txt supply files for the sysroot only. They are unpacked
# and not installed, as installing one can conflict with other packages on the host.
# The files of PACKAGE are in ${Q7_PACKAGE_DIRECTORY}/PACKAGE/usr.

set(Q7_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages CACHE PATH
  "Has a subdirectory for each package of packages/unpacked.txt; a missing one is downloaded")

function(q7_unpack_package package)
  set(destination ${Q7_PACKAGE_DIRECTORY}/${package})
  if(EXISTS ${destination})
    return()
  endif()
  message(STATUS "Downloading ${package}")
  # The final rename keeps an interrupted run from leaving an incomplete destination.
  set(staging ${destination}.partial)
  file(REMOVE_RECURSE ${staging})
  file(MAKE_DIRECTORY ${staging})
  execute_process(COMMAND apt-get download -qq ${package} WORKING_DIRECTORY ${staging}
    RESULT_VARIABLE status ERROR_VARIABLE errors)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "'apt-get download ${package}' failed (${status}): ${errors}"
      "Run 'apt-get update' as root and retry, or put the package's files in ${destination}.")
  endif()
  file(GLOB archive ${staging}/*.deb)
  execute_process(COMMAND dpkg-deb --extract ${archive} ${staging}/files COMMAND_ERROR_IS_FATAL ANY)
  file(RENAME ${staging}/files ${destination})
  file(REMOVE_RECURSE ${staging})
endfunction()

# Runs apt-get in DIRECTORY, which has a sources.list and an index of its own.
function(q7_run_private_apt directory)
  file(MAKE_DIRECTORY ${directory}/lists/partial)
  execute_process(COMMAND apt-get -qq -o Dir::Etc::SourceList=${directory}/sources.list -o Dir::Etc::SourceParts=-
                          -o Dir::State::Lists=${directory}/lists -o Dir::Cache=${directory} ${ARGN}
    WORKING_DIRECTORY ${directory} RESULT_VARIABLE status OUTPUT_QUIET ERROR_VARIABLE errors)
  if(NOT status EQUAL 0)
    list(JOIN ARGN " " arguments)
    message(FATAL_ERROR "'apt-get ${arguments}' failed (${status}) with ${directory}/sources.list: ${errors}")
  endif()
endfunction()

# Unpacks the given subdirectories of the source package NAME in ${Q7_PACKAGE_DIRECTORY}/NAME. It comes
# from the repository of its BINARY_PACKAGE, whether or not apt's configuration has a deb-src line.
function(q7_unpack_source name binary_package)
  set(destination ${Q7_PACKAGE_DIRECTORY}/${name})
  if(EXISTS ${destination})
    return()
  endif()
  message(STATUS "Downloading the source package ${name}")
  execute_process(COMMAND apt-cache madison ${binary_package} OUTPUT_VARIABLE versions)
  if(NOT versions MATCHES "\\| +([^ ]+) \\| ([^ ]+) ([^ ]+)/([^ /]+) [^ ]+ Packages")
    message(FATAL_ERROR "apt's index lacks ${binary_package}. "
      "Run 'apt-get update' as root and retry, or put the sources of ${name} in ${destination}.")
  endif()
  set(repository "${CMAKE_MATCH_2} ${CMAKE_MATCH_3} ${CMAKE_MATCH_4}")
  string(REGEX REPLACE "\\+b[0-9]+$" "" version ${CMAKE_MATCH_1}) # a rebuild has the same source
  set(staging ${destination}.partial)
  file(REMOVE_RECURSE ${staging})
  file(WRITE ${staging}/sources.list "deb-src ${repository}\n")
  q7_run_private_apt(${staging} update)
  q7_run_private_apt(${staging} source --download-only ${name}=${version})
  file(GLOB archive ${staging}/*.orig.tar.xz)
  list(TRANSFORM ARGN PREPEND */ OUTPUT_VARIABLE patterns)
  file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${staging}/files PATTERNS ${patterns})
  file(GLOB top_directory ${staging}/files/*)
  file(RENAME ${top_directory} ${destination})
  file(REMOVE_RECURSE ${staging})
endfunction()

# libc++ parses floating-point numbers with headers of LLVM's libc.
q7_unpack_source(llvm-toolchain-22 libc++-22-dev libcxx/LICENSE.TXT libcxx/src libcxxabi/src libcxxabi/include
  libc/shared libc/src/__support libc/hdr libc/include compiler-rt/lib/profile compiler-rt/include/profile)
set(Q7_LLVM_SOURCE ${Q7_PACKAGE_DIRECTORY}/llvm-toolchain-22)

block()
  set(package_list ${PROJECT_SOURCE_DIR}/packages/unpacked.txt)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${package_list})
  file(STRINGS ${package_list} packages)
  foreach(package IN LISTS packages)
    q7_unpack_package(${package})
  endforeach()
endblock()
