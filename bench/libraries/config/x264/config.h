/* What the configure script would write for a target without assembly or threads. */
#define HAVE_BITDEPTH8 1
#define HAVE_LOG2F 1
#define HAVE_STRTOK_R 1
#define HAVE_INTERLACED 1
#define HAVE_THREAD 0
#define HAVE_MMX 0
#define ARCH_X86 0
#define ARCH_X86_64 0
#define STACK_ALIGNMENT 16
#define BIT_DEPTH 8
#define HIGH_BIT_DEPTH 0
#define HAVE_GPL 1
#define HAVE_BITDEPTH10 0
