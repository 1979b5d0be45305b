/* Compares the core that an object or a program records with the one in use. */
#ifndef Q7_LIB_ELF_CORE_CHECK_H
#define Q7_LIB_ELF_CORE_CHECK_H

#include "lib/elf/object.h"
#include "lib/isa/core_file.h"

/* Loads a core file that has encodings or no instruction set; `defaults` has the parameters that it
   omits. Like the two checks, this reports a fatal error on failure. */
const q7_core *q7_require_core_file(const char *path, q7_core defaults);

/* The object's code must be encoded for the loaded core. */
void q7_check_instruction_set(const q7_object *object);
/* The parameters that the object was compiled with, if any, must be those of `core`. */
void q7_check_core_parameters(const q7_object *object, const q7_core *core);

#endif
