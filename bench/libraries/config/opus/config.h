/* What the configure script would write for --enable-fixed-point --disable-float-api. */
#define OPUS_BUILD
#define FIXED_POINT
#define DISABLE_FLOAT_API
#define VAR_ARRAYS
