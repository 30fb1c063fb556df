/* The baseline for the judges: what a strong contestant submits. bench-judges hdu1072|hdu1044|hdu1180 < cases.
 * It trusts its input, which is within the judges' limits. */
/* NOLINTBEGIN(cert-err34-c) */
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { STRIDE = 54, CELLS = STRIDE * STRIDE, FIRST = 2 * STRIDE + 2, FAR = 1 << 20 };
static const int STEPS[4] = {1, -1, STRIDE, -STRIDE};

static char map[CELLS]; /* 0 outside the case */
static int rows, columns, place[128];

typedef struct {
    int cell, left, time;
} visit;

static bool read_map(bool has_numbers) {
    memset(map, 0, (size_t)(rows + 4) * STRIDE);
    for (int y = 0, number; y < rows; y++) {
        char *row = map + FIRST + y * STRIDE;
        if (!has_numbers && scanf("%50s", row) != 1) return false;
        for (int x = 0; x < columns; x++) {
            if (has_numbers && scanf("%d", &number) == 1) row[x] = (char)(number ? '0' + number : '*');
            place[row[x] & 127] = FIRST + y * STRIDE + x;
            if (row[x] == '*') row[x] = 0;
        }
    }
    return true;
}

static int nightmare(void) {
    static visit queue[64 * 7];
    char fullest[12 * STRIDE] = {0};
    int tail = 0;
    queue[tail++] = (visit){place['2'], 6, 0};
    for (const visit *at = queue; at < queue + tail; at++) {
        if (map[at->cell] == '3') return at->time;
        for (int i = 0; i < 4 && at->left > 1; i++) {
            int next = at->cell + STEPS[i], left = map[next] == '4' ? 6 : at->left - 1;
            if (!map[next] || left <= fullest[next]) continue;
            fullest[next] = (char)left;
            queue[tail++] = (visit){next, left, at->time + 1};
        }
    }
    return -1;
}

static bool is_stairs(char symbol) {
    return symbol == '|' || symbol == '-';
}

static int stairs(void) {
    static visit queue[802];
    bool seen[2][24 * STRIDE] = {{0}};
    int tail = 0;
    queue[tail++] = (visit){place['S'], 0, 0};
    for (const visit *at = queue; at < queue + tail; at++) {
        if (map[at->cell] == 'T') return at->time;
        for (int i = 0; i < 5; i++) {
            int next = at->cell + (i < 4 ? STEPS[i] : 0), odd = at->time & 1;
            if (i < 4 && is_stairs(map[next]) && ((map[next] == '|') != odd) == (i >= 2)) next += STEPS[i];
            if (!map[next] || is_stairs(map[next]) || seen[!odd][next]) continue;
            seen[!odd][next] = true;
            queue[tail++] = (visit){next, 0, at->time + 1};
        }
    }
    return -1;
}

static int jewels, limit, values[10], apart[12][12], all, best;

static void choose(int at, unsigned taken, int time, int score) {
    if (best == all || time + apart[at][jewels + 1] > limit) return;
    best = score > best ? score : best;
    for (int next = 0; next < jewels; next++)
        if (!(taken >> next & 1)) choose(next, taken | 1U << next, time + apart[at][next], score + values[next]);
}

static void collect(int number) {
    static int time[CELLS], queue[CELLS];
    int points[12];
    for (int i = 0; i < jewels + 2; i++) points[i] = place[i < jewels ? 'A' + i : i == jewels ? '@' : '<'];
    for (int from = 0; from <= jewels; from++) {
        for (int cell = 0; cell < CELLS; cell++) time[cell] = map[cell] ? FAR : 0;
        time[queue[0] = points[from]] = 0;
        for (int head = 0, tail = 1; head < tail; head++)
            for (int i = 0, cell = queue[head]; i < 4; i++)
                if (time[cell + STEPS[i]] == FAR) time[queue[tail++] = cell + STEPS[i]] = time[cell] + 1;
        for (int to = 0; to < jewels + 2; to++) apart[from][to] = time[points[to]];
    }
    best = -1;
    choose(jewels, 0, 0, 0);
    printf("%sCase %d:\n", number > 1 ? "\n" : "", number);
    if (best < 0) puts("Impossible");
    else printf("The best score is %d.\n", best);
}

int main(int count, char **arguments) {
    int cases = 0;
    if (count != 2) return 2;
    while (!strcmp(arguments[1], "hdu1180") && scanf("%d %d", &rows, &columns) == 2 && read_map(false))
        printf("%d\n", stairs());
    for (int number = scanf("%d", &cases); number >= 1 && number <= cases; number++) {
        if (!strcmp(arguments[1], "hdu1072")) {
            if (scanf("%d %d", &rows, &columns) == 2 && read_map(true)) printf("%d\n", nightmare());
        } else if (scanf("%d %d %d %d", &columns, &rows, &limit, &jewels) == 4) {
            all = 0;
            for (int i = 0; i < jewels && scanf("%d", &values[i]) == 1; i++) all += values[i];
            if (read_map(false)) collect(number);
        }
    }
    return 0;
}
/* NOLINTEND(cert-err34-c) */
