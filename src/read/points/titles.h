/* What the columns and keys of a list of points are called, and which of the others look like rules. */
#pragma once

#include "read/text/node.h"

enum { WINDOW_FIELDS = 3, NUMBERED_WINDOWS = 4 }; /* window, open and close; as far as open4 */

typedef enum {
    FIELD_NAME,
    FIELD_AT,
    FIELD_FLOOR,
    FIELD_YAW,
    FIELD_VALUE, /* from here to FIELD_KEY, only a prize has them */
    FIELD_SERVICE,
    FIELD_REQUIRED,
    FIELD_WINDOW,
    FIELD_OPEN,
    FIELD_CLOSE,
    FIELD_AFTER,
    FIELD_KEY,
    FIELD_SKILLS,
    FIELD_CHARGE_TIME, /* from here to FIELD_SLOTS, only a charger has them */
    FIELD_CHARGE_POWER,
    FIELD_DOCK_TIME,
    FIELD_SLOTS,
    FIELD_X, /* from here to FIELD_QW, in the order of a pose's seven numbers */
    FIELD_Y,
    FIELD_Z,
    FIELD_QX,
    FIELD_QY,
    FIELD_QZ,
    FIELD_QW,
    FIELD_LABEL, /* from here to FIELD_PLACE, what stands in for a name, the best first */
    FIELD_ID,
    FIELD_PLACE, /* from here until FIELD_GLOBE, only lists in files of their own have them */
    FIELD_POSE,
    FIELD_POSITION,
    FIELD_ORIENTATION,
    FIELD_FRAME,
    FIELD_KIND,
    FIELD_TYPE,
    FIELD_PLUGIN,
    FIELD_SECOND_WINDOW, /* and the fields of the others that have numbers */
    FIELD_GLOBE = FIELD_SECOND_WINDOW + WINDOW_FIELDS * (NUMBERED_WINDOWS - 1), /* latitude or longitude */
    FIELD_COUNT
} point_field;

/* FIELD_OPEN for open2, and so on. */
static inline point_field unnumbered(point_field field) {
    bool has_number = field >= FIELD_SECOND_WINDOW && field < FIELD_GLOBE;
    return has_number ? FIELD_WINDOW + (field - FIELD_SECOND_WINDOW) % WINDOW_FIELDS : field;
}

static inline bool is_prize_field(point_field field) {
    return unnumbered(field) >= FIELD_VALUE && unnumbered(field) <= FIELD_KEY;
}

/* Whether it is a prize's, and a point of that kind cannot have it. */
static inline bool is_foreign_field(point_field field, sortie_kind kind) {
    return kind != SORTIE_PRIZE && (is_prize_field(field) || (field == FIELD_SKILLS && kind != SORTIE_CHARGER));
}

static inline bool is_charger_field(point_field field) {
    return field >= FIELD_CHARGE_TIME && field <= FIELD_SLOTS;
}

/* The proper names of the fields up to FIELD_SLOTS. */
extern const char *const POINT_FIELDS[FIELD_SLOTS + 1];

typedef struct {
    const node *written;
    point_field field; /* FIELD_COUNT if it means none */
    char unit[16];     /* in its shortest spelling, or empty */
    bool is_inverse;   /* as `optional` is of `required` */
} point_title;

/* `sample` is a value under the title, or NULL: `from` opens a window only if it holds a time. */
point_title title_read(const node *written, const node *sample);

/* The same for a point of that kind. Only over a charger does a title mean one of its fields. */
point_title title_read_for(sortie_kind kind, const node *written, const node *sample);

/* Whether a title is the same as a text, but for letter case and the marks between words. */
bool title_is(const char *title, slice text);

/* Whether a title has one of the words, which are in lower case with spaces between them. */
bool title_has_word(const char *title, const char *words);

/* Whether a value under a title that means no field may yet be meant to bind the route. */
bool looks_like_a_rule(sortie_kind kind, const node *title, const node *value);

/* Whether it is a bare number under a title that does not say that it only describes the point, as an id or a height
 * does. It may be a value or a time, in words that are not known here. */
bool is_unexplained_number(const node *title, const node *value);

/* The proper name that the title is a slip for, or NULL. */
const char *title_meant(sortie_kind kind, const char *title);
