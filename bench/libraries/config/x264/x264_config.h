/* What the configure script would write. */
#define X264_BIT_DEPTH 8
#define X264_CHROMA_FORMAT 0
#define X264_INTERLACED 1
#define X264_VERSION ""
