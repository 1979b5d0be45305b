/* What CMake would write. WITH_SIMD selects 16-bit DCT elements, as on every SIMD target. */
#define JPEG_LIB_VERSION 62
#define BITS_IN_JSAMPLE 8
#define WITH_SIMD 1
#define MEM_SRCDST_SUPPORTED 1
