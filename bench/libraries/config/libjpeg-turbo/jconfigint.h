/* What CMake would write. */
#define INLINE inline __attribute__((always_inline))
#define SIZEOF_SIZE_T __SIZEOF_SIZE_T__
#define FALLTHROUGH
#define BUILD "0"
#define PACKAGE_NAME "libjpeg-turbo"
#define VERSION "2.1.5"
