/* What Meson would write for a target without assembly or threads. */
#define PACKAGE "pixman"
#define PIXMAN_NO_TLS 1
