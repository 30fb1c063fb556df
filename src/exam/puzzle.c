#include "exam/puzzle.h"

#include <stdlib.h>

judge_terms judge_terms_of(sortie_format judge) {
    return judge == SORTIE_FORMAT_HDU1072   ? (judge_terms){8, 300, 80}
           : judge == SORTIE_FORMAT_HDU1044 ? (judge_terms){PUZZLE_SIDE, 10, 240}
                                            : (judge_terms){20, 150, 64};
}

int puzzle_find(const puzzle *map, int symbol) {
    const char *found = memchr(map->cells, symbol, area_of(map));
    return found ? (int)(found - map->cells) : -1;
}

int puzzle_step(const puzzle *map, int cell, int direction) {
    switch (direction) {
    case 0: return (cell + 1) % map->width ? cell + 1 : -1;
    case 1: return cell + map->width < area_of(map) ? cell + map->width : -1;
    case 2: return cell % map->width ? cell - 1 : -1;
    default: return cell >= map->width ? cell - map->width : -1;
    }
}

bool puzzle_touches_stairs(const puzzle *map, int cell) {
    for (int direction = 0; direction < 4; direction++) {
        int next = puzzle_step(map, cell, direction);
        if (next >= 0 && is_staircase(map->cells[next])) return true;
    }
    return false;
}

void puzzle_flood(const puzzle *map, int from, char dead_end, int *steps) {
    int queue[PUZZLE_CELLS], tail = 0;
    memset(steps, -1, area_of(map) * sizeof *steps);
    steps[queue[tail++] = from] = 0;
    for (int head = 0; head < tail; head++) {
        int cell = queue[head];
        if (head && map->cells[cell] == dead_end) continue;
        for (int direction = 0; direction < 4; direction++) {
            int next = puzzle_step(map, cell, direction);
            if (next >= 0 && map->cells[next] != WALL && steps[next] < 0) steps[queue[tail++] = next] = steps[cell] + 1;
        }
    }
}

static int spell(sortie_format judge, char cell) {
    static const char BY_DIGIT[] = {WALL, FLOOR, START, EXIT, RESET, '\0'};
    if (judge == SORTIE_FORMAT_HDU1072) return '0' + (int)(strchr(BY_DIGIT, cell) - BY_DIGIT);
    if (judge == SORTIE_FORMAT_HDU1044) return cell;
    return cell == START ? 'S' : cell == EXIT ? 'T' : cell;
}

static void write_puzzle(FILE *out, const puzzle *map) {
    if (map->judge == SORTIE_FORMAT_HDU1044)
        fprintf(out, "\n%d %d %d %d\n", map->width, map->height, map->limit, map->jewels);
    else fprintf(out, "%d %d\n", map->height, map->width);
    for (int i = 0; i < map->jewels; i++) fprintf(out, "%d%c", map->values[i], i + 1 < map->jewels ? ' ' : '\n');
    for (int cell = 0; cell < area_of(map); cell++) {
        putc(spell(map->judge, map->cells[cell]), out);
        if ((cell + 1) % map->width == 0) putc('\n', out);
        else if (map->judge == SORTIE_FORMAT_HDU1072) putc(' ', out);
    }
}

char *puzzles_as_text(const puzzle *cases, int count) {
    char *text = NULL;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    if (!out) return NULL;
    if (cases->judge != SORTIE_FORMAT_HDU1180) fprintf(out, "%d\n", count);
    for (int i = 0; i < count; i++) write_puzzle(out, &cases[i]);
    bool is_whole = !ferror(out);
    if (fclose(out) == 0 && is_whole) return text;
    free(text);
    return NULL;
}
