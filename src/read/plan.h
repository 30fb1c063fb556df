/* The memory behind a plan from sortie_plan_load. */
#pragma once

#include "base/plans.h"
#include "read/text/place.h"
#include "read/text/text.h"

typedef struct {
    sortie_plan plan;
    sortie_stop *stops;  /* the plan's */
    const char *vehicle; /* or NULL */
} loaded_route;

/* A position that names its floor, whose index only a mission can tell. */
typedef struct named_floor {
    sortie_position *at;
    const char *name;
    struct named_floor *next;
} named_floor;

typedef struct {
    owned_plan whole;     /* first, so that its plan's address is this one's */
    sortie_stop *stops;   /* the whole's. A fleet's has none */
    loaded_route *routes; /* a fleet's, as they are in the file */
    int route_count;
    named_floor *floors;
    bool is_list;     /* of names, whose kinds are guesses until they are matched */
    const char *name; /* of its file */
} loaded_plan;

/* Gives the whole its routes, by the mission's vehicles or, for NULL, as in the file. False if memory runs out. */
bool plan_order_routes(loaded_plan *loaded, const sortie_mission *mission);

/* A stop of that kind, with nothing else known. */
sortie_stop unknown_stop(sortie_kind kind);

/* `name` may be NULL or empty. */
bool plan_name_floor(loaded_plan *loaded, sortie_position *at, const char *name, sortie_error *error);

/* `word` may be NULL. */
bool read_stop_kind(const char *word, sortie_kind *kind, sortie_error *error);

/* With `takes_lists`, a plan whose stops have only names is read as a list. */
bool plan_json_read(slice text, const char *path, bool takes_lists, loaded_plan *loaded, sortie_error *error);

bool plan_list_read(slice text, const char *path, loaded_plan *loaded, sortie_error *error);
