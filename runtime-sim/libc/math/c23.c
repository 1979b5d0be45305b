/* Functions of C23 that newlib lacks and clang's built-ins call. */
#include <math.h>

/* Software double always rounds to nearest even. */
double roundeven(double x) { return rint(x); }

/* These two pass a NaN on, and put -0 below +0. */
double fmaximum(double x, double y) { return isnan(x) || x > y || (x == y && signbit(y)) ? x : y; }
double fminimum(double x, double y) { return -fmaximum(-x, -y); }

double fmaximum_num(double x, double y) { return isnan(x) ? y : isnan(y) ? x : fmaximum(x, y); }
double fminimum_num(double x, double y) { return -fmaximum_num(-x, -y); }
