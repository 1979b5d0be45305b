/* Replaces newlib's wcstod and wcstof, which fail if any later character has no multibyte form. */
#include <wchar.h>
#include <wctype.h>

#define CHARACTER wchar_t
#define IS_SPACE iswspace
#define NAME(prefix, suffix) prefix##wcsto##suffix
#include "string_to_float.h"
