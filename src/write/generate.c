/* Random input within each judge's promises. Densities vary from case to case, so that the traps all turn up. */
#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/random.h"
#include "write/judge_input.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SIDES = 50, LARGEST_SIDE = 8192 };

typedef struct {
    int width, height;
} shape;

typedef struct {
    pen writer;
    rng random;
    shape size;
    char *cells;
} maker;

static int by_area(const void *left, const void *right) {
    const shape *a = left, *b = right;
    return a->width * a->height != b->width * b->height ? COMPARE(a->width * a->height, b->width * b->height)
                                                        : COMPARE(a->width, b->width);
}

static int list_shapes(int least, int most, int least_area, shape *shapes) {
    int sides = MIN(most - least + 1, MOST_SIDES), count = 0;
    for (int i = 0; i < sides * sides; i++) {
        shape size = {least + (most - least) * (i % sides) / MAX(sides - 1, 1),
                      least + (most - least) * (i / sides) / MAX(sides - 1, 1)};
        if (size.width * size.height >= least_area) shapes[count++] = size;
    }
    qsort(shapes, count, sizeof *shapes, by_area);
    return count;
}

static int free_cell(maker *make, const char *ground) {
    for (;;) {
        int cell = rng_below(&make->random, make->size.width * make->size.height);
        if (strchr(ground, make->cells[cell])) return cell;
    }
}

static int steps_apart(const maker *make, int a, int b) {
    return abs(a % make->size.width - b % make->size.width) + abs(a / make->size.width - b / make->size.width);
}

/* Covers the map with floor, walls and extras in those percentages, and puts each of `marks` on a cell of its own. The
 * first two, the start and the exit, tend to lie far apart. */
static void scatter(maker *make, const char *floor_wall_extra, int walls, int extras, const char *marks) {
    int cells = make->size.width * make->size.height;
    for (int i = 0; i < cells; i++) {
        int roll = rng_below(&make->random, 100);
        make->cells[i] = floor_wall_extra[roll < walls ? 1 : roll < walls + extras ? 2 : 0];
    }
    for (int placed = 0, first = 0; marks[placed]; placed++) {
        int cell = free_cell(make, floor_wall_extra);
        for (int tries = placed == 1 ? rng_below(&make->random, 8) : 0; tries > 0; tries--) {
            int other = free_cell(make, floor_wall_extra);
            if (steps_apart(make, first, other) > steps_apart(make, first, cell)) cell = other;
        }
        if (!placed) first = cell;
        make->cells[cell] = marks[placed];
    }
}

static void make_nightmare(maker *make) {
    int walls = rng_below(&make->random, 30), resets = rng_between(&make->random, 3, 25);
    scatter(make, "104", walls, resets, "23");
    put_judge_case(&make->writer,
                   (judge_case){SORTIE_FORMAT_HDU1072, make->size.width, make->size.height, make->cells});
}

static void make_jewels(maker *make) {
    int around = 2 * (make->size.width + make->size.height),
        most = MIN(make->size.width * make->size.height - 2, PROMISED_JEWELS);
    int jewels = rng_chance(&make->random, 0.5) ? most : rng_between(&make->random, 1, most);
    char marks[] = "@<ABCDEFGHIJ";
    marks[2 + jewels] = '\0';
    scatter(make, ".*.", rng_below(&make->random, 35), 0, marks);
    int limit = rng_between(&make->random, 1, around), values[PROMISED_JEWELS];
    for (int i = 0; i < jewels; i++) values[i] = rng_between(&make->random, 1, 100);
    put(&make->writer, "\n");
    put_judge_case(&make->writer, (judge_case){SORTIE_FORMAT_HDU1044, make->size.width, make->size.height, make->cells,
                                               limit, jewels, values});
}

/* The judge never puts two stairs side by side. */
static void make_stairs(maker *make) {
    int width = make->size.width, walls = rng_below(&make->random, 30), stairs = rng_between(&make->random, 5, 30);
    scatter(make, ".*|", walls, stairs, "ST");
    for (int i = 0; i < width * make->size.height; i++) {
        if (!is_staircase(make->cells[i])) continue;
        bool is_crowded =
            (i % width && is_staircase(make->cells[i - 1])) || (i >= width && is_staircase(make->cells[i - width]));
        make->cells[i] = *(is_crowded ? "." : rng_chance(&make->random, 0.5) ? "|" : "-");
    }
    put_judge_case(&make->writer, (judge_case){SORTIE_FORMAT_HDU1180, width, make->size.height, make->cells});
}

bool sortie_generate(FILE *out, const sortie_generator *generator, sortie_error *error) {
    if (!GIVEN(out, error) || !GIVEN(generator, error)) return false;
    static const struct {
        int least_area;
        void (*make)(maker *);
    } JUDGES[] = {{2, make_nightmare}, {3, make_jewels}, {2, make_stairs}};
    if (!sortie_format_is_judge(generator->judge)) return FAIL(error, "only the judges' formats can be generated");
    unsigned judge = generator->judge - SORTIE_FORMAT_HDU1072;
    int least = MAX(generator->least_side, 1),
        most = generator->most_side ? generator->most_side : MAX(promised_side(generator->judge), least);
    if (most < 2 || most > LARGEST_SIDE || least > most)
        return FAIL(error, "the size must be from 2 to %d, and no less than the least size", LARGEST_SIDE);
    if (generator->cases < 0) return FAIL(error, "the number of cases must not be negative");
    maker make = {{.out = out}, {generator->seed}, .cells = NEW(char, (size_t)most *most)};
    if (!make.cells) return FAIL_MEMORY(error);

    shape shapes[MOST_SIDES * MOST_SIDES];
    int64_t count = list_shapes(least, most, JUDGES[judge].least_area, shapes);
    put_case_count(&make.writer, generator->judge, generator->cases);
    for (int i = 0; i < generator->cases && pen_lift(&make.writer); i++) {
        make.size = shapes[generator->cases > 1 ? i * (count - 1) / (generator->cases - 1) : count - 1];
        JUDGES[judge].make(&make);
    }
    memory_free(make.cells);
    if (!pen_lift(&make.writer)) error_set(error, SORTIE_FILE_ERROR, "cannot write the cases");
    return pen_lift(&make.writer);
}
