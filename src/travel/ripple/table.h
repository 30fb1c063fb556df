/* A symmetric table, by one ripple a row. */
#pragma once

#include "travel/query.h"

/* Roughly how long a table takes whose rows each reach so many cells. */
double ripple_seconds(const sortie_map *map, int rows, double cells, int threads);

/* Fills the entries after the diagonal. False if it is stopped, or if the times outgrow a lane. */
bool ripple_table(const sortie_mission *mission, const table_query *query, int threads, bool avx2, meter *account);
