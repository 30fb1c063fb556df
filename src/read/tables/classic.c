#include "read/tables/classic.h"

#include "read/draft/charging.h"
#include "read/tables/time_table.h"

#include <math.h>

typedef struct {
    sortie_position at;
    double score;
    place where;
    double service;
    const node *name; /* NULL to go by its row */
    bool has_window;
    sortie_window window;
    bool is_station;
    double slowness; /* the time that it takes to put in a unit of energy */
} site;

typedef struct {
    mission_draft *draft;
    slice rest, line; /* the lines still to come, and the present one */
    place where;
    site *sites;
    int count;
    double scale;         /* distances are rounded down to multiples of its inverse; 0 leaves them as they are */
    bool counts_patterns; /* the line before had as many as it announced */
} instance;

typedef bool site_reader(instance *file, site *next);

static slice skip_separators(slice text) {
    while (text.length && (is_blank(text.at[0]) || text.at[0] == ';')) text = slice_after(text, 1);
    return text;
}

/* Moves to the next line that is not empty. */
static bool next_line(instance *file) {
    while (take_line(&file->rest, &file->line)) {
        file->where.line++;
        if (skip_separators(file->line).length) return true;
    }
    return false;
}

/* How many numbers the line is made of; 0 if it has anything else, or too many. */
static int count_numbers(slice line, double *numbers, int most) {
    slice rest = skip_separators(line);
    int found = 0;
    while (found < most && take_number(&rest, &numbers[found])) {
        slice next = skip_separators(rest);
        if (rest.length && next.length == rest.length) break;
        rest = next;
        found++;
    }
    return rest.length ? 0 : found;
}

static bool refuse_line(const instance *file, const char *form) {
    return FAIL_AT(
        file->draft->error, file->where,
        "'%.*s' stands where `%s` should be; write those numbers, with decimal points and spaces between them",
        QUOTED(file->line), form);
}

/* The present line must be just `count` numbers, which `form` names. */
static bool read_numbers(instance *file, const char *form, double *numbers, int count) {
    return count_numbers(file->line, numbers, count) == count || refuse_line(file, form);
}

static bool read_plain_site(instance *file, site *next) {
    double numbers[3];
    if (!read_numbers(file, "x y score", numbers, COUNT_OF(numbers))) return false;
    *next = (site){{numbers[0], numbers[1]}, numbers[2], .where = file->where};
    return true;
}

/* Before the window stand a frequency, a count and so many patterns of visits, which orienteering has no use for. */
static bool read_timed_site(instance *file, site *next) {
    enum { ID, X, Y, SERVICE, SCORE, FREQUENCY, PATTERNS, FEWEST = SCORE + 3, MOST = 256 };
    double numbers[MOST];
    int count = count_numbers(file->line, numbers, MOST);
    if (count < FEWEST || numbers[ID] != floor(numbers[ID]))
        return refuse_line(file, "id x y service score ... open close");
    bool is_whole = count > PATTERNS + 2 && count == PATTERNS + 3 + numbers[PATTERNS];
    if (file->counts_patterns && !is_whole && !slice_trim(file->rest).length)
        return FAIL_AT(file->draft->error, file->where, "the last line, '%.*s', lacks numbers; is the file cut off?",
                       QUOTED(file->line));
    file->counts_patterns = is_whole;
    sortie_window window = {numbers[count - 2], numbers[count - 1]};
    const node *name = node_new_text(file->draft->pool, slice_of(SHORT(numbers[ID])), file->where);
    *next = (site){{numbers[X], numbers[Y]}, numbers[SCORE], file->where, numbers[SERVICE], name, true, window};
    return name || FAIL_MEMORY(file->draft->error);
}

/* Reads a site from each of the remaining lines. */
static bool read_sites(instance *file, site_reader *read_site) {
    sortie_error *error = file->draft->error;
    if (!(file->sites = TAKE(file->draft->pool, site, SORTIE_MAX_POINTS))) return FAIL_MEMORY(error);
    while (next_line(file)) {
        if (file->count == SORTIE_MAX_POINTS)
            return FAIL_AT(error, file->where, "there are more places than the limit of %d", SORTIE_MAX_POINTS);
        if (!read_site(file, &file->sites[file->count++])) return false;
    }
    return file->count >= 2 || FAIL_AT(error, file->where, "there are fewer than two places; is the file cut off?");
}

static bool measure_row(int from, double *times, int count, void *context) {
    const instance *file = context;
    for (int to = 0; to < count; to++) {
        double dx = file->sites[from].at.x - file->sites[to].at.x, dy = file->sites[from].at.y - file->sites[to].at.y;
        double distance = sqrt(dx * dx + dy * dy);
        times[to] = file->scale > 0 ? floor(distance * file->scale + 1e-9) / file->scale : distance;
    }
    return true;
}

static bool install_table(const instance *file, table_rows rows) {
    const node **names = TAKE(file->draft->pool, const node *, file->count);
    if (!names) return FAIL_MEMORY(file->draft->error);
    for (int i = 0; i < file->count; i++) names[i] = file->sites[i].name;
    return time_table_install(rows, names[0] ? names : NULL, file->draft->where, file->draft);
}

/* The best score from the first site to the site `goal`, within the budget. */
static bool install(instance *file, int goal, double budget) {
    mission_draft *draft = file->draft;
    if (!install_table(file, (table_rows){file->count, NULL, measure_row, file})) return false;
    draft->rules.deadline = budget;
    draft->rules.objective = SORTIE_SCORE_ONLY;
    for (int i = 0; i < file->count; i++) {
        sortie_kind kind = i == 0 ? SORTIE_START : i == goal ? SORTIE_GOAL : SORTIE_PRIZE;
        sortie_point point = {draft->place_names[i], {i, 0}, .value = kind == SORTIE_GOAL ? 0 : file->sites[i].score};
        /* Every route scores its two ends, and only a start can carry such a value. */
        if (kind == SORTIE_START && goal) point.value += file->sites[goal].score;
        if (kind == SORTIE_PRIZE) point.service = file->sites[i].service;
        if (!draft_add(draft, kind, point, file->sites[i].where)) return false;
        if (kind != SORTIE_PRIZE || !file->sites[i].has_window) continue;
        draft_point *prize = &draft->points[kind].at[draft->points[kind].count - 1];
        prize->window = file->sites[i].window;
        prize->has_open = prize->has_close = prize->has_service = true;
    }
    return true;
}

bool op_read(slice text, mission_draft *draft) {
    enum { BUDGET, ROUTES };
    instance file = {draft, text, .where = {draft->where.file, 0, 0}};
    double head[2];
    if (!next_line(&file)) return FAIL_AT(draft->error, draft->where, "the file is empty");
    if (!read_numbers(&file, "budget routes", head, COUNT_OF(head))) return false;
    if (head[ROUTES] != 1)
        return FAIL_AT(draft->error, file.where, "%g routes are asked for; it must be 1", head[ROUTES]);
    return read_sites(&file, read_plain_site) && install(&file, 1, head[BUDGET]);
}

/* The next line must be a number after `label`, which may be left out. */
static bool read_labelled(instance *file, const char *label, double *number) {
    if (!next_line(file))
        return FAIL_AT(file->draft->error, file->where, "the file ends before `%s`; is it cut off?", label);
    slice rest = skip_separators(file->line), word = {rest.at, 0};
    while (word.length < rest.length && is_letter(word.at[word.length])) word.length++;
    if ((!word.length || slice_is(word, label)) && count_numbers(slice_after(rest, word.length), number, 1))
        return true;
    return FAIL_AT(file->draft->error, file->where, "'%.*s' stands where `%s` and a number should be",
                   QUOTED(file->line), label);
}

bool top_read(slice text, mission_draft *draft) {
    instance file = {draft, text, .where = {draft->where.file, 0, 0}};
    double places, vehicles, budget;
    if (!read_labelled(&file, "n", &places) || !read_labelled(&file, "m", &vehicles) ||
        !draft_check_fleet_size(vehicles, file.where, draft->error) || !read_labelled(&file, "tmax", &budget) ||
        !read_sites(&file, read_plain_site))
        return false;
    if (file.count != places)
        return FAIL_AT(draft->error, file.where, "n is %g, but there are %d places; is the file whole?", places,
                       file.count);
    draft->fleet_size = (int)vehicles;
    return install(&file, file.count - 1, budget);
}

/* Of the two lines at the head only the number of customers matters, which tells whether the file is whole. */
static bool read_with_windows(slice text, double scale, mission_draft *draft) {
    enum { CUSTOMERS = 2 };
    instance file = {draft, text, .where = {draft->where.file, 0, 0}, .scale = scale};
    double head[4], limits[2];
    if (!next_line(&file)) return FAIL_AT(draft->error, draft->where, "the file is empty");
    if (!read_numbers(&file, "type vehicles customers days", head, COUNT_OF(head))) return false;
    place head_at = file.where;
    if (next_line(&file) && !count_numbers(file.line, limits, COUNT_OF(limits)))
        return refuse_line(&file, "duration load");
    if (!read_sites(&file, read_timed_site)) return false;
    if (head[CUSTOMERS] != file.count - 1)
        return FAIL_AT(draft->error, head_at, "%s customers are announced, but there are %d; is the file whole?",
                       SHORT(head[CUSTOMERS]), file.count - 1);
    file.sites->score = 0;
    return install(&file, 0, file.sites->window.close);
}

bool solomon_read(slice text, mission_draft *draft) {
    return read_with_windows(text, 10, draft);
}

bool cordeau_read(slice text, mission_draft *draft) {
    return read_with_windows(text, 100, draft);
}

/* The next line must be one number, which `form` names. */
static bool read_alone(instance *file, const char *form, bool is_count, double *number) {
    sortie_error *error = file->draft->error;
    if (!next_line(file)) return FAIL_AT(error, file->where, "the file ends before `%s`; is it cut off?", form);
    if (!read_numbers(file, form, number, 1)) return false;
    if (is_count)
        return (*number >= 0 && *number < SORTIE_MAX_POINTS && *number == floor(*number)) ||
               FAIL_AT(error, file->where, "there are %g %s; it must be a whole number below the limit of %d", *number,
                       form, SORTIE_MAX_POINTS);
    return *number > 0 || FAIL_AT(error, file->where, "the %s is %g; it must be above 0", form, *number);
}

static bool read_electric_site(instance *file, site *next) {
    enum { ID, X, Y, OPEN, CLOSE, IS_STATION, SLOWNESS, NUMBERS };
    static const char FORM[] = "id x y open close is_station slowness";
    double numbers[NUMBERS];
    if (!read_numbers(file, FORM, numbers, NUMBERS)) return false;
    if (numbers[ID] != floor(numbers[ID]) || (numbers[IS_STATION] != 0 && numbers[IS_STATION] != 1))
        return refuse_line(file, FORM);
    *next = (site){.where = file->where,
                   .name = node_new_text(file->draft->pool, slice_of(SHORT(numbers[ID])), file->where),
                   .window = {numbers[OPEN], numbers[CLOSE]},
                   .is_station = numbers[IS_STATION] == 1,
                   .slowness = numbers[SLOWNESS]};
    return next->name || FAIL_MEMORY(file->draft->error);
}

/* A row of times from each of the remaining lines. */
static bool read_matrix(instance *file, double *times) {
    static const double NO_WAY = 99999;
    sortie_error *error = file->draft->error;
    for (int from = 0; from < file->count; from++, times += file->count) {
        if (!draft_spend(file->draft, (int64_t)VALUE_WORK * file->count)) return false;
        if (!next_line(file))
            return FAIL_AT(error, file->where, "the file ends after %d of %d rows of times; is it cut off?", from,
                           file->count);
        if (count_numbers(file->line, times, file->count) != file->count)
            return FAIL_AT(
                error, file->where,
                "'%.*s' stands where a row of %d times should be; is the file whole, and are its counts right?",
                QUOTED(file->line), file->count);
        for (int to = 0; to < file->count; to++) {
            if (times[to] < 0) return FAIL_AT(error, file->where, "a time is %g; it must be 0 or more", times[to]);
            times[to] = to == from ? 0 : times[to] == NO_WAY ? INFINITY : times[to];
        }
    }
    return !next_line(file) ||
           FAIL_AT(error, file->where, "there is more after the %d rows of times; remove it", file->count);
}

static bool install_matrix(instance *file) {
    mission_draft *draft = file->draft;
    size_t cells = (size_t)file->count * file->count;
    if (file->rest.length < cells)
        return FAIL_AT(draft->error, file->where, "the file ends before its %d rows of times do; is it cut off?",
                       file->count);
    double *times = TAKE(draft->pool, double, cells);
    if (!times) return FAIL_MEMORY(draft->error);
    return read_matrix(file, times) && install_table(file, (table_rows){file->count, times});
}

static bool add_electric_site(const instance *file, int index, double capacity) {
    mission_draft *draft = file->draft;
    const site *given = &file->sites[index];
    sortie_point point = {draft->place_names[index], {index, 0}, .value = index > 0};
    if (index == 0 && !draft_add(draft, SORTIE_START, point, given->where)) return false;
    if (given->is_station) {
        sortie_curve_point *full = TAKE(draft->pool, sortie_curve_point, 1);
        if (!full) return FAIL_MEMORY(draft->error);
        *full = (sortie_curve_point){1, capacity * given->slowness, SORTIE_LEVEL_SHARE};
        return charging_add_place(draft, index, (draft_curve){{full, 1}, &given->where}, given->where);
    }
    draft_point prize = {
        point, given->where, .window = given->window, .has_position = true, .has_open = true, .has_close = true};
    return index == 0 || VEC_PUSH(draft->points[SORTIE_PRIZE], prize) || FAIL_MEMORY(draft->error);
}

bool etsptw_read(slice text, mission_draft *draft) {
    instance file = {draft, text, .where = {draft->where.file, 0, 0}};
    double customers, stations, capacity, drain;
    if (!read_alone(&file, "customers", true, &customers) || !read_alone(&file, "stations", true, &stations) ||
        !read_alone(&file, "battery", false, &capacity) || !read_alone(&file, "drain", false, &drain))
        return false;
    int count = 1 + (int)(customers + stations);
    if (!(file.sites = TAKE(draft->pool, site, count))) return FAIL_MEMORY(draft->error);
    for (; file.count < count; file.count++) {
        if (!next_line(&file))
            return FAIL_AT(draft->error, file.where, "the file ends after %d of %d places; is it cut off?", file.count,
                           count);
        if (!read_electric_site(&file, &file.sites[file.count])) return false;
    }
    if (!install_matrix(&file)) return false;
    draft->rules.battery = capacity / drain;
    draft->rules.deadline = file.sites->window.close;
    draft->rules.objective = SORTIE_SCORE_THEN_TRAVEL;
    draft->prize_defaults.required = true;
    for (int i = 0; i < count; i++)
        if (!add_electric_site(&file, i, capacity)) return false;
    return draft_add_rule(draft, SORTIE_IDLE_DRAIN, 0, draft->where);
}
