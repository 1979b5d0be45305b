# Corrections to newlib's sources that are too small for a file of ours.

# Replaces OLD with NEW in each of SOURCES, which are paths below newlib without ".c".
function(q7_patch sources old new)
  foreach(source IN LISTS sources)
    get_property(text DIRECTORY PROPERTY patched_${source})
    if(NOT text)
      file(READ ${newlib}/${source}.c text)
    endif()
    q7_replace_text(text ${source}.c "${old}" "${new}")
    set_property(DIRECTORY PROPERTY patched_${source} "${text}")
  endforeach()
endfunction()

# Sets RESULT to the path of the file to compile for newlib's file PATH. A patched file can use errno.
function(q7_get_patched_path result path)
  string(REGEX REPLACE "^.*/([^/]+/[^/]+/[^/]+)\\.c$" "\\1" source ${path})
  get_property(text DIRECTORY PROPERTY patched_${source})
  if(text)
    set(path ${CMAKE_CURRENT_BINARY_DIR}/patched/${source}.c)
    file(CONFIGURE OUTPUT ${path} CONTENT "#include <errno.h>\n@text@" @ONLY)
  endif()
  set(${result} ${path} PARENT_SCOPE)
endfunction()

# "0x" is a prefix only before a hexadecimal digit; otherwise the number is the 0.
foreach(type IN ITEMS l ll ul ull imax umax)
  q7_patch(libc/stdlib/strto${type} "*s == 'X')" "*s == 'X') && isxdigit((unsigned char)s[1])")
  q7_patch(libc/stdlib/wcsto${type} "*s == L'X')" "*s == L'X') && iswxdigit(s[1])")
endforeach()
# As in strtol, EINVAL means an invalid base, not a string without a number.
foreach(name IN ITEMS strtoimax strtoumax wcstoimax wcstoumax)
  q7_patch(libc/stdlib/${name} "rptr->_errno = EINVAL;" "if (base < 2 || base > 36) rptr->_errno = EINVAL;")
endforeach()

# scanf rounds twice for float, truncates long numbers, and cannot read hexadecimal ones.
q7_patch("libc/stdio/vfscanf;libc/stdio/vfwscanf" [[#include "local.h"]]
  "#include \"local.h\"\n#include \"${CMAKE_CURRENT_SOURCE_DIR}/stdlib/scan_float.h\"")
q7_patch(libc/stdio/vfscanf "case CT_FLOAT:"
  "case CT_FLOAT: SCAN_FLOAT(.refill = __srefill_r, .unread_byte = _ungetc_r) break;")
q7_patch(libc/stdio/vfwscanf "case CT_FLOAT:"
  "case CT_FLOAT: SCAN_FLOAT(.read_wide = _fgetwc_r, .unread_wide = _ungetwc_r) break;")
# At the end of swscanf's input, a refill loses the position, so that ungetwc faults.
q7_patch(libc/stdio/vfwscanf "fp->_r <= 0 && __ssrefill_r (ptr, fp)" "fp->_r <= 0")

# pow(-1, NaN) is NaN.
q7_patch(libm/math/e_pow "((ix-0x3ff00000)|lx)==0) return one;" "((hx-0x3ff00000)|lx)==0) return one;")
q7_patch(libm/math/ef_pow "ix==0x3f800000) return one;" "hx==0x3f800000) return one;")
# pow's shortcut for exponents from 2^31 to 2^64 loses the sign, and up to 9 bits.
q7_patch(libm/math/e_pow "iy>0x41e00000" "iy>0x43f00000")
# powf assumes overflow or underflow for bases that are too near 1 for either.
q7_patch(libm/math/ef_pow "ix<0x3f7ffff8" "ix<0x3f7ffff0")
# powf and erfcf multiply leading parts that have too many bits for the product to be exact.
q7_patch(libm/math/ef_pow "((ix>>1)|0x20000000)+0x0040000" "(((ix>>1)&0xfffff000)|0x20000000)+0x400000")
q7_patch(libm/math/ef_pow "9.6179199219e-01" 9.6191406250e-01)
q7_patch(libm/math/ef_pow "4.7017383622e-06" -1.1736857402e-04)
q7_patch(libm/math/ef_pow "(t,is&0xfffff000)" "(t,is&0xffff8000)")
q7_patch(libm/math/sf_erf "ix&0xfffff000" "ix&0xffffe000")
# math/kernels has erff; only erfcf is needed from this file.
q7_patch(libm/math/sf_erf "float erff(float x)" "static float unused_erff(float x)")
# lgammaf's reflection formula squares x, which underflows; below 2^-30 the result is -log |x|.
q7_patch(libm/math/erf_lgamma "ix<0x1c800000" "ix<0x30800000")
# jn normalizes its recurrence by j0(x), which is inaccurate near its zeros; j1(x) is not.
q7_patch(libm/math/e_jn "(t*__ieee754_j0(x)/b)"
  "fabs(b)<fabs(a) ? t*__ieee754_j1(x)/a : t*__ieee754_j0(x)/b")
q7_patch(libm/math/ef_jn "(t*__ieee754_j0f(x)/b)"
  "fabsf(b)<fabsf(a) ? t*__ieee754_j1f(x)/a : t*__ieee754_j0f(x)/b")
# remquo applies the sign to a subnormal remainder before it rounds the quotient.
q7_patch(libm/common/s_remquo "hx = sx;" "hx = 0;")
# Shifts in 32 bits.
q7_patch(libm/common/s_llround "(lsw << (" "((long long) lsw << (")
# Results between half of the smallest subnormal and the smallest one round up, not to zero.
q7_patch(libm/common/sf_scalbn "k < FLT_SMALLEST_EXP" "k < -24")
# The quotient of x and -x is negative.
q7_patch(libm/common/sf_remquo "*quo = 1;" "*quo = sxy ? -1 : 1;")
# nextafter(0, -0) is -0.
q7_patch("libm/common/s_nextafter;libm/common/sf_nextafter" "if(x==y) return x;" "if(x==y) return y;")
# The fraction of NaN is NaN.
q7_patch("libm/common/s_modf;libm/common/sf_modf" "*iptr = x*one;" "*iptr = x*one; if (isnan(x)) return x;")

# math_errhandling promises errno for domain errors and overflow.
set(with_error_helpers "\"fdlibm.h\"\n#include \"math_config.h\"")
foreach(name IN ITEMS sin cos tan)
  q7_patch(libm/math/s_${name} "return x-x;" "return __math_invalid(x);")
  q7_patch(libm/math/s_${name} [["fdlibm.h"]] ${with_error_helpers})
endforeach()
foreach(suffix IN ITEMS "" f)
  set(prefix libm/common/s${suffix})
  q7_patch("${prefix}_scalbn;${prefix}_scalbln" "return huge*" "return errno = ERANGE, huge*")
  q7_patch(${prefix}_nextafter "return x+x;" "return __math_oflow${suffix}(hx<0);")
  q7_patch(${prefix}_nextafter [["fdlibm.h"]] ${with_error_helpers})
  q7_patch(${prefix}_ilogb "return FP_ILOGB0;" "return errno = EDOM, FP_ILOGB0;")
  q7_patch(${prefix}_ilogb "return INT_MAX;" "return errno = EDOM, INT_MAX;")
endforeach()
q7_patch(libm/common/nexttowardf "force_eval = x + x;" "errno = ERANGE;")
