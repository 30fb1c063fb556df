/* From the columns and keys of a list to the fields of a point: each is taken, passed over or refused. */
#pragma once

#include "read/points/point.h"

bool field_is_ignored(const point_list *list, const node *title);

/* Sets a field, with the unit and the sense of its title. Fails if another title has set it. */
bool field_put(point_list *list, const point_title *title, const node *value, point_entry *entry);

/* A bare number takes the unit of its title, and so do those in a list. NULL if memory runs out. */
const node *field_with_unit(const node *value, const char *unit, arena *pool);

/* Fails for a title that means no field, and the value under it that looks like a rule. */
bool field_refuse_rule(const point_list *list, const char *noun, const node *title, const node *value);

/* Fails if a title that means no field is a slip for one that does. */
bool field_check_spelling(const point_list *list, const char *noun, const node *title);

/* `value` names a frame, or is a header that does. Fails unless it is the map's. */
bool field_check_frame(point_list *list, const node *title, const node *value);
