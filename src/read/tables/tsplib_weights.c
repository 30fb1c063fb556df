#include "read/tables/tsplib_weights.h"

#include <math.h>
#include <stdint.h>

/* A coordinate is degrees and, after the point, minutes. The published optima depend on these very constants. */
static double radians(double coordinate) {
    double degrees = trunc(coordinate);
    return 3.141592 * (degrees + 5 * (coordinate - degrees) / 3) / 180;
}

static double on_the_globe(const double *a, const double *b) {
    double q1 = cos(radians(a[1]) - radians(b[1])), q2 = cos(radians(a[0]) - radians(b[0])),
           q3 = cos(radians(a[0]) + radians(b[0]));
    return floor(6378.388 * acos(fmin(1, ((1 + q1) * q2 - (1 - q1) * q3) / 2)) + 1);
}

/* Faster than floor. */
static double nearest_whole(double length) {
    return length < 1e15 ? (double)(int64_t)(length + 0.5) : length;
}

static double distance(int type, const double *a, const double *b) {
    double dx = fabs(a[0] - b[0]), dy = fabs(a[1] - b[1]), squared = dx * dx + dy * dy;
    switch (type) {
    case TSPLIB_EUC_2D: return nearest_whole(sqrt(squared));
    case TSPLIB_CEIL_2D: return ceil(sqrt(squared));
    case TSPLIB_ATT: return ceil(sqrt(squared / 10));
    case TSPLIB_MAN_2D: return nearest_whole(dx + dy);
    case TSPLIB_MAX_2D: return nearest_whole(fmax(dx, dy));
    case TSPLIB_EUC_3D: return nearest_whole(sqrt(squared + (a[2] - b[2]) * (a[2] - b[2])));
    case TSPLIB_MAN_3D: return nearest_whole(dx + dy + fabs(a[2] - b[2]));
    case TSPLIB_MAX_3D: return nearest_whole(fmax(fmax(dx, dy), fabs(a[2] - b[2])));
    default: return on_the_globe(a, b);
    }
}

void tsplib_measure(int type, const double *coordinates, int from, int count, double *times) {
    size_t axes = tsplib_axes(type);
    for (int to = 0; to < count; to++)
        times[to] = from == to ? 0 : distance(type, coordinates + from * axes, coordinates + to * axes);
}
