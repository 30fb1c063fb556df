/* The parts that plans, audits and inspections share as JSON. */
#pragma once

#include "view/ground.h"
#include "write/pen.h"

/* `key` comes with its punctuation. A number that is not finite is null. */
void put_field(pen *writer, const char *key, double number);

/* The same for users' text. For NULL, the first writes null, and the second nothing at all. */
void put_text_field(pen *writer, const char *key, const char *text);
void put_text_if_any(pen *writer, const char *key, const char *text);

/* A list of their names. */
void put_prizes(pen *writer, const sortie_mission *mission, const int *prizes, int count);

/* Each is a further key of an open object. A plan with no path adds none, nor does a place with no position. */
void put_at(pen *writer, const sortie_mission *mission, sortie_position at);
void put_path(pen *writer, const sortie_plan *plan);
void put_stops_and_path(pen *writer, const sortie_mission *mission, const sortie_plan *plan);

/* No key if there are none. */
void put_warnings(pen *writer, const sortie_mission *mission);

void put_reason(pen *writer, const sortie_mission *mission, const sortie_reason *reason);

/* As an object with `at` and, if there are floors, `floor`. */
void put_point(pen *writer, const sortie_mission *mission, sortie_position at);
