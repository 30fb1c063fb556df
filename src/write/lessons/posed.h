/* A mission, back in the symbols in which a judge poses it. */
#pragma once

#include "base/arena.h"
#include "write/judge_input.h"

typedef struct {
    sortie_format judge;
    const alphabet *symbols;
    const sortie_mission *mission;
    int width, height, start;
    char *cells; /* row by row */
    arena pool;  /* for all that is made of the case */
} posed_case;

/* Fails if the judge could not pose the mission. Close it either way. */
bool posed_open(posed_case *self, sortie_format judge, const sortie_mission *mission, sortie_error *error);
void posed_close(posed_case *self);

/* Says that the mission is no case of the judge. */
bool posed_refuse(const posed_case *self, sortie_error *error);

/* Off the map is wall. */
static inline char posed_at(const posed_case *self, int x, int y) {
    if (x < 0 || y < 0 || x >= self->width || y >= self->height) return self->symbols->wall;
    return self->cells[y * self->width + x];
}

/* A row of the map under its number, with cells of that many columns; for -1, the numbers of the columns. */
void put_posed_row(pen *writer, const posed_case *self, int y, int cell_width);

/* The columns that the number of a row takes. */
enum { ROW_LABEL = 5 };
