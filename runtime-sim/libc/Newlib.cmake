# newlib, from Debian's newlib-source. Its own build system knows no Xtensa and starts a process
# for every file, so this picks the files itself.

file(GLOB archive /usr/src/newlib/newlib-*.tar.xz)
if(NOT archive)
  message(FATAL_ERROR "No newlib in /usr/src/newlib: install newlib-source")
endif()
set(unpacked ${CMAKE_CURRENT_BINARY_DIR}/newlib)
if(NOT EXISTS ${unpacked})
  file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${unpacked}
    PATTERNS */newlib/libc */newlib/libm */COPYING.NEWLIB)
endif()
file(GLOB newlib ${unpacked}/*/newlib)

# Headers that ours replace, that clang has, or that declare only what is not here.
set(unwanted "newlib.h|_newlib_version.h|machine/(setjmp|time).h|stdatomic.h|tgmath.h|threads.h|rpc")
file(COPY ${newlib}/libc/include/ DESTINATION ${Q7_SYSROOT}/include
  REGEX "/libc/include/(${unwanted}|stdio.h|math.h|complex.h)$" EXCLUDE)
# A simulated program cannot reach /tmp.
q7_adapt_header(${newlib}/libc/include/stdio.h stdio.h [["/tmp"]] [["."]])
# Clang has the built-ins for isnan() and its kin, though it calls itself GCC 4.2.
q7_adapt_header(${newlib}/libc/include/math.h math.h "__GNUC_PREREQ (4, 4)" 1
  "#define log2(x) (log (x) / _M_LN2)" "/* log2 is a function. */"
  "#ifdef __FAST_MATH__" "#include <machine/math.h>\n#ifdef __FAST_MATH__")
q7_adapt_header(${newlib}/libc/include/complex.h complex.h 1.0fi "(__extension__ 1.0fi)"
  "defined(__CYGWIN__)" "defined(_LDBL_EQ_DBL)"
  "#include <sys/cdefs.h>" "#include <newlib.h>\n#include <machine/complex.h>\n#include <sys/cdefs.h>")
file(COPY ${newlib}/../COPYING.NEWLIB DESTINATION ${Q7_SYSROOT})

# A file of ours replaces newlib's file of the same name.
file(GLOB replaced CONFIGURE_DEPENDS system/*.c stdlib/*.c string/*.c math/*.c)
list(TRANSFORM replaced REPLACE "^.*/([^/]+)\\.c$" "\\1")
list(JOIN replaced | replaced)

include(NewlibPatches.cmake)

# Compiles a folder of newlib, less the files that match WITHOUT. Each of VARIANTS is
# NAME:FILE:MACRO[:MACRO], a file that is compiled once more with macros defined.
function(q7_newlib library folder level)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" "" "ONLY;WITHOUT;VARIANTS")
  file(GLOB originals ${newlib}/${folder}/*.c)
  list(JOIN arg_WITHOUT | without)
  list(FILTER originals EXCLUDE REGEX "/(${replaced}|${without})\\.c$")
  if(arg_ONLY)
    list(TRANSFORM arg_ONLY REPLACE ".+" "${newlib}/${folder}/\\0.c" OUTPUT_VARIABLE originals)
  endif()
  set(sources)
  foreach(original IN LISTS originals)
    q7_get_patched_path(path ${original})
    list(APPEND sources ${path})
  endforeach()
  foreach(variant IN LISTS arg_VARIANTS)
    string(REPLACE : ";" variant ${variant})
    list(POP_FRONT variant name source)
    list(TRANSFORM variant REPLACE ".+" "#define \\0\n")
    q7_get_patched_path(path ${newlib}/${folder}/${source}.c)
    string(JOIN "" text ${variant} "#include \"${path}\"\n")
    file(CONFIGURE OUTPUT variants/${name}.c CONTENT ${text})
    list(APPEND sources ${CMAKE_CURRENT_BINARY_DIR}/variants/${name}.c)
  endforeach()
  string(REPLACE / - batch ${folder})
  q7_compile(${library} ${batch} SOURCES ${sources} FLAGS ${level} -std=gnu11 -w -fno-builtin
    -Wno-implicit-function-declaration -Wno-incompatible-pointer-types -fno-strict-aliasing -fwrapv
    -fno-vectorize -fno-slp-vectorize -fno-unroll-loops -I${newlib}/${folder} -I${newlib}/libm/common
    -D_COMPILING_NEWLIB -DINTERNAL_NEWLIB -DHAVE_MMAP=0 -DHAVE_RENAME -DNO_EXEC -D_POSIX_MODE
    -DMALLOC_ALIGNMENT=16)
endfunction()

q7_newlib(c libc/stdio -Os
  WITHOUT "nano-.*"
  VARIANTS svfprintf:vfprintf:STRING_ONLY svfscanf:vfscanf:STRING_ONLY
           svfwprintf:vfwprintf:STRING_ONLY svfwscanf:vfwscanf:STRING_ONLY
           vfiprintf:vfprintf:INTEGER_ONLY svfiprintf:vfprintf:INTEGER_ONLY:STRING_ONLY
           vfiscanf:vfscanf:INTEGER_ONLY svfiscanf:vfscanf:INTEGER_ONLY:STRING_ONLY)
q7_newlib(c libc/stdlib -Os
  WITHOUT mallocr nano-mallocr "arc4.*" "gdtoa-.*" ldtoa strtodg strtorx rpmatch
  VARIANTS mallocr:mallocr:DEFINE_MALLOC freer:mallocr:DEFINE_FREE reallocr:mallocr:DEFINE_REALLOC
           malignr:mallocr:DEFINE_MEMALIGN vallocr:mallocr:DEFINE_VALLOC
           pvallocr:mallocr:DEFINE_PVALLOC msizer:mallocr:DEFINE_MALLOC_USABLE_SIZE
           mallinfor:mallocr:DEFINE_MALLINFO mallstatsr:mallocr:DEFINE_MALLOC_STATS
           malloptr:mallocr:DEFINE_MALLOPT)
q7_newlib(c libc/string -O2)
q7_newlib(c libc/ctype -Os)
q7_newlib(c libc/search -O2 ONLY bsearch qsort qsort_r)
q7_newlib(c libc/reent -Os WITHOUT ".*64r" execr)
q7_newlib(c libc/syscalls -Os WITHOUT sysexecve sysfork syswait)
q7_newlib(c libc/locale -Os ONLY locale localeconv lnumeric lmonetary timelocal
  newlocale duplocale freelocale uselocale)
q7_newlib(c libc/misc -Os ONLY init fini ffs)
q7_newlib(c libc/ssp -Os ONLY stack_protector)
foreach(folder IN ITEMS errno signal time)
  q7_newlib(c libc/${folder} -Os)
endforeach()
# math/generic has the wrappers, gamma functions and complex functions that are left out here,
# and math/kernels has the float functions.
q7_newlib(m libm/math -O2 WITHOUT "wf?_(atanh|cosh|fmod|remainder|pow|j[01n])" "(w|wr|er)f?_t?gamma"
  "wr?f?_lgamma" "wf_(exp2?|log2?|hypot|atan2)" "ef_(atan2|rem_pio2)" "kf_(tan|rem_pio2)" "sf_(sin|cos|tanh?|atan)")
# log2 is newlib's newer version, which is exact at powers of two.
q7_newlib(m libm/common -O2 WITHOUT ".*_data" "(sf_)?(exp2?|log2?|pow)"
  sinf cosf sincosf s_log2 "sf?_fdim" "sf_(expm1|log1p)"
  VARIANTS "log2:log2:__OBSOLETE_MATH 0" "log2_data:log2_data:__OBSOLETE_MATH 0")
q7_newlib(m libm/complex -Os WITHOUT "ca?(sin|cos|tan)h?[fl]?" "c(exp|log|log10|pow|sqrt)[fl]?"
  "cephes.*")
q7_newlib(m libm/fenv -Os WITHOUT fenv_stub)
