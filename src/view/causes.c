#include "view/causes.h"

#include "base/position_text.h"
#include "view/kinds.h"
#include "view/level.h"

const char *cause_word(sortie_cause cause) {
    static const char *const WORDS[] = {NULL, "door", "one-way", "link", "exit", "start", "wall"};
    return WORDS[cause.kind];
}

/* Of the link with no way back that has an end there; NULL if there are several, as the cause does not say which. */
static const char *link_name(const sortie_map *map, sortie_position at) {
    const char *name = NULL;
    for (int i = 0, found = 0; i < sortie_map_link_count(map); i++) {
        sortie_link link = sortie_map_link(map, i);
        if ((link.one_way || link.forced) && (is_same_position(link.from, at) || is_same_position(link.to, at)))
            name = found++ ? NULL : link.name;
    }
    return name;
}

const char *cause_name(const sortie_mission *mission, sortie_cause cause) {
    if (cause.kind == SORTIE_CAUSE_LINK) return link_name(sortie_mission_map(mission), cause.at);
    return sortie_mission_point(mission, cause.kind == SORTIE_CAUSE_DOOR ? SORTIE_DOOR : SORTIE_GOAL, cause.point).name;
}

/* Such as "the door Gate at [3, 1]". */
static cause_text format_thing(const sortie_mission *mission, const char *noun, const char *name, sortie_position at) {
    cause_text made;
    format_text(made.text, sizeof made.text, "the %s %.100s%sat %s", noun, name ? name : "", name ? " " : "",
                POSITION(sortie_mission_map(mission), at));
    return made;
}

static cause_text format_cause(const sortie_mission *mission, sortie_cause cause) {
    return format_thing(mission, cause.kind == SORTIE_CAUSE_ONE_WAY ? "one-way floor" : cause_word(cause),
                        cause_name(mission, cause), cause.at);
}

cause_text format_obstacle(const sortie_mission *mission, sortie_cause obstacle) {
    cause_text made = {""};
    if (!obstacle.kind) return made;
    made = format_cause(mission, obstacle);
    size_t used = strlen(made.text);
    if (obstacle.kind == SORTIE_CAUSE_DOOR)
        format_text(made.text + used, sizeof made.text - used, ", which %s",
                    terms_of(sortie_mission_door(mission, obstacle.point)).text);
    if (obstacle.kind == SORTIE_CAUSE_EXIT)
        format_text(made.text + used, sizeof made.text - used, ", which ends the level");
    return made;
}

static cause_text format_lost(const sortie_mission *mission, sortie_why why) {
    sortie_point lost = sortie_mission_point(mission, why.lost_kind, why.lost);
    const char *noun = why.lost_kind == SORTIE_PRIZE  ? "required prize"
                       : why.lost_kind == SORTIE_GOAL ? "goal"
                                                      : "start";
    return format_thing(mission, noun, lost.name, lost.at);
}

/* What follows from a start, or from a step with no way back. */
static cause_text format_loss(const sortie_mission *mission, sortie_why why) {
    cause_text made = {"no walk does all that is required, as keys run out or ways lead only one way"};
    if (why.lost >= 0)
        format_text(made.text, sizeof made.text, "%s is %s%s", format_lost(mission, why).text,
                    why.obstacle.kind ? "cut off by " : "out of reach", format_obstacle(mission, why.obstacle).text);
    return made;
}

static cause_text format_spending(const sortie_mission *mission, sortie_why why) {
    sortie_door door = sortie_mission_door(mission, why.cause.point);
    cause_text made, count = {"the key"};
    if (door.count > 1) format_text(count.text, sizeof count.text, "%d x", door.count);
    format_text(made.text, sizeof made.text, "Once %s %.100s is spent on %s, %s%s.", count.text, door.key,
                format_cause(mission, why.cause).text,
                why.obstacle.kind ? format_cause(mission, why.obstacle).text : "too few are left to finish",
                why.obstacle.kind ? " stays shut" : "");
    return made;
}

cause_text format_why(const sortie_mission *mission, const sortie_report *report) {
    sortie_why why = sortie_report_why(report);
    const sortie_plan *trap = sortie_report_trap(report);
    if (why.cause.kind == SORTIE_CAUSE_DOOR) return format_spending(mission, why);
    cause_text made, loss = format_loss(mission, why);
    if (why.cause.kind == SORTIE_CAUSE_START) {
        format_text(made.text, sizeof made.text, "From the start, %s.", loss.text);
    } else if (why.cause.kind == SORTIE_CAUSE_EXIT) {
        format_text(made.text, sizeof made.text, "The level ends at %s while %s is still to be taken.",
                    format_cause(mission, why.cause).text,
                    why.lost >= 0 ? format_lost(mission, why).text : "a required prize");
    } else {
        const sortie_position *step = trap->path + trap->path_length - 2;
        format_text(made.text, sizeof made.text, "The step from %s to %s has no way back, because of %s, and then %s.",
                    POSITION(sortie_mission_map(mission), step[0]), POSITION(sortie_mission_map(mission), step[1]),
                    why.cause.kind == SORTIE_CAUSE_LINK ? format_cause(mission, why.cause).text : "one-way floor",
                    loss.text);
    }
    return made;
}
