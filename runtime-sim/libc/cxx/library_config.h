/* Precedes each source file of libc++ and libc++abi. */
#ifndef Q7_RUNTIME_SIM_LIBC_CXX_LIBRARY_CONFIG_H
#define Q7_RUNTIME_SIM_LIBC_CXX_LIBRARY_CONFIG_H

#include <stdio.h>

/* Abort messages have no floating-point numbers, so programs need not link the code for those. */
#define fprintf fiprintf
#define vfprintf vfiprintf
namespace std {
using ::fiprintf;
using ::vfiprintf;
} // namespace std

/* A program may replace operator new and keep the nothrow form, which libc++ would abort on. */
#define _LIBCPP_SRC_INCLUDE_OVERRIDABLE_FUNCTION_H
#define _LIBCPP_CAN_DETECT_OVERRIDDEN_FUNCTION 0
#define OVERRIDABLE_FUNCTION _LIBCPP_WEAK

#endif
