/* LAPACK, which Clp calls, reports a wrong argument to a handler that a program may replace. Its own prints through
 * Fortran's run time, which would have to be linked for that alone. */
#include <stdio.h>
#include <stdlib.h>

void xerbla_(const char *routine, const int *argument, size_t length);

void xerbla_(const char *routine, const int *argument, size_t length) {
    fprintf(stderr, "sortie: argument %d of LAPACK's %.*s is wrong\n", *argument, (int)length, routine);
    abort();
}
