/* The one parser of floating-point numbers, behind strtod, wcstod, scanf and wscanf. */
#ifndef Q7_RUNTIME_SIM_LIBC_STDLIB_PARSE_FLOAT_H
#define Q7_RUNTIME_SIM_LIBC_STDLIB_PARSE_FLOAT_H

#include <stdbool.h>
#include <stddef.h>

/* Returns the character at index, or one that no number contains if the input ends before it.
   From call to call, index stays or grows by one. */
typedef int character_reader(void *input, size_t index);

/* Parses the longest prefix of input that is a number, and returns its length, or 0 if there is
   none. Stores the rounded float or double, or else 0, in *result, and ERANGE in *error_number on
   overflow or underflow. */
size_t __q7_parse_float(character_reader *read_character, void *input, bool is_double, void *result,
                        int *error_number);

#endif
