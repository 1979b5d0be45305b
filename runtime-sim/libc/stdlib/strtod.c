/* Replaces newlib's strtod and strtof; the latter rounds twice. */
#include <ctype.h>
#include <stdlib.h>

#define CHARACTER char
#define IS_SPACE(character) isspace((unsigned char)(character))
#define NAME(prefix, suffix) prefix##strto##suffix
#include "string_to_float.h"
