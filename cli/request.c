#include "request.h"

#include "report.h"

#include <assert.h>
#include <errno.h>
#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const sortie_key FLAGS[FLAG_COUNT] = {
    [FLAG_JSON] = {"json", NULL, "write JSON, a line for each result"},
    [FLAG_NO_PATH] = {"no-path", NULL, "leave out the cells between the stops, which is faster"},
    [FLAG_VERBOSE] = {"verbose", NULL, "say what each method did, on standard error"},
    [FLAG_PICTURE] = {"picture", "FILE", "draw a .png, .svg or .pdf"},
    [FLAG_WAYPOINTS] = {"waypoints", "FILE", "write the stops as .csv, or as RViz's .yaml"},
    [FLAG_VIA] = {"via", NULL, "add via points to the waypoints, so that straight lines keep to the path"},
    [FLAG_FROM] = {"from", "PLAN.json", "replan: keep that plan's order, unless it is now illegal or is beaten"},
    [FLAG_FORMAT] = {"format", "NAME", NULL /* the list of formats */},
    [FLAG_CASE] = {"case", "K", "only the Kth mission of the file, from 1"},
    [FLAG_TIME_LIMIT] = {"time-limit", "SECONDS",
                         "for each mission, or for a whole test (default 10; none for no limit)"},
    [FLAG_WORK_LIMIT] = {"work-limit", "N", "stop after N units of work, about a million a second; runs then repeat"},
    [FLAG_SEED] = {"seed", "N", "for random choices (default 1)"},
    [FLAG_THREADS] = {"threads", "N", "default: all cores"},
    [FLAG_CASES] = {"cases", "N", "how many (default 100)"},
    [FLAG_SIZE] = {"size", "N", "the longest side of a map (default: the judge's limit)"},
    [FLAG_MIN_SIZE] = {"min-size", "N", "the shortest side of a map (default 1)"},
    [FLAG_TIMEOUT] = {"timeout", "SECONDS", "for one run of the program (default 1)"},
    [FLAG_SAVE] = {"save", "FILE", "write the failing input"},
};

enum { MOST_OPTIONS = 256, NAME_SIZE = 24, LIST_SIZE = 512, FIRST_CODE = 256 };

/* Flags, then keys; NULL past the last. */
static const sortie_key *option_at(int index) {
    return index < FLAG_COUNT ? &FLAGS[index] : sortie_key_at(index - FLAG_COUNT);
}

static bool is_taken(const command *verb, int index) {
    return verb->flags >> (index < FLAG_COUNT ? index : FLAG_KEYS) & 1;
}

static void spell_with_dashes(const char *name, char *spelt) {
    snprintf(spelt, NAME_SIZE, "%s", name);
    for (char *mark = spelt; (mark = strchr(mark, '_'));) *mark = '-';
}

/* Their names, with commas. `list` has LIST_SIZE bytes. */
static const char *list_formats(bool only_judges, char *list) {
    int used = 0;
    for (sortie_format format = 0; sortie_format_name(format) && used < LIST_SIZE; format++)
        if (only_judges ? sortie_format_is_judge(format) : format != SORTIE_FORMAT_AUTO)
            used += snprintf(list + used, LIST_SIZE - used, "%s%s", used ? ", " : "", sortie_format_name(format));
    return list;
}

void request_print_help(const command *verb) {
    printf("Usage: sortie %s [OPTION]... %s\n\n%s.\n%s\n\nOptions:\n", verb->name, verb->operands, verb->summary,
           verb->details);
    for (int i = 0; option_at(i); i++) {
        if (!is_taken(verb, i)) continue;
        if (i == FLAG_COUNT)
            puts("\nThe keys of a mission. A flag wins over the file. A TIME is a number, or has s, min or h:");
        char name[NAME_SIZE], formats[LIST_SIZE];
        spell_with_dashes(option_at(i)->name, name);
        int used = printf("  --%s %s", name, option_at(i)->value ? option_at(i)->value : "");
        printf("%s%*s%s\n", used > 24 ? "\n" : "", used > 24 ? 26 : 26 - used, "",
               i == FLAG_FORMAT ? list_formats(false, formats) : option_at(i)->help);
    }
}

static bool parse_whole(flag which, const char *text, long long least, long long most, long long *number) {
    char *end;
    errno = 0;
    *number = strtoll(text, &end, 10);
    if (*end == 'e') { /* as in 1e6 */
        double large = strtod(text, &end);
        if (fabs(large) < 9e18 && large == floor(large)) *number = (long long)large;
        else errno = ERANGE;
    }
    if (end > text && !*end && !errno && *number >= least && *number <= most) return true;
    return complain("--%s is '%s'; it must be a whole number from %lld to %lld", FLAGS[which].name, text, least, most);
}

static bool parse_seconds(flag which, const char *text, double *seconds) {
    char *end;
    *seconds = strtod(text, &end);
    end += strspn(end, " ");
    double unit = !*end || !strcmp(end, "s") ? 1 : !strcmp(end, "min") ? 60 : !strcmp(end, "h") ? 3600 : NAN;
    *seconds = !strcmp(text, "none") ? INFINITY : end > text ? *seconds * unit : NAN;
    return *seconds >= 0 ||
           complain("--%s is '%s'; it must be seconds, such as 10 or 0.5, or none", FLAGS[which].name, text);
}

static bool find_format(const char *name, sortie_format *format) {
    for (*format = 0; sortie_format_name(*format); ++*format)
        if (!strcmp(name, sortie_format_name(*format))) return true;
    return false;
}

bool request_judge(const char *name, sortie_format *format) {
    return (find_format(name, format) && sortie_format_is_judge(*format)) ||
           complain("there is no judge '%s'; name one of %s", name, list_formats(true, (char[LIST_SIZE]){0}));
}

static bool apply_number(flag which, const char *text, request *asked) {
    long long least = which == FLAG_SEED || which == FLAG_CASES ? 0 : 1, number;
    bool is_int = which == FLAG_CASES || which == FLAG_SIZE || which == FLAG_MIN_SIZE;
    long long most = which == FLAG_THREADS ? SORTIE_MAX_THREADS : is_int ? INT32_MAX : INT64_MAX;
    if (!parse_whole(which, text, least, most, &number)) return false;
    if (which == FLAG_CASE) asked->only_case = number;
    if (which == FLAG_WORK_LIMIT) asked->solving.work_limit = number;
    if (which == FLAG_SEED) asked->solving.seed = asked->generating.seed = number;
    if (which == FLAG_THREADS) asked->solving.threads = (int)number;
    if (which == FLAG_CASES) asked->generating.cases = (int)number;
    if (which == FLAG_SIZE) asked->generating.most_side = (int)number;
    if (which == FLAG_MIN_SIZE) asked->generating.least_side = (int)number;
    return true;
}

static bool apply(flag which, const char *text, request *asked) {
    switch (which) {
    case FLAG_JSON: asked->json = true; return true;
    case FLAG_NO_PATH: asked->no_path = true; return true;
    case FLAG_VERBOSE: asked->verbose = true; return true;
    case FLAG_PICTURE: asked->picture = text; return true;
    case FLAG_WAYPOINTS: asked->waypoints = text; return true;
    case FLAG_VIA: asked->via = true; return true;
    case FLAG_FROM: asked->from = text; return true;
    case FLAG_TIME_LIMIT: return parse_seconds(which, text, &asked->solving.time_limit);
    case FLAG_TIMEOUT: return parse_seconds(which, text, &asked->timeout);
    case FLAG_SAVE: asked->save = text; return true;
    case FLAG_FORMAT:
        return find_format(text, &asked->reading.format) ||
               complain("there is no format '%s'; name one of %s", text, list_formats(false, (char[LIST_SIZE]){0}));
    default: return apply_number(which, text, asked);
    }
}

static void list_options(const command *verb, struct option *options, char (*names)[NAME_SIZE]) {
    *options++ = (struct option){"help", no_argument, NULL, 'h'};
    for (int i = 0; option_at(i); i++) {
        assert(2 * (i + 2) <= MOST_OPTIONS);
        if (!is_taken(verb, i)) continue;
        spell_with_dashes(option_at(i)->name, names[i]);
        int takes = option_at(i)->value ? required_argument : i < FLAG_COUNT ? no_argument : optional_argument;
        *options++ = (struct option){names[i], takes, NULL, FIRST_CODE + i};
        if (strcmp(names[i], option_at(i)->name) != 0)
            *options++ = (struct option){option_at(i)->name, takes, NULL, FIRST_CODE + i};
    }
    *options = (struct option){0};
}

/* Suggests the flag with which the typed one shares the longest beginning. */
static bool refuse_option(const command *verb, const char *typed, const struct option *options) {
    const char *name = typed + strspn(typed, "-"), *best = NULL;
    for (size_t longest = 2; options->name; options++) {
        size_t shared = 0;
        while (name[shared] && name[shared] == options->name[shared]) shared++;
        if (shared > longest) best = options->name, longest = shared;
    }
    if (best) return complain("%s cannot take %s; did you mean --%s?", verb->name, typed, best);
    return complain("%s cannot take %s; see sortie %s --help", verb->name, typed, verb->name);
}

/* Whether an argument is the whole name of a flag that only other commands take. It is then no abbreviation. */
static bool is_foreign(const command *verb, const char *typed) {
    if (strncmp(typed, "--", 2) != 0) return false;
    char name[NAME_SIZE], known[NAME_SIZE];
    spell_with_dashes(typed + 2, name);
    name[strcspn(name, "=")] = '\0';
    for (int i = 0; option_at(i); i++) {
        spell_with_dashes(option_at(i)->name, known);
        if (!strcmp(name, known)) return !is_taken(verb, i);
    }
    return false;
}

bool request_parse(const command *verb, int count, char **arguments, sortie_setting *settings, const char **operands,
                   request *asked) {
    struct option options[MOST_OPTIONS];
    char names[MOST_OPTIONS][NAME_SIZE];
    list_options(verb, options, names);
    *asked = (request){operands, .timeout = 1, .reading = {.settings = settings, .warn = report_warning},
                       .solving = sortie_default_options(), .generating = {.seed = 1, .cases = 100}};
    asked->solving.threads = 0;
    asked->solving.time_limit = NAN;
    int given = 0;
    for (int code, at = 1; (code = getopt_long(count, arguments, "-:h", options, NULL)) != -1; at = optind) {
        int index = code - FIRST_CODE;
        if (is_foreign(verb, arguments[at])) return refuse_option(verb, arguments[at], options);
        if (code == 'h') return asked->wants_help = true;
        if (code == ':') return complain("%s needs a value; see sortie %s --help", arguments[optind - 1], verb->name);
        if (code == '?')
            return refuse_option(
                verb, optopt > 0 && optopt < FIRST_CODE ? (char[]){'-', (char)optopt, '\0'} : arguments[optind - 1],
                options);
        if (code == 1) operands[given++] = optarg;
        if (index >= FLAG_COUNT)
            settings[asked->reading.setting_count++] = (sortie_setting){option_at(index)->name, optarg};
        else if (index >= 0 && !apply(index, optarg, asked)) return false;
    }
    while (optind < count) operands[given++] = arguments[optind++];
    asked->solving.has_own_limit = !isnan(asked->solving.time_limit);
    if (!asked->solving.has_own_limit)
        asked->solving.time_limit = asked->solving.work_limit || !is_taken(verb, FLAG_TIME_LIMIT)
                                        ? INFINITY
                                        : sortie_default_options().time_limit;
    return (given >= verb->least_operands && given <= verb->most_operands) ||
           complain("usage: sortie %s %s; see sortie %s --help", verb->name, verb->operands, verb->name);
}
