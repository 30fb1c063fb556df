#include "read/points/titles.h"

#include "base/memory.h"
#include "read/draft/clock.h"

#include <string.h>

const char *const POINT_FIELDS[FIELD_SLOTS + 1] = {
    "name",  "at",    "floor", "yaw",    "value",       "service",      "required",  "window", "open",
    "close", "after", "key",   "skills", "charge_time", "charge_power", "dock_time", "slots"};

/* Each title is in lower case, with its words run together. */
/* NOLINTBEGIN(bugprone-suspicious-missing-comma) */
static const char *const TITLES[FIELD_COUNT] = {
    [FIELD_NAME] = "name",
    [FIELD_AT] = "at",
    [FIELD_FLOOR] = "floor floorname storey",
    [FIELD_YAW] = "yaw theta heading angle yawangle psi",
    [FIELD_VALUE] = "value score reward prize profit points worth",
    [FIELD_SERVICE] = "service servicetime serviceduration duration stay staytime dwell dwelltime wait waittime "
                      "waitingtime waitduration pause holdtime visitduration stopduration taskduration timeonsite "
                      "stayduration dwellduration pausetime tasktime worktime handlingtime processingtime "
                      "inspectiontime unloadtime unloadingtime",
    [FIELD_REQUIRED] = "required isrequired mandatory ismandatory must mustvisit compulsory obligatory essential",
    [FIELD_WINDOW] = "window windows tw timeslot openinghours",
    [FIELD_OPEN] = "open opens opening openfrom earliest earlieststart ready releasetime starttime notbefore twearly",
    [FIELD_CLOSE] =
        "close closes closing openuntil latest lateststart due duedate dueby deadline endtime notafter twlate",
    [FIELD_AFTER] = "after comesafter predecessor predecessors dependson prerequisite prerequisites",
    [FIELD_KEY] = "key",
    [FIELD_SKILLS] = "skills skill requiredskills requiredskill skillsrequired skillsneeded requiredcapabilities",
    [FIELD_CHARGE_TIME] =
        "chargetime chargingtime rechargetime chargeduration timetofull curve chargecurve chargingcurve",
    [FIELD_CHARGE_POWER] = "chargepower chargingpower chargerpower power maxpower ratedpower outputpower",
    [FIELD_DOCK_TIME] = "docktime dockingtime",
    [FIELD_SLOTS] = "slots numslots slotcount bays ports plugs",
    [FIELD_X] = "x posx xpos positionx posex posepositionx xcoord xcoordinate coordx mapx",
    [FIELD_Y] = "y posy ypos positiony posey posepositiony ycoord ycoordinate coordy mapy",
    [FIELD_Z] = "z",
    [FIELD_QX] = "qx quatx orientationx poseorientationx",
    [FIELD_QY] = "qy quaty orientationy poseorientationy",
    [FIELD_QZ] = "qz quatz orientationz poseorientationz",
    [FIELD_QW] = "qw quatw orientationw poseorientationw",
    [FIELD_LABEL] = "label",
    [FIELD_ID] = "id",
    [FIELD_PLACE] = "place location stop site station point waypoint customer placename locationname stopname",
    [FIELD_POSE] = "pose",
    [FIELD_POSITION] = "position pos",
    [FIELD_ORIENTATION] = "orientation quaternion quat",
    [FIELD_FRAME] = "frame frameid header headerframeid framename referenceframe refframe parentframe coordinateframe",
    [FIELD_KIND] = "kind",
    [FIELD_TYPE] = "type docktype",
    [FIELD_PLUGIN] = "plugin dockplugin",
    [FIELD_GLOBE] = "lat latitude lon lng long longitude latlon latlng latlong gps gpslat gpslon"};
/* NOLINTEND(bugprone-suspicious-missing-comma) */

static const char OPPOSITES_OF_REQUIRED[] = "optional isoptional skippable";
static const char OPENS_IF_A_TIME[] = "start begin from after", CLOSES_IF_A_TIME[] = "end to until till by before";
/* These may stand round the title of a window or of its end, as in "arrive_after" and "earliest_visit". */
static const char WINDOW_WORDS[] = "time window tw slot arrive arrival visit delivery available valid at";

/* Words of titles: those that tell of the past, or number things; those that make a rule of any value; and those that
 * make one of a number. */
static const char RECORD_WORDS[] = "stamp timestamp created updated modified recorded installed captured logged saved";
static const char INDEX_WORDS[] = "id no nr number code index";
static const char RULE_WORDS[] = "priority prio priorität priorité prioridad importance urgency criticality weight "
                                 "requires depends predecessor precedence after before skill skills units availability "
                                 "when days weekday weekdays Öffnungszeiten";
static const char NUMBER_WORDS[] =
    "value score reward prize profit points pts bonus penalty cost gain benefit utility revenue rank urgent critical "
    "important time times duration service stay dwell wait waiting pause delay hold sleep timeout window tw open close "
    "start end from to until early late earliest latest ready due deadline arrival departure required mandatory must "
    "optional skip is enabled disabled active available done visited visits repeat demand load capacity speed charge "
    "charging power kw slots yaw heading orientation rotation quaternion quat w wxyz dauer zeit wert punkte pflicht "
    "work handling processing unload unloading loading linger release bearing tw1 tw2 von bis durée valeur duración "
    "valor";
/* The same, in a list of chargers alone. */
static const char CHARGER_WORDS[] =
    "watt watts wattage amps current rate soc ceiling limit max robots vehicles bays ports plugs";

/* The last words of titles over numbers that only describe a point. */
static const char DESCRIBING_WORDS[] =
    "idx num n seq sequence row line fid uid uuid serial unnamed ref reference tag marker barcode sku version "
    "z height altitude alt elevation depth width length size diameter area roll pitch tilt pan zoom tolerance accuracy "
    "room building aisle shelf rack bin zone section address zip postcode phone tel year colour color temperature "
    "name note notes remark remarks comment comments description";

static const struct {
    const char *spellings; /* the shortest first */
    point_field of;        /* FIELD_SERVICE stands for any time, and FIELD_X for any length */
} UNITS[] = {{"m meter meters metre metres", FIELD_X},
             {"cells cell", FIELD_X},
             {"mm", FIELD_X},
             {"cm", FIELD_X},
             {"ft feet", FIELD_X},
             {"px pixel pixels", FIELD_X},
             {"rad rads radian radians", FIELD_YAW},
             {"deg degs degree degrees °", FIELD_YAW},
             {"ms millis milliseconds", FIELD_SERVICE},
             {"s sec secs second seconds", FIELD_SERVICE},
             {"min mins minute minutes", FIELD_SERVICE},
             {"h hr hrs hour hours", FIELD_SERVICE}};

static const char POWER_UNITS[] = "w watt watts kw kilowatt kilowatts";

/* A title in lower case with its words run together, and where each of them ends. A long one is cut short. */
enum { MOST_LETTERS = 64 };
typedef struct {
    char letters[MOST_LETTERS];
    unsigned char end[MOST_LETTERS + 1]; /* end[0] is 0 */
    int count;
} title_words;

static bool is_capital(char c) {
    return c >= 'A' && c <= 'Z';
}

static title_words split_words(slice text) {
    title_words words = {0};
    int length = 0;
    bool is_in_word = false;
    for (size_t i = 0; i < text.length && length < MOST_LETTERS; i++) {
        char c = text.at[i];
        bool is_no_break_space = c == '\xc2' && i + 1 < text.length && text.at[i + 1] == '\xa0';
        bool is_part = is_letter(c) || is_digit(c) || ((unsigned char)c >= 0x80 && !is_no_break_space);
        i += is_no_break_space;
        if (is_part) {
            words.count += !is_in_word || (is_capital(c) && !is_capital(text.at[i - 1]));
            words.letters[length++] = (char)(is_capital(c) ? c | 0x20 : c);
            words.end[words.count] = (unsigned char)length;
        }
        is_in_word = is_part;
    }
    return words;
}

/* The words from `first` up to `last`, which is left out. */
static slice words_from(const title_words *words, int first, int last) {
    return (slice){words->letters + words->end[first], (size_t)(words->end[last] - words->end[first])};
}

bool title_is(const char *title, slice text) {
    title_words a = split_words(slice_of(title)), b = split_words(text);
    return a.count ? !memcmp(a.letters, b.letters, MOST_LETTERS) : *title && slice_is(text, title);
}

bool title_has_word(const char *title, const char *words) {
    title_words own = split_words(slice_of(title));
    for (int i = 0; i < own.count; i++)
        if (is_among(words_from(&own, i, i + 1), words)) return true;
    return false;
}

/* The row in UNITS of the last word, or -1. */
static int last_unit(const title_words *words) {
    for (int i = 0; words->count && i < COUNT_OF(UNITS); i++)
        if (is_among(words_from(words, words->count - 1, words->count), UNITS[i].spellings)) return i;
    return -1;
}

static point_field field_called(slice name) {
    point_field field = 0;
    while (field < FIELD_COUNT && (is_charger_field(field) || !TITLES[field] || !is_among(name, TITLES[field])))
        field++;
    return field;
}

/* FIELD_COUNT if it is no window, nor an end of one. Words such as "to" must come last: "time_to_visit" is no end. */
static point_field part_of_window(slice name, bool may_be_vague) {
    point_field field = field_called(name);
    if (field >= FIELD_WINDOW && field <= FIELD_CLOSE) return field;
    if (may_be_vague && is_among(name, OPENS_IF_A_TIME)) return FIELD_OPEN;
    return may_be_vague && is_among(name, CLOSES_IF_A_TIME) ? FIELD_CLOSE : FIELD_COUNT;
}

/* The same, with up to two of WINDOW_WORDS before it and one after. */
static point_field find_window(slice name, bool may_be_vague, int words_before) {
    point_field field = part_of_window(name, may_be_vague);
    for (slice rest = slice_of(WINDOW_WORDS), word; field == FIELD_COUNT && (word = take_word(&rest)).length;) {
        if (word.length >= name.length) continue;
        slice head = {name.at, name.length - word.length};
        if (words_before < 2 && !memcmp(name.at, word.at, word.length))
            field = find_window(slice_after(name, word.length), may_be_vague, words_before + 1);
        if (field == FIELD_COUNT && !memcmp(head.at + head.length, word.at, word.length))
            field = part_of_window(head, false);
    }
    return field;
}

/* No sample counts as one, as it does for the other vague titles. */
static bool is_clock_time(const node *sample) {
    return !sample || (strpbrk(sample->text, "0123456789") &&
                       parse_moment(slice_of(sample->text)).kind >= MOMENT_OF_DAY && looks_like_a_time(sample->text));
}

static void find_plain_field(slice name, const node *sample, point_title *title) {
    title->is_inverse = is_among(name, OPPOSITES_OF_REQUIRED);
    title->field = title->is_inverse ? FIELD_REQUIRED : field_called(name);
    if (slice_is(name, "after") && is_clock_time(sample)) title->field = FIELD_OPEN;
    if (title->field < FIELD_COUNT) return;
    /* "to" is a close only over a time, and "time_to" over a number as well; "delivery_to" may head names. */
    bool is_time = !sample || looks_like_a_time(sample->text);
    double number;
    if (is_time || part_of_window(name, true) == FIELD_COUNT)
        title->field = find_window(name, is_time || parse_number(slice_of(sample->text), &number), 0);
}

/* The number may stand anywhere: "open2", "window_2_start". But tw1 and tw2 are as often the ends of one window. */
static void find_field(slice name, const node *sample, point_title *title) {
    find_plain_field(name, sample, title);
    size_t at = 0;
    while (at < name.length && !is_digit(name.at[at])) at++;
    if (title->field < FIELD_COUNT || at == name.length || name.at[at] == '0' || name.at[at] > '0' + NUMBERED_WINDOWS)
        return;
    char letters[MOST_LETTERS];
    format_text(letters, sizeof letters, "%.*s%.*s", (int)at, name.at, (int)(name.length - at - 1), name.at + at + 1);
    point_title plain = {0};
    find_plain_field(slice_of(letters), sample, &plain);
    if (plain.field < FIELD_WINDOW || plain.field > FIELD_CLOSE || !strcmp(letters, "tw")) return;
    int number = name.at[at] - '0',
        first = number == 1 ? FIELD_WINDOW : FIELD_SECOND_WINDOW + WINDOW_FIELDS * (number - 2);
    title->field = first + plain.field - FIELD_WINDOW;
}

static point_field measure_of(point_field field) {
    field = unnumbered(field);
    if (field == FIELD_WINDOW || field == FIELD_OPEN || field == FIELD_CLOSE) return FIELD_SERVICE;
    return field == FIELD_Y ? FIELD_X : field == FIELD_ORIENTATION ? FIELD_YAW : field;
}

/* The unit is in brackets, as in "x (m)", or is the last word, as in "yaw_deg" and "Wait in minutes". */
point_title title_read(const node *written, const node *sample) {
    point_title title = {written};
    const char *text = written->text, *bracket = text + strcspn(text, "([");
    if (is_digit(text[0])) return (point_title){written, FIELD_COUNT};
    title_words words = split_words((slice){text, (size_t)(bracket - text)}), inner = split_words(slice_of(bracket));
    int unit = last_unit(&inner);
    find_field(words_from(&words, 0, words.count), sample, &title);
    if (title.field == FIELD_COUNT && !inner.count && words.count > 1 && (unit = last_unit(&words)) >= 0) {
        int count = words.count - 1;
        count -= slice_is(words_from(&words, count - 1, count), "in");
        find_field(words_from(&words, 0, count), sample, &title);
        if (title.field != FIELD_GLOBE && measure_of(title.field) != UNITS[unit].of) title.field = FIELD_COUNT;
    }
    if (title.field == FIELD_AFTER && unit >= 0) title.field = FIELD_COUNT; /* "after (min)" holds no names */
    slice name = words_from(&inner, 0, inner.count);
    if (unit >= 0) name = (slice){UNITS[unit].spellings, strcspn(UNITS[unit].spellings, " ")};
    format_text(title.unit, sizeof title.unit, "%.*s", (int)name.length, name.at);
    return title;
}

static bool is_unit_of(point_field field, slice unit) {
    if (field == FIELD_CHARGE_POWER) return is_among(unit, POWER_UNITS);
    for (int i = 0; i < COUNT_OF(UNITS) && field != FIELD_SLOTS; i++)
        if (UNITS[i].of == FIELD_SERVICE && is_among(unit, UNITS[i].spellings)) return true;
    return false;
}

/* The unit may be several words, as kW is by its capital. "power" over "mains" is a remark. */
point_title title_read_for(sortie_kind kind, const node *written, const node *sample) {
    if (kind != SORTIE_CHARGER) return title_read(written, sample);
    title_words words = split_words(slice_of(written->text));
    bool is_remark =
        sample && sample->kind == NODE_TEXT && !node_is(sample, "any") && !strpbrk(sample->text, "0123456789");
    for (point_field field = FIELD_CHARGE_TIME; field <= FIELD_SLOTS; field++)
        for (int count = words.count; count > 0; count--) {
            slice name = words_from(&words, 0, count);
            if (!is_among(name, TITLES[field]) || (is_remark && !title_is(POINT_FIELDS[field], name))) continue;
            bool has_in = count < words.count && slice_is(words_from(&words, count, count + 1), "in");
            slice unit = words_from(&words, count + has_in, words.count);
            if (unit.length && !is_unit_of(field, unit)) continue;
            point_title title = {written, field};
            format_text(title.unit, sizeof title.unit, "%.*s", (int)unit.length, unit.at);
            return title;
        }
    return title_read(written, sample);
}

static bool is_word_of_a_rule(const node *value) {
    return node_is_any(value, "yes|no|true|false|on|off|✓|✔|ja|nein|wahr|falsch|oui|non|vrai|faux|sí|"
                              "morning|afternoon|evening");
}

bool looks_like_a_rule(sortie_kind kind, const node *title, const node *value) {
    if (node_is_null(value) || title_has_word(title->text, RECORD_WORDS)) return false;
    if (is_prize_field(title_read(title, value).field) || title_has_word(title->text, RULE_WORDS)) return true;
    bool is_mapping = value->kind == NODE_MAPPING;
    for (int i = 0; i < value->count; i += 1 + is_mapping)
        if (looks_like_a_rule(kind, is_mapping ? value->items[i] : title, value->items[i + is_mapping])) return true;
    if (is_word_of_a_rule(value) || looks_like_a_time(value->text)) return true;
    double number;
    if (!take_number(&(slice){value->text, strlen(value->text)}, &number) || title_has_word(title->text, INDEX_WORDS))
        return false;
    if (kind == SORTIE_CHARGER && title_has_word(title->text, CHARGER_WORDS)) return true;
    title_words words = split_words(slice_of(title->text));
    int unit = last_unit(&words);
    return title_has_word(title->text, NUMBER_WORDS) || (unit >= 0 && UNITS[unit].of == FIELD_SERVICE);
}

/* A unit of length or angle, or a number, may follow the last word, as in "Height (m)" and "Unnamed: 0". */
static bool describes(const char *title) {
    title_words words = split_words((slice){title, strcspn(title, "([0123456789")});
    int last = words.count - (words.count > 1 && last_unit(&words) >= 0);
    last -= last > 1 && slice_is(words_from(&words, last - 1, last), "in");
    return title_has_word(title, INDEX_WORDS) || title_has_word(title, RECORD_WORDS) ||
           (last && is_among(words_from(&words, last - 1, last), DESCRIBING_WORDS));
}

bool is_unexplained_number(const node *title, const node *value) {
    const char *digits = value->text + (value->text[0] == '-');
    return is_digit(digits[0]) && !digits[strspn(digits, "0123456789.,")] && !describes(title->text);
}

/* "valeu" can only be a slip, but "valve" is a word of its own. */
const char *title_meant(sortie_kind kind, const char *title) {
    enum { SHORT_WORD = 6 };
    for (int field = 0; field <= (kind == SORTIE_CHARGER ? FIELD_SLOTS : FIELD_SKILLS); field++) {
        const char *name = POINT_FIELDS[field];
        bool has_same_letters = !title[strspn(title, name)] && !name[strspn(name, title)];
        if (has_same_letters ? is_near_miss(title, name) : strlen(name) > SHORT_WORD && is_within_edits(title, name, 1))
            return name;
    }
    return NULL;
}
