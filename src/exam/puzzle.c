#include "exam/puzzle.h"

#include <stdlib.h>

judge_terms judge_terms_of(sortie_format judge) {
    return judge == SORTIE_FORMAT_HDU1072   ? (judge_terms){300, 80}
           : judge == SORTIE_FORMAT_HDU1044 ? (judge_terms){10, 240}
                                            : (judge_terms){150, 64};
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

static char spell(const alphabet *symbols, char cell) {
    switch (cell) {
    case WALL: return symbols->wall;
    case FLOOR: return symbols->floor;
    case START: return symbols->start;
    case EXIT: return symbols->goal;
    case RESET: return symbols->chargers[0];
    default: return cell;
    }
}

static void put_puzzle(pen *writer, const puzzle *map) {
    char cells[PUZZLE_CELLS];
    for (int cell = 0; cell < area_of(map); cell++) cells[cell] = spell(judge_alphabet(map->judge), map->cells[cell]);
    if (map->judge == SORTIE_FORMAT_HDU1044) put(writer, "\n");
    put_judge_case(writer,
                   (judge_case){map->judge, map->width, map->height, cells, map->limit, map->jewels, map->values});
}

char *puzzles_as_text(const puzzle *cases, int count) {
    char *text = NULL;
    size_t size;
    pen writer = {open_memstream(&text, &size)};
    if (!writer.out) return NULL;
    put_case_count(&writer, cases->judge, count);
    for (int i = 0; i < count; i++) put_puzzle(&writer, &cases[i]);
    bool is_whole = pen_lift(&writer);
    if (fclose(writer.out) == 0 && is_whole) return text;
    free(text);
    return NULL;
}
