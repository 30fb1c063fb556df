/* How routes are told apart: one alone by its charge, and those of a fleet by colour and then by dashes. */
#include "draw/scene.h"

#include <math.h>

/* Okabe and Ito's, less the yellow, which is faint on paper and stands for charging. */
static const uint32_t COLOURS[VEHICLE_COLOURS] = {ROUTE, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00, INK};

/* In widths of the line, whose round caps add one to each dash. */
static const double DASHES[][4] = {{0}, {4, 3.5, 4, 3.5}, {0, 2.5, 0, 2.5}, {5, 3, 0, 3}};

void paint_routes(const crew *team, painted_route *routes) {
    for (int i = 0; i < team->count; i++) {
        const crew_member *one = &team->members[i];
        sortie_rules rules = sortie_mission_rules(one->mission);
        uint32_t colour = team->report ? ALERT : COLOURS[i % VEHICLE_COLOURS];
        int round = i / VEHICLE_COLOURS; /* shifts the tracks, so that dashes lie on a line of another colour */
        routes[i] = (painted_route){one->mission,
                                    one->plan,
                                    rules,
                                    colour,
                                    .tint = team->is_fleet ? colour : 0,
                                    .shows_charge = !team->is_fleet && !team->report && isfinite(rules.battery),
                                    .dashes = team->report ? 1 : round % COUNT_OF(DASHES),
                                    .track = (i + round) % VEHICLE_COLOURS};
        const char *name = one->name ? one->name : "route";
        bool is_number = !name[strspn(name, "0123456789")]; /* which would pass for a stop's */
        format_text(routes[i].name, sizeof routes[i].name, "%s%.60s", is_number ? "vehicle " : "", name);
    }
}

painted_route paint_par(const scene *view) {
    const painted_route *trap = view->routes;
    return (painted_route){trap->mission, sortie_report_par(view->team->report), trap->rules, ROUTE,
                           .track = trap->plan->path_length > 1};
}

void set_dashes(cairo_t *cr, const painted_route *route, double width, double along) {
    double lengths[COUNT_OF(*DASHES)];
    for (int i = 0; i < COUNT_OF(lengths); i++) lengths[i] = width * DASHES[route->dashes][i];
    cairo_set_dash(cr, lengths, route->dashes ? COUNT_OF(lengths) : 0, along);
}

uint32_t route_colour(const painted_route *route, double battery) {
    static const uint32_t RAMP[] = {0xfca636, 0xe16462, 0x9c179e, 0x2a0a8f}; /* lightness falls evenly */
    if (!route->shows_charge) return route->colour;
    double full = route->rules.battery, along = full > 0 ? 3 * fmin(fmax(battery / full, 0), 1) : 0;
    int below = along < 3 ? (int)along : 2;
    return blend(RAMP[below], RAMP[below + 1], along - below);
}
