#include "read/tsplib_weights.h"

#include <math.h>

/* A coordinate is degrees and, after the point, minutes. The published optima depend on these very constants. */
static double radians(double coordinate) {
    double degrees = trunc(coordinate);
    return 3.141592 * (degrees + 5 * (coordinate - degrees) / 3) / 180;
}

static double on_the_globe(sortie_position a, sortie_position b) {
    double q1 = cos(radians(a.y) - radians(b.y)), q2 = cos(radians(a.x) - radians(b.x)),
           q3 = cos(radians(a.x) + radians(b.x));
    return floor(6378.388 * acos(fmin(1, ((1 + q1) * q2 - (1 - q1) * q3) / 2)) + 1);
}

static double distance(int type, sortie_position a, sortie_position b) {
    double squared = (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
    switch (type) {
    case TSPLIB_EUC_2D:
        return squared < 1e30 ? (double)(int64_t)(sqrt(squared) + 0.5) : sqrt(squared); /* faster than floor */
    case TSPLIB_CEIL_2D: return ceil(sqrt(squared));
    case TSPLIB_ATT: return ceil(sqrt(squared / 10));
    default: return on_the_globe(a, b);
    }
}

void tsplib_measure(int type, const sortie_position *points, int count, double *times) {
    for (int a = 0; a < count; a++)
        for (int b = 0; b < count; b++) *times++ = a == b ? 0 : distance(type, points[a], points[b]);
}
