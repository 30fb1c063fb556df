/* One point, from the fields that every kind of list has. */
#pragma once

#include "read/draft/draft.h"
#include "read/points/titles.h"

/* A list while it is being read. */
typedef struct {
    mission_draft *draft;
    sortie_kind kind;
    draft_points *points;
    const node *ignored; /* the value of ignore_columns, or NULL */
    bool is_for_table;
    charger_source source;
    const node *frame; /* the first map frame with a namespace that the file names, or NULL */
    const node *floor; /* the first that it names in a mission without floors, or NULL */
} point_list;

typedef struct {
    place where;
    const node *of[FIELD_COUNT];    /* NULL where not given */
    const node *title[FIELD_COUNT]; /* as written, or NULL */
    bool is_stop;                   /* of a waypoint file of ours; then it has FIELD_KIND */
    const node *stop_name;          /* or NULL */
} point_entry;

/* A name or a key. `text` is left as it is if `given` is NULL. */
bool point_text(const node *given, const char *what, const char **text, sortie_error *error);

/* Reads a position, a name, or a mapping of fields. */
bool point_read(const node *given, sortie_kind kind, draft_point *point, mission_draft *draft);

/* Appends a point made of its fields. A dock that does not charge goes to the draft's landmarks. */
bool point_list_add(point_list *list, const point_entry *entry);

/* The same for an entry as point_read takes it. */
bool point_list_add_entry(point_list *list, const node *given);
