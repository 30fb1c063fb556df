#include "write/judge_input.h"

void put_case_count(pen *writer, sortie_format judge, int count) {
    if (judge != SORTIE_FORMAT_HDU1180) put_format(writer, "%d\n", count);
}

void put_judge_case(pen *writer, judge_case one) {
    if (one.judge == SORTIE_FORMAT_HDU1044)
        put_format(writer, "%d %d %lld %d\n", one.width, one.height, one.limit, one.jewels);
    else put_format(writer, "%d %d\n", one.height, one.width);
    for (int i = 0; i < one.jewels; i++) put_format(writer, "%d%c", one.values[i], i + 1 < one.jewels ? ' ' : '\n');
    for (int cell = 0; cell < one.width * one.height; cell++) {
        putc(one.cells[cell], writer->out);
        if ((cell + 1) % one.width == 0) putc('\n', writer->out);
        else if (one.judge == SORTIE_FORMAT_HDU1072) putc(' ', writer->out);
    }
}
