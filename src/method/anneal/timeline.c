#include "method/anneal/timeline.h"

int64_t timeline_refresh(chain *route, int vehicle) {
    const search_layout *layout = route->layout;
    const layout_vehicle *own = &layout->vehicle[vehicle];
    const chain_link *links = route->links;
    slot_times *times = route->times;
    chain_share *share = &route->shares[vehicle];
    if (share->has_times) return 0;
    share->has_times = true;
    int start = layout_start(layout, vehicle), end = layout_end(layout, vehicle), slots = 0;
    ticks time = own->ready, left = -route->excess[start], lateness = 0;
    times[start] = (slot_times){time};
    for (int before = start, slot; before != end; before = slot, slots++) {
        slot = links[before].next;
        tour_window window = layout_window(layout, links[slot].site, time + links[before].leg, OUTWARD);
        times[slot].stays = layout->service[links[slot].site];
        if (chain_is_charger(route, slot)) {
            ticks drain = route->excess[slot] + own->range, lack = MAX(drain - left, 0);
            times[slot].stays += (ticks)((double)lack * layout_rate(layout, vehicle, links[slot].site));
            left += lack - drain;
        }
        time += links[before].leg;
        lateness += MAX(time - window.close, 0);
        times[slot].leaves = time = CLAMP(time, window.open, window.close) + times[slot].stays;
    }
    share->lateness = lateness;
    time = times[end].latest = layout->window[end].close;
    for (int slot = links[end].previous; slot >= 0; slot = links[slot].previous) {
        time -= links[slot].leg + times[slot].stays;
        tour_window window = layout_window(layout, links[slot].site, time, INWARD);
        times[slot].latest = time = CLAMP(time, window.open, window.close);
    }
    return 6 * (int64_t)slots;
}
