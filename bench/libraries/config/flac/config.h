/* What CMake would write for a target without assembly. */
#define HAVE_LROUND 1
#define FLAC__NO_ASM 1
