# CPack runs this on the staged install. For an archive, it adds what the Debian package takes from
# its dependencies: clang's headers, llvm-ar, and every shared library but glibc's.

if(CPACK_GENERATOR STREQUAL DEB)
  return()
endif()
set(prefix ${CPACK_TEMPORARY_DIRECTORY})
set(bundle ${prefix}/lib/q7/llvm)
file(READ_SYMLINK ${bundle} llvm_root)
# q7-llc and q7-opt run LLVM's own programs, and are for work on the compiler.
file(REMOVE ${bundle} ${prefix}/bin/q7-llc ${prefix}/bin/q7-opt ${prefix}/lib/q7/libQ7Plugin.so)
file(COPY ${llvm_root}/lib/clang/22/include DESTINATION ${bundle}/lib/clang/22)
foreach(tool IN ITEMS ar ranlib)
  file(COPY ${llvm_root}/bin/llvm-${tool} DESTINATION ${bundle}/bin)
endforeach()

file(GLOB programs ${prefix}/bin/* ${bundle}/bin/*)
foreach(program IN LISTS programs)
  file(READ ${program} magic LIMIT 4 HEX)
  if(magic STREQUAL 7f454c46 AND NOT IS_SYMLINK ${program})
    list(APPEND executables ${program})
  endif()
endforeach()
set(CMAKE_GET_RUNTIME_DEPENDENCIES_COMMAND ${llvm_root}/bin/llvm-objdump)
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${executables} RESOLVED_DEPENDENCIES_VAR libraries
  CONFLICTING_DEPENDENCIES_PREFIX duplicates PRE_EXCLUDE_REGEXES "^(ld-linux|lib(c|m|dl|rt|pthread)\\.so)")
# libLLVM is found under two paths.
foreach(name IN LISTS duplicates_FILENAMES)
  list(GET duplicates_${name} 0 path)
  list(APPEND libraries ${path})
endforeach()
list(FILTER libraries EXCLUDE REGEX "/libQ7[^/]+$")

foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME name)
  file(COPY_FILE ${library} ${bundle}/lib/${name})
  execute_process(COMMAND dpkg-query --search */${name} OUTPUT_VARIABLE owners COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "^[^:]+" package ${owners})
  file(COPY /usr/share/doc/${package}/copyright DESTINATION ${prefix}/share/doc/q7/licenses/${package})
endforeach()

# Unlike DT_RUNPATH, DT_RPATH also applies to the libraries' own dependencies.
foreach(executable IN LISTS executables)
  cmake_path(GET executable PARENT_PATH directory)
  file(RELATIVE_PATH to_libraries ${directory} ${prefix}/lib/q7)
  execute_process(COMMAND patchelf --force-rpath --set-rpath "$ORIGIN/${to_libraries}:$ORIGIN/${to_libraries}/llvm/lib"
                          ${executable} COMMAND_ERROR_IS_FATAL ANY)
endforeach()
