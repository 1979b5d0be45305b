# Builds static libraries for the Q7. A change to the compiler rebuilds them; while you work on it,
# `ninja q7-clang` builds the compiler alone.

file(MAKE_DIRECTORY ${Q7_SYSROOT}/lib)
file(GLOB_RECURSE q7_libc_headers CONFIGURE_DEPENDS *.h)

# Compiles SOURCES and adds them to libLIBRARY.a. DEPENDS names the source files that they include.
# The optimized bitcode or preprocessed assembly stays in the sysroot, and q7-ld repeats the last step
# on it for a core file: see lib/tools/ld/runtime_libraries.c.
function(q7_compile library batch)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;FLAGS;DEPENDS")
  if(library STREQUAL m)
    # Nothing that libm calls accesses FCR or FSR, so its operations may move across calls.
    list(APPEND arg_FLAGS -mllvm -q7-disable-pass=q7-float-fences,q7-vector-float-fences,q7-final-float-fences)
  endif()
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/objects/${batch})
  list(TRANSFORM arg_SOURCES REPLACE "^.*/([^/]+)\\.[^.]+$" "${folder}/\\1.o" OUTPUT_VARIABLE objects)
  set(flags -ffunction-sections -fdata-sections)
  set(shipped_directory ${Q7_SYSROOT}/lib/sources/lib${library}.a)
  set(shipped_sources)
  set(compiled_sources)
  set(commands)
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(GET source STEM LAST_ONLY stem)
    get_property(is_duplicate GLOBAL PROPERTY has_${library}_member_${stem})
    if(is_duplicate)
      message(FATAL_ERROR "lib${library}.a has two members named ${stem}.o")
    endif()
    set_property(GLOBAL PROPERTY has_${library}_member_${stem} TRUE)
    if(source MATCHES "\\.S$")
      list(APPEND shipped_sources ${shipped_directory}/${stem}.s)
      list(APPEND commands COMMAND q7-clang -E -P ${arg_FLAGS} ${source} -o ${shipped_directory}/${stem}.s)
    else()
      list(APPEND shipped_sources ${shipped_directory}/${stem}.bc)
      list(APPEND compiled_sources ${source})
    endif()
  endforeach()
  add_custom_command(OUTPUT ${objects} ${shipped_sources}
    DEPENDS ${arg_SOURCES} ${arg_DEPENDS} ${q7_libc_headers} q7-clang q7-as Q7Target
    ${commands}
    COMMAND ${CMAKE_COMMAND} -E chdir ${shipped_directory} $<TARGET_FILE:q7-clang> -c -emit-llvm -funwind-tables ${flags}
            -ffile-prefix-map=${PROJECT_SOURCE_DIR}/= -ffile-prefix-map=${PROJECT_BINARY_DIR}/=
            -ffile-prefix-map=${Q7_PACKAGE_DIRECTORY}/= ${arg_FLAGS} ${compiled_sources}
    COMMAND ${CMAKE_COMMAND} -E chdir ${folder} $<TARGET_FILE:q7-clang> -c -Qunused-arguments -O2 ${flags}
            -Xclang -disable-llvm-passes ${shipped_sources}
    COMMENT "Compiling ${batch} for the Q7" VERBATIM)
  set_property(DIRECTORY APPEND PROPERTY objects_of_${library} ${objects})
endfunction()

# Writes a float and a double source file for each "#if SELECTED(name)" in the files given, and sets
# RESULT to their paths. See math/generic/generic.h.
function(q7_split_generic_sources result)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  foreach(source IN LISTS ARGN)
    file(STRINGS ${source} names REGEX "^#if SELECTED")
    list(TRANSFORM names REPLACE "^.*\\((.+)\\)$" "\\1")
    foreach(name IN LISTS names)
      set(text "#define SELECT_ONE 1\n#define SELECT_${name} 1\n#include \"${source}\"\n")
      set(stem ${CMAKE_CURRENT_BINARY_DIR}/generic/${name})
      file(CONFIGURE OUTPUT ${stem}.c CONTENT "${text}")
      file(CONFIGURE OUTPUT ${stem}f.c CONTENT "#define SINGLE_PRECISION\n${text}")
      list(APPEND paths ${stem}.c ${stem}f.c)
    endforeach()
  endforeach()
  set(${result} ${paths} PARENT_SCOPE)
endfunction()

# Archives what q7_compile() gave each library, and sets RESULT to the archives' paths.
function(q7_archive result)
  foreach(library IN LISTS ARGN)
    set(archive ${Q7_SYSROOT}/lib/lib${library}.a)
    get_property(objects DIRECTORY PROPERTY objects_of_${library})
    list(TRANSFORM objects REPLACE "^.*/(objects/[^/]+/[^/]+)$" "\\1")
    add_custom_command(OUTPUT ${archive} DEPENDS ${objects}
      COMMAND ${CMAKE_COMMAND} -E rm -f ${archive}
      COMMAND ${Q7_LLVM_ROOT}/bin/llvm-ar qcs ${archive} ${objects} VERBATIM)
    list(APPEND archives ${archive})
  endforeach()
  set(${result} ${archives} PARENT_SCOPE)
endfunction()

# Replaces OLD, which must occur, with NEW in VARIABLE, which holds the contents of the file PATH.
function(q7_replace_text variable path old new)
  string(FIND "${${variable}}" "${old}" position)
  if(position EQUAL -1)
    message(FATAL_ERROR "${path} no longer says ${old}")
  endif()
  string(REPLACE "${old}" "${new}" replaced "${${variable}}")
  set(${variable} "${replaced}" PARENT_SCOPE)
endfunction()

# Copies the header FROM to TO in the sysroot. Further arguments are pairs of old and new text.
function(q7_adapt_header from to)
  file(READ ${from} text)
  set(pairs ${ARGN})
  while(pairs)
    list(POP_FRONT pairs old new)
    q7_replace_text(text ${from} "${old}" "${new}")
  endwhile()
  file(CONFIGURE OUTPUT ${Q7_SYSROOT}/include/${to} CONTENT "@text@" @ONLY)
endfunction()
