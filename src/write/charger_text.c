#include "write/charger_text.h"

#include "view/docks.h"
#include "view/times.h"

#include <string.h>

enum { MOST_KINDS = 4 };

/* Chargers that are told in the same words. */
typedef struct {
    char terms[200]; /* each after ", " */
    int first, count;
} charger_kind;

static charger_kind kind_of(const sortie_mission *mission, int charger, bool is_shared) {
    sortie_charging charging = sortie_mission_charging(mission, 0, charger);
    charger_kind kind = {"", charger};
    char *text = kind.terms, *end = text + sizeof kind.terms;
    double ceiling = ceiling_of(&charging), time = time_to_reach(&charging, ceiling);
    if (ceiling < sortie_mission_rules(mission).battery)
        text += format_text(text, end - text, ", up to %s", CHARGE(mission, ceiling));
    else if (time > 0) text += format_text(text, end - text, ", full");
    if (time > 0)
        text +=
            format_text(text, end - text, " in %s%s", DURATION(mission, time), charging.count > 1 ? " on a curve" : "");
    if (charging.dock_time > 0)
        text += format_text(text, end - text, ", docking in %s", DURATION(mission, charging.dock_time));
    if (is_shared && time + charging.dock_time > 0)
        format_text(text, end - text, ", %s at a time", isinf(charging.slots) ? "any number" : SHORT(charging.slots));
    return kind;
}

/* Returns how many kinds there are, or 0 if they are too many to tell. */
static int sort_chargers(const sortie_mission *mission, bool are_shared, charger_kind *kinds) {
    int count = 0;
    for (int i = 0; i < sortie_mission_count(mission, SORTIE_CHARGER); i++) {
        charger_kind own = kind_of(mission, i, are_shared);
        int k = 0;
        while (k < count && strcmp(kinds[k].terms, own.terms) != 0) k++;
        if (k == MOST_KINDS) return 0;
        if (k == count) kinds[count++] = own;
        kinds[k].count++;
    }
    return count;
}

void put_charger_terms(pen *writer, const sortie_mission *mission, bool are_shared) {
    if (!sortie_mission_count(mission, SORTIE_CHARGER)) return;
    charger_kind kinds[MOST_KINDS];
    int count = sort_chargers(mission, are_shared, kinds);
    if (count <= 1) {
        put(writer, count ? kinds->terms : " of many kinds");
        return;
    }
    for (const charger_kind *kind = kinds; kind < kinds + count; kind++) {
        const char *name = sortie_mission_point(mission, SORTIE_CHARGER, kind->first).name;
        put(writer, kind == kinds ? " (" : "; ");
        if (name && kind->count == 1) put_printable(writer, name);
        else put_format(writer, "%d of them", kind->count);
        put_format(writer, ":%s", kind->terms[0] ? kind->terms + 1 : " full at once");
    }
    put(writer, ")");
}
