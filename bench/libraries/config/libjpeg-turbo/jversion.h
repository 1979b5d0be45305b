/* What CMake would write. Only error messages use these strings. */
#define JVERSION "6b"
#define JCOPYRIGHT ""
#define JCOPYRIGHT_SHORT ""
