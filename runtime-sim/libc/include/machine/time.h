/* What <time.h> needs from the machine, and the part of C11 that newlib lacks. */
#ifndef _MACHTIME_H_
#define _MACHTIME_H_

#define _CLOCKS_PER_SEC_ 1000000
#define TIME_UTC 1

struct timespec;
#ifdef __cplusplus
extern "C"
#endif
    int timespec_get(struct timespec *, int);

#endif
