/* The settings of the conformance kit. Edit them here, or give them with -D. */
#ifndef KIT_CONFIG_H
#define KIT_CONFIG_H

/* To leave out an intrinsic or an instruction that the compiler or the assembler rejects, define
   KIT_OMIT_ and its name, such as KIT_OMIT_IVP_MULANX16 or KIT_OMIT_DEPBITS. */

/* For a small memory: only the cases whose index is KIT_PART modulo KIT_PART_COUNT are compiled. */
#ifndef KIT_PART_COUNT
#define KIT_PART_COUNT 1
#endif
#ifndef KIT_PART
#define KIT_PART 0
#endif

/* Local data RAM, for the 1,024 bytes that loads, stores and gathers access. */
#ifndef KIT_DATA_SECTION
#define KIT_DATA_SECTION ".dram0.data"
#endif

/* The section of the timed code, which is run three times before it is measured. */
#ifndef KIT_TEXT_SECTION
#define KIT_TEXT_SECTION ".text"
#endif

#ifndef KIT_REPORT_BYTES
#define KIT_REPORT_BYTES (2048 * 1024 / KIT_PART_COUNT + 32 * 1024)
#endif

/* Whether to run the instructions whose result is unknown, at which q7-sim stops. */
#ifndef KIT_RECORDS_UNKNOWN
#ifdef __Q7__
#define KIT_RECORDS_UNKNOWN 0
#else
#define KIT_RECORDS_UNKNOWN 1
#endif
#endif

#endif
