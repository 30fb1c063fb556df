/* Lists of points: written in a mission, or in a file of their own. */
#pragma once

#include "read/draft.h"

/* The fields of an entry, and the columns of a CSV file. */
typedef enum { FIELD_NAME, FIELD_AT, FIELD_YAW, FIELD_VALUE, FIELD_SERVICE, FIELD_REQUIRED, FIELD_COUNT } point_field;

/* Reads a position, a name, or a mapping of fields. Only a prize may have the fields from FIELD_VALUE on. */
bool point_read(const node *entry, sortie_kind kind, draft_point *point, sortie_error *error);

/* Appends a point made of its fields, which are NULL where not given. */
bool point_list_add(const node *const *fields, place where, sortie_kind kind, draft_points *points,
                    sortie_error *error);

/* Appends the points of a list, or of the file that `value` names. */
bool point_list_read(const node *value, sortie_kind kind, draft *plan, draft_points *points);
