/* Inlining the checksum for every variable would take two thirds of the compile time. */
static __attribute__((noinline)) void transparent_crc(unsigned long long value, char *name,
                                                      int verbose);
