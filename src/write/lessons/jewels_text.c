/* The lesson of HDU 1044: the distances, the least time for each set of jewels, and the winner. */
#include "base/error.h"
#include "base/numbers.h"
#include "write/lessons/lessons.h"

#include <math.h>
#include <stdlib.h>

/* Of jewels: up to the first, every set is shown; up to the second, every set is timed. */
enum { MOST_LISTED = 4, MOST_TIMED = 16 };
enum { FITTING_SHOWN = 8, LATE_SHOWN = 3 };

typedef struct {
    unsigned members; /* a bit for each jewel in reach */
    int last;         /* of its quickest order */
    double value, time;
} jewel_set;

/* A point is a row of the table: 0 for the start, then the jewels, then the nearest exit. */
typedef struct {
    pen *writer;
    const posed_case *posed;
    const sortie_plan *plan;
    const sortie_table *table;
    double limit;
    int exit;
    int in_reach[MOST_JEWELS], count; /* points */
    double *best;                     /* by set and last jewel */
    jewel_set *sets;                  /* the quickest first */
    unsigned winner;
    int order[MOST_JEWELS], taken; /* the winner's points */
} lesson;

static double distance(const lesson *self, int from, int to) {
    if (from > to) return distance(self, to, from);
    if (from == to) return 0;
    const double *row = self->table->times + (size_t)from * self->table->count;
    double least = to < self->exit ? row[to] : INFINITY;
    for (int i = to; to == self->exit && i < self->table->count; i++) least = fmin(least, row[i]);
    return least;
}

static sortie_point jewel_at(const lesson *self, int point) {
    return sortie_mission_point(self->posed->mission, SORTIE_PRIZE, point - 1);
}

static const char *name_of(const lesson *self, int point) {
    return !point ? "@" : point == self->exit ? "<" : jewel_at(self, point).name;
}

static double time_alone(const lesson *self, int point) {
    return distance(self, 0, point) + distance(self, point, self->exit);
}

/* The least time to take a set and then go to a point. `last` is the jewel that it then leaves from. */
static double time_through(const lesson *self, unsigned members, int point, int *last) {
    double least = members ? INFINITY : distance(self, 0, point);
    for (int i = 0; i < self->count; i++) {
        if (!(members >> i & 1)) continue;
        double time = self->best[members * self->count + i] + distance(self, self->in_reach[i], point);
        if (time < least) least = time, *last = i;
    }
    return least;
}

static int by_time_then_value(const void *left, const void *right) {
    const jewel_set *a = left, *b = right;
    if (a->time != b->time) return COMPARE(a->time, b->time);
    return a->value != b->value ? COMPARE(b->value, a->value) : COMPARE(a->members, b->members);
}

static bool time_sets(lesson *self, arena *pool) {
    size_t count = (size_t)1 << self->count;
    self->best = TAKE(pool, double, count * self->count + 1);
    self->sets = TAKE_ZEROS(pool, jewel_set, count);
    if (pool->failed) return false;
    for (unsigned members = 0; members < count; members++) {
        jewel_set *set = &self->sets[members];
        for (int i = 0, before; i < self->count; i++) {
            if (!(members >> i & 1)) continue;
            self->best[members * self->count + i] = time_through(self, members ^ 1U << i, self->in_reach[i], &before);
            set->value += jewel_at(self, self->in_reach[i]).value;
        }
        set->members = members;
        set->time = time_through(self, members, self->exit, &set->last);
    }
    qsort(self->sets, count, sizeof *self->sets, by_time_then_value);
    return true;
}

/* Returns how many points it gives. */
static int quickest_order(const lesson *self, const jewel_set *set, int *points) {
    unsigned rest = set->members;
    for (int left = __builtin_popcount(rest), last = set->last; left > 0; left--) {
        points[left - 1] = self->in_reach[last];
        rest ^= 1U << last;
        time_through(self, rest, self->in_reach[last], &last);
    }
    return __builtin_popcount(set->members);
}

/* Takes it from the sets, if they were timed, and else from the plan. False if the two disagree. */
static bool find_winner(lesson *self) {
    if (!self->sets) {
        for (int i = 0; i < self->plan->stop_count; i++)
            if (self->plan->stops[i].kind == SORTIE_PRIZE) self->order[self->taken++] = self->plan->stops[i].point + 1;
        return true;
    }
    const jewel_set *best = self->sets;
    for (int i = 1; i < 1 << self->count && self->sets[i].time <= self->limit; i++)
        if (self->sets[i].value > best->value) best = &self->sets[i];
    self->winner = best->members;
    self->taken = quickest_order(self, best, self->order);
    return best->value == self->plan->score;
}

static void put_map(const lesson *self) {
    const posed_case *posed = self->posed;
    if (posed->height > MOST_DRAWN_ROWS || ROW_LABEL + 2 * posed->width > LESSON_COLUMNS) return;
    for (int y = -1; y < posed->height; y++) {
        put(self->writer, "\n");
        put_posed_row(self->writer, posed, y, 2);
    }
    put(self->writer, "\n");
}

static void put_distances(const lesson *self) {
    put(self->writer,
        "\nFirst, a breadth-first search from each point gives the distances; - is no way. A walk may cross\n"
        "the exit and other jewels, so from here on the map is not needed.\n\n   ");
    int width = 3;
    for (int from = 0; from < self->exit; from++)
        for (int to = from; to <= self->exit; to++)
            if (isfinite(distance(self, from, to)))
                width = MAX(width, 1 + format_text((char[24]){0}, 24, "%.0f", distance(self, from, to)));
    for (int to = 0; to <= self->exit; to++) put_format(self->writer, "%*s", width, name_of(self, to));
    put(self->writer, self->exit > 1 ? "    value\n" : "\n");
    for (int from = 0; from < self->exit; from++) {
        put_format(self->writer, "  %s", name_of(self, from));
        for (int to = 0; to <= self->exit; to++)
            if (isinf(distance(self, from, to))) put_format(self->writer, "%*s", width, "-");
            else put_format(self->writer, "%*.0f", width, distance(self, from, to));
        if (from) put_format(self->writer, " %8.0f", jewel_at(self, from).value);
        put(self->writer, "\n");
    }
}

static void put_out_of_reach(const lesson *self) {
    if (self->count < self->exit - 1) put(self->writer, "\n");
    for (int point = 1; point < self->exit; point++)
        if (isinf(time_alone(self, point)))
            put_format(self->writer, "Leave out %s: it is walled off.\n", name_of(self, point));
        else if (time_alone(self, point) > self->limit)
            put_format(self->writer, "Leave out %s: even alone it takes %.0f + %.0f = %.0f, which is over the limit.\n",
                       name_of(self, point), distance(self, 0, point), distance(self, point, self->exit),
                       time_alone(self, point));
}

static void put_set(const lesson *self, const jewel_set *set) {
    int points[MOST_TIMED], count = quickest_order(self, set, points);
    put_format(self->writer, "  %6.0f %9.0f  %-8s  %s", set->time, set->value,
               set->members == self->winner ? "best"
               : set->time > self->limit    ? "too late"
                                            : "fits",
               count ? "" : "none");
    for (int i = 0; i < count; i++) put(self->writer, name_of(self, points[i]));
    put(self->writer, "\n");
}

/* Keeps only the sets that are worth more than every quicker one, and returns how many. */
static int keep_records(jewel_set *sets, int count) {
    int kept = 1;
    for (int i = 1; i < count; i++)
        if (sets[i].value > sets[kept - 1].value) sets[kept++] = sets[i];
    return kept;
}

static void put_sets(lesson *self) {
    int first = 0, end = 1 << self->count;
    put(self->writer,
        "\nThen let best[set][last] be the least time to take a set of jewels and stand on its last. It is the\n"
        "least of best[set without last][other] + distance[other][last]. Add the way from last to the exit,\n"
        "and the least over each last is the time of the set.\n");
    if (!self->sets) {
        put_format(self->writer, "The %d jewels in reach make %d sets, too many to list.\n", self->count, end);
        return;
    }
    if (self->count > MOST_LISTED) {
        put_format(
            self->writer,
            "\nOf the %d sets, only one that is worth more than every quicker set can win. Nearest the limit are:\n",
            end);
        int records = keep_records(self->sets, end), fitting = 0;
        while (fitting < records && self->sets[fitting].time <= self->limit) fitting++;
        first = MAX(0, fitting - FITTING_SHOWN);
        end = MIN(records, fitting + LATE_SHOWN);
    }
    put(self->writer, "\n    time     value  verdict   the set, in its quickest order\n");
    for (int i = first; i < end; i++) put_set(self, &self->sets[i]);
}

static void put_winner(const lesson *self) {
    put_format(self->writer, "\nThe most valuable set that takes at most %.0f wins:\n\n", self->limit);
    char set[MOST_JEWELS + 1] = "";
    double time = 0;
    for (int i = 0, from = 0; i <= self->taken; i++) {
        int to = i < self->taken ? self->order[i] : self->exit;
        put_format(self->writer, "  %s to %s   ", name_of(self, from), name_of(self, to));
        if (to == self->exit) {
            put(self->writer, "in all");
        } else {
            set[i] = name_of(self, to)[0];
            put_format(self->writer, "best[%s][%c]", set, set[i]);
        }
        put_format(self->writer, " = %.0f + %.0f = %.0f\n", time, distance(self, from, to),
                   time + distance(self, from, to));
        time += distance(self, from, to);
        from = to;
    }
    if (time == self->limit) put(self->writer, "\nThat is exactly the limit, which is allowed.\n");
    if (!self->taken)
        put(self->writer, "\nThe exit is reached in time, so this is a score of 0, and not Impossible.\n");
    put_format(self->writer, "\nAnswer: The best score is %.0f.\n", self->plan->score);
}

static void put_failure(const lesson *self) {
    double direct = distance(self, 0, self->exit);
    if (self->table->count == self->exit) put(self->writer, "\nThe map has no exit.\n");
    else if (isinf(direct)) put(self->writer, "\nWalls shut the exit off from the start, so no time is enough.\n");
    else
        put_format(self->writer,
                   "\nGoing straight to the exit takes %.0f, which is over the limit, and no jewel shortens that.\n",
                   direct);
    put(self->writer, "\nAnswer: Impossible\n");
}

bool teach_jewels(pen *writer, posed_case *posed, const sortie_plan *plan, const sortie_table *table,
                  sortie_error *error) {
    lesson self = {writer,
                   posed,
                   plan,
                   table,
                   sortie_mission_rules(posed->mission).deadline,
                   1 + sortie_mission_count(posed->mission, SORTIE_PRIZE)};
    if (self.exit - 1 > MOST_JEWELS || plan->route_count ||
        has_route(plan) != (distance(&self, 0, self.exit) <= self.limit))
        return posed_refuse(posed, error);
    for (int point = 1; point < self.exit; point++)
        if (time_alone(&self, point) <= self.limit) self.in_reach[self.count++] = point;
    if (self.count <= MOST_TIMED && !time_sets(&self, &posed->pool)) return FAIL_MEMORY(error);
    if (has_route(plan) && !find_winner(&self)) return posed_refuse(posed, error);
    put_format(writer,
               "Go from the start (@) to the exit (<) within a time limit of %.0f, with the most valuable jewels.\n",
               self.limit);
    put_map(&self);
    put_distances(&self);
    if (!has_route(plan)) {
        put_failure(&self);
        return true;
    }
    put_out_of_reach(&self);
    if (self.count) put_sets(&self);
    put_winner(&self);
    return true;
}
