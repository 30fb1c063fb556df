/* Searches from one end or both, and reads the best trips back from the labels. */
#include "method/trips/search.h"

#include <math.h>

static const double LEAST_GAIN = 1e-6;

/* Shares of the budget. The point at which two searches meet moves so that they make as many labels. */
static const double HALFWAY_STEP = 0.02, LEAST_HALF = 0.2, MOST_HALF = 0.8;

/* Leaves out the nearest visit to each prize in `skipped`, which is a memory of the label's vertex. */
static bool append_stops(const pricing *self, direction way, int index, unsigned skipped, int_vec *stops) {
    const trip_label *labels = self->pricer->halves[way].labels.at;
    int vertex = index > 0 ? labels[index].last : 0, first = stops->count;
    for (; index > 0; index = labels[index].parent) {
        if (labels[index].node >= self->trips->rules.prizes) continue;
        unsigned bit = self->space->bit_at[labels[index].last * self->space->prizes + vertex];
        if (!(skipped & bit) && !VEC_PUSH(*stops, labels[index].last)) return false;
        skipped &= ~bit;
    }
    if (way == OUTWARD && stops->count > first) reverse_ints(stops->at + first, stops->count - first);
    return true;
}

static bool list_trips(const pricing *self, trip_list *found, double *most) {
    for (const meeting *best = self->best; best <= self->best + self->space->prizes; best++) {
        int first = found->stops.count;
        *most = MAX(*most, best->gain);
        if (best->gain > LEAST_GAIN && !(append_stops(self, OUTWARD, best->outward, 0, &found->stops) &&
                                         append_stops(self, INWARD, best->inward, best->shared, &found->stops) &&
                                         VEC_PUSH(found->trips, (trip){self->kind->source, self->kind->sink, first,
                                                                       found->stops.count - first, best->time})))
            return false;
    }
    return true;
}

bool price_trips(trip_pricer *pricer, const trip_space *space, trip_kind *kind, const trip_gains *gains,
                 pricing_effort effort, trip_list *found, double *most, meter *account) {
    pricing self = {pricer, space, gains, effort, kind, .counts_stops = pricer->counts_stops};
    self.may_skip = space->is_metric && !gains->has_arcs && !tour_has(&kind->outward.rules, TRAIT_BATTERY);
    ticks budget = kind->outward.rules.vehicle.budget,
          halfway = kind->meets_halfway ? (ticks)((double)budget * kind->halfway) : NEVER;
    if ((kind->meets_halfway && !search_half(&self, INWARD, &kind->inward, budget - halfway, account)) ||
        !search_half(&self, OUTWARD, &kind->outward, halfway, account))
        return !account->stopped && pricer->counts_stops != self.counts_stops &&
               price_trips(pricer, space, kind, gains, effort, found, most, account);
    if (kind->meets_halfway && effort != PRICE_ROUGHLY) {
        double lean = log((double)pricer->halves[INWARD].labels.count / pricer->halves[OUTWARD].labels.count);
        kind->halfway = CLAMP(kind->halfway + HALFWAY_STEP * CLAMP(lean, -1, 1), LEAST_HALF, MOST_HALF);
    }
    return list_trips(&self, found, most) || meter_out_of_memory(account);
}

void pricer_free(trip_pricer *pricer) {
    for (half_search *half = pricer->halves; half < pricer->halves + 2; half++) {
        VEC_FREE(half->labels);
        VEC_FREE(half->settled);
        for (int vertex = 0; vertex <= MOST_TRIP_PRIZES; vertex++) VEC_FREE(half->at[vertex].list);
    }
    VEC_FREE(pricer->queue);
    for (int bucket = 0; bucket < TIME_BUCKETS; bucket++) VEC_FREE(pricer->buckets[bucket]);
    VEC_FREE(pricer->worth);
    VEC_FREE(pricer->choices);
}
