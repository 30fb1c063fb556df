#include "travel/step_network.h"

#include "travel/metric.h"

#include <math.h>

enum { FINE_STEP = 1 << 25, MOST_PARTS = 1000 };

static const double TOLERANCE = 6e-8, ROOMY = 0x1p59;

bool step_network_is_directed(const sortie_mission *mission) {
    const map_ways *ways = &mission->map->ways;
    for (int i = 0; i < ways->links.count; i++)
        if (ways->links.at[i].one_way) return true;
    return ways->barred || ways->costs_on_entry || ways->is_forced || mission_exits_on_touch(mission);
}

static bool loses_little(double units, double tolerance) {
    return units - (double)whole_units(units) <= units * tolerance;
}

/* The least multiple of `parts` that makes `number` whole; `finest` if none below it does. */
static ticks divide_further(ticks parts, double number, ticks finest) {
    for (ticks more = parts; more < MIN(finest, parts * MOST_PARTS + 1); more += parts)
        if (loses_little(number * (double)more, 1e-14)) return more;
    return finest;
}

static ticks parts_for_costs(const sortie_map *map, ticks finest) {
    const double *costs = map->ways.decimal_costs;
    ticks parts = 1;
    for (int cell = 1; costs && cell < map->costs.count && parts < finest; cell++)
        if (costs[cell] > 0 && costs[cell] != costs[cell - 1]) parts = divide_further(parts, costs[cell], finest);
    return parts;
}

/* `per_time` and `longest` are in undivided units. A link that is far shorter than a step may need more than `finest`.
 */
static ticks parts_for_links(const map_ways *ways, ticks parts, ticks finest, double per_time, double longest) {
    for (int i = 0; i < ways->links.count && parts < finest; i++) {
        double units = ways->links.at[i].time * per_time;
        if (units * TOLERANCE < 1) parts = divide_further(parts, units, finest);
    }
    for (int i = 0; i < ways->links.count && parts == finest; i++) {
        double units = ways->links.at[i].time * per_time;
        while (units > 0 && units * (double)parts * TOLERANCE < 1 && longest * (double)parts * 2 < ROOMY / 16)
            finest = parts *= 2;
    }
    return parts;
}

void step_network_open(step_network *self, const sortie_mission *mission) {
    const sortie_map *map = mission->map;
    metric half = metric_of(mission->rules.moves);
    double step = 2.0 * half.straight, per_time = step * mission->rules.speed / map_cell_size(map);
    double longest = step * map->costs.count * (map->has_terrain ? UINT8_MAX : 1) * (map->ways.barred ? M_SQRT2 : 1);
    for (int i = 0; i < map->ways.links.count; i++) longest += 2 * map->ways.links.at[i].time * per_time;
    ticks finest = (ticks)ceil(FINE_STEP / step);
    ticks parts = parts_for_links(&map->ways, parts_for_costs(map, finest), finest, per_time, longest);
    self->mission = mission;
    self->half[0] = half.straight * parts;
    self->half[1] = half.diagonal * parts;
    self->per_time = per_time * (double)parts;
    self->longest = longest * (double)parts;
    self->is_built = false;
}

bool step_network_build(step_network *self) {
    if (!self->is_built)
        self->is_built = step_graph_build(&self->out, self->mission) && step_graph_reverse(&self->in, &self->out);
    return self->is_built;
}

void step_network_free(step_network *self) {
    step_graph_free(&self->out);
    step_graph_free(&self->in);
}
