/* A judge's input, as `generate`, `extract` and `test` all write it. */
#pragma once

#include "view/alphabet.h"
#include "write/pen.h"

/* The judges promise no more than these. The reader takes more. */
enum { PROMISED_JEWELS = 10, LONGEST_PROMISED_SIDE = 50 };

static inline int promised_side(sortie_format judge) {
    return judge == SORTIE_FORMAT_HDU1072 ? 8 : judge == SORTIE_FORMAT_HDU1180 ? 20 : LONGEST_PROMISED_SIDE;
}

static inline bool is_staircase(char cell) {
    return cell == '|' || cell == '-';
}

typedef struct {
    sortie_format judge;
    int width, height;
    const char *cells; /* row by row, in the judge's symbols */
    long long limit;   /* the rest is only for HDU 1044 */
    int jewels;
    const int *values;
} judge_case;

/* What comes before the cases. */
void put_case_count(pen *writer, sortie_format judge, int count);

void put_judge_case(pen *writer, judge_case one);
