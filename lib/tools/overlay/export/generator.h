/* q7-export-overlay: writes the instruction tables as an xtensa-modules.c for GNU binutils. */
#ifndef Q7_LIB_TOOLS_OVERLAY_EXPORT_GENERATOR_H
#define Q7_LIB_TOOLS_OVERLAY_EXPORT_GENERATOR_H

#include "lib/support/tool.h"

q7_bytes generate_overlay(void);

#endif
