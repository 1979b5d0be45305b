# Everything here is compiled for the Q7, by our own compiler, into the sysroot.

include(Libraries.cmake)
include(Newlib.cmake)
include(Libcxx.cmake)
include(Coverage.cmake)

file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} include/*)
foreach(header IN LISTS headers)
  configure_file(${header} ${Q7_SYSROOT}/${header} COPYONLY)
endforeach()

set(own_flags -O2 -Wall -Wextra -Werror -Wno-c23-extensions -D_DEFAULT_SOURCE -I${PROJECT_SOURCE_DIR})
file(GLOB system CONFIGURE_DEPENDS system/*.[cS] string/*.c)
list(FILTER system EXCLUDE REGEX /crt0.S$)
q7_compile(c system SOURCES ${system} FLAGS ${own_flags} -fno-builtin)
file(GLOB math CONFIGURE_DEPENDS math/*.c)
q7_compile(m math SOURCES ${math} FLAGS ${own_flags} -fno-builtin)
file(GLOB generic_math CONFIGURE_DEPENDS math/generic/*.c)
q7_split_generic_sources(split_math ${generic_math})
q7_compile(m generic-math SOURCES ${split_math} DEPENDS ${generic_math}
  FLAGS ${own_flags} -fno-builtin -fno-vectorize -fno-slp-vectorize)
# One source file for each row of functions.def.
set(kernel_list ${CMAKE_CURRENT_SOURCE_DIR}/math/kernels/functions.def)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${kernel_list})
file(STRINGS ${kernel_list} kernel_rows REGEX "^(UN|BIN)ARY")
foreach(row IN LISTS kernel_rows)
  string(REGEX MATCH "^([A-Z]+)\\(([a-z0-9]+)" row "${row}")
  list(APPEND kernels ${CMAKE_CURRENT_BINARY_DIR}/kernels/${CMAKE_MATCH_2}_kernel.c)
  file(CONFIGURE OUTPUT kernels/${CMAKE_MATCH_2}_kernel.c CONTENT
    "#include \"runtime-sim/libc/math/kernels/library.h\"\nDEFINE_${CMAKE_MATCH_1}(${CMAKE_MATCH_2})\n")
endforeach()
q7_compile(m kernels SOURCES ${kernels} DEPENDS ${kernel_list} FLAGS ${own_flags} -fno-builtin -fno-slp-vectorize)
file(GLOB stdlib CONFIGURE_DEPENDS stdlib/*.c)
q7_compile(c stdlib SOURCES ${stdlib} FLAGS ${own_flags} -fno-vectorize -fno-slp-vectorize -fno-unroll-loops)
file(GLOB helpers CONFIGURE_DEPENDS helpers/*.c)
q7_compile(gcc helpers SOURCES ${helpers} FLAGS ${own_flags})
q7_compile(stdc++ cxx SOURCES ${CMAKE_CURRENT_SOURCE_DIR}/cxx/thread_atexit.c FLAGS ${own_flags})

set(crt0 ${Q7_SYSROOT}/lib/crt0.o)
set(crt0_source ${Q7_SYSROOT}/lib/sources/crt0.o/crt0.s)
add_custom_command(OUTPUT ${crt0} ${crt0_source} DEPENDS system/crt0.S q7-clang q7-as Q7Target VERBATIM
  COMMAND q7-clang ${own_flags} -E -P ${CMAKE_CURRENT_SOURCE_DIR}/system/crt0.S -o ${crt0_source}
  COMMAND q7-clang -c ${crt0_source} -o ${crt0})

q7_archive(archives c m gcc stdc++)
add_custom_target(libc ALL DEPENDS ${crt0} ${archives})
add_dependencies(libc q7-clang q7-as)
