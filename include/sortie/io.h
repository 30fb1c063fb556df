/* Sortie's files: reading missions and plans, and writing answers. Link sortie-io as well as sortie.
 * Text is UTF-8, and numbers are read and written the same in every locale. */
#ifndef SORTIE_IO_H
#define SORTIE_IO_H

#include <sortie/sortie.h>
#include <stddef.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Reading missions ------------------------------------------------------------------------------------------ */

typedef enum {
    SORTIE_FORMAT_AUTO,     /* by the file's ending, or else its first lines; never a judge's */
    SORTIE_FORMAT_MISSION,  /* YAML or JSON, a mission a document; or a bare ROS map */
    SORTIE_FORMAT_JSONL,    /* a mission a line */
    SORTIE_FORMAT_TEXT,     /* a bare text map */
    SORTIE_FORMAT_MOVINGAI, /* a bare .map */
    SORTIE_FORMAT_SCEN,
    SORTIE_FORMAT_OPLIB,
    SORTIE_FORMAT_HDU1072,
    SORTIE_FORMAT_HDU1044,
    SORTIE_FORMAT_HDU1180,
    SORTIE_FORMAT_TSPLIB,  /* .tsp and .atsp */
    SORTIE_FORMAT_OP,      /* classic orienteering, which must be asked for */
    SORTIE_FORMAT_SOLOMON, /* orienteering with windows, likewise */
    SORTIE_FORMAT_CORDEAU,
    SORTIE_FORMAT_TOP,    /* team orienteering, likewise */
    SORTIE_FORMAT_TILED,  /* a bare .tmx or .tmj */
    SORTIE_FORMAT_ETSPTW, /* the electric salesman with windows, which must be asked for */
    SORTIE_FORMAT_VRPREP  /* Montoya's electric fleets, in .xml */
} sortie_format;

/* "hdu1072" and the like; NULL past the last format. */
SORTIE_API const char *sortie_format_name(sortie_format format);

SORTIE_API bool sortie_format_is_judge(sortie_format format);

/* "charger", "score-then-time" and the like; NULL past the last. */
SORTIE_API const char *sortie_kind_name(sortie_kind kind);
SORTIE_API const char *sortie_objective_name(sortie_objective objective);

typedef enum {
    SORTIE_FILE_UNKNOWN,
    SORTIE_FILE_MISSION,   /* in YAML or JSON, even with a fault */
    SORTIE_FILE_BENCHMARK, /* whose format the reader can tell */
    SORTIE_FILE_NUMBERS,   /* perhaps a judge's input or a benchmark, whose format must be asked for */
    SORTIE_FILE_GRID,      /* a map drawn as text */
    SORTIE_FILE_MAP,       /* of Moving AI */
    SORTIE_FILE_ROS_MAP,   /* or a mask, which looks the same */
    SORTIE_FILE_TILED_MAP,
    SORTIE_FILE_POINTS, /* prizes or chargers */
    SORTIE_FILE_DOCKS,  /* points that say that they are chargers */
    SORTIE_FILE_PART,   /* an image, tileset or template, which only a map names */
    SORTIE_FILE_PLAN,
    SORTIE_FILE_WORKBOOK /* of a spreadsheet, which must be saved as CSV */
} sortie_file_kind;

/* What a file seems to be, by its name's ending and its bytes. It opens no file, and reading may still find faults. */
SORTIE_API sortie_file_kind sortie_identify(const char *bytes, size_t size, const char *name);

/* A key of a mission file, which can also be given as a setting. */
typedef struct {
    const char *name;
    const char *value; /* what it takes, for a usage line; NULL if a setting may leave that out to mean true */
    const char *help;
} sortie_key;

/* NULL past the last key. */
SORTIE_API const sortie_key *sortie_key_at(int index);

/* Overrides a key in every mission read, as the flag of that name does: {"battery", "20min"}, {"prize", "A=7"}. */
typedef struct {
    const char *key, *value;
} sortie_setting;

/* The code is SORTIE_OK, or SORTIE_BAD_INPUT for a fault that rules out solving: one that an inspection reads past, or
 * a misplaced point after the first. */
typedef void sortie_warning_callback(const sortie_error *warning, void *context);

/* All zeros is the default. */
typedef struct {
    sortie_format format;
    const sortie_setting *settings;
    int setting_count;
    bool for_inspection;           /* a mission need have no start, and its points need not be walkable */
    sortie_warning_callback *warn; /* or NULL */
    void *context;
    double time_limit; /* seconds for each mission, not counting waits for a pipe; 0 for none. Reading stops once it is
                          passed by 0.25 s. A judge's case is always read to its end */
} sortie_read_options;

typedef struct sortie_reader sortie_reader;

/* Opens a file of missions; "-" is standard input. `options` may be NULL. */
SORTIE_API sortie_reader *sortie_reader_open(const char *path, const sortie_read_options *options, sortie_error *error);

/* The same for text in memory. `name` stands for the path: in errors, for the format, and for relative paths. */
SORTIE_API sortie_reader *sortie_reader_open_text(const char *text, size_t size, const char *name,
                                                  const sortie_read_options *options, sortie_error *error);

SORTIE_API void sortie_reader_destroy(sortie_reader *reader);

/* Puts the reader's missions on a grid or a table that is in memory, in place of their `grid`, `map` or `times`.
 * `moves` is their default. The map must outlive the reader, and is not changed: keys that would shape it are refused.
 */
SORTIE_API bool sortie_reader_share_map(sortie_reader *reader, const sortie_map *map, int moves, sortie_error *error);

/* The same, but the next mission may shape the map, by `radius`, `zones` and the like; later ones only share it. */
SORTIE_API bool sortie_reader_shape_map(sortie_reader *reader, sortie_map *map, int moves, sortie_error *error);

/* The paths of several maps that are each read under the same file of Tiled rules. They must outlive the set. */
typedef struct sortie_map_set sortie_map_set;

SORTIE_API sortie_map_set *sortie_map_set_create(const char *const *paths, int count);
SORTIE_API void sortie_map_set_destroy(sortie_map_set *set);

/* Lets a rule for walls match nothing in the reader's map, if it matches in another of the set. The set remembers what
 * it has found, so it serves one reader at a time, and must outlive it. NULL is no set. */
SORTIE_API void sortie_reader_join_set(sortie_reader *reader, sortie_map_set *set);

typedef enum {
    SORTIE_READ_MISSION,
    SORTIE_READ_BAD, /* the error says why. Read on: later missions may be good */
    SORTIE_READ_END,
    SORTIE_READ_STOPPED /* by the time limit, so nothing is known of this mission. The error is SORTIE_TIMED_OUT. Read
                           on */
} sortie_read_status;

/* Refills `mission` with the next one. Missions outlive the reader, and those that name the same map file share it,
 * unless it is from Tiled. A NULL mission is bad, and ends the reading. */
SORTIE_API sortie_read_status sortie_reader_next(sortie_reader *reader, sortie_mission *mission, sortie_error *error);

/* How long the last mission took to read, for `spent` in sortie_options. It is 0 for one that took next to no time. */
SORTIE_API double sortie_reader_seconds(const sortie_reader *reader);

/* Whether more input, or its end, is at hand within that many milliseconds. Only a pipe or terminal can say no. */
SORTIE_API bool sortie_reader_ready(sortie_reader *reader, int milliseconds);

/* SORTIE_FORMAT_AUTO only for NULL. */
SORTIE_API sortie_format sortie_reader_format(const sortie_reader *reader);

/* Whether the reader has read the regular file at `path` so far, under any name: its own, even as standard input, or
 * a map, an image, a mask, a table, a list of points, a tileset or a template. A tileset's image counts too, and so
 * does a file that a mission names under a key that a setting replaced. */
SORTIE_API bool sortie_reader_has_read(const sortie_reader *reader, const char *path);

/* The layers, classes, names and properties of a Tiled map, and rules that are guessed from them. */
typedef struct sortie_inventory sortie_inventory;

/* NULL unless the last mission was read for inspection, and has a Tiled map and no `tiled`. It lasts until the reader
 * reads another mission, or is destroyed. */
SORTIE_API const sortie_inventory *sortie_reader_inventory(const sortie_reader *reader);

/* The first mission of a file, which the caller destroys. */
SORTIE_API sortie_mission *sortie_mission_load(const char *path, const sortie_read_options *options,
                                               sortie_error *error);

/* ---- Reading plans --------------------------------------------------------------------------------------------- */

/* Reads a plan's JSON; "-" is standard input. Figures that it leaves out are NAN. Of an infeasible plan it reads the
 * fallback, and only then is `dropped` not NULL. Free it with sortie_plan_destroy. */
SORTIE_API sortie_plan *sortie_plan_load(const char *path, sortie_error *error);

/* The same, but it also reads a bare list of stops: a JSON or YAML list of names, a plan whose stops have only names, a
 * name a line, CSV with a column `name`, or waypoints. */
SORTIE_API sortie_plan *sortie_round_load(const char *path, sortie_error *error);

/* The same for text in memory. `name` stands for the path. */
SORTIE_API sortie_plan *sortie_round_load_text(const char *text, size_t size, const char *name, sortie_error *error);

/* Whether it says only where to stop, so that it is for sortie_time_round rather than sortie_check. */
SORTIE_API bool sortie_plan_is_bare(const sortie_plan *plan, const sortie_mission *mission);

/* The rest are only for a plan that was loaded. */

/* Sets each stop's `point` by its name or, if it has none, its position; -1 if the mission lacks it. In a bare
 * list that settles the stop's kind, too. It also gives each vehicle the route of its name, and the other routes to the
 * other vehicles, in order. A vehicle that is left without has a route of no stops; routes left over come last.
 * On a map of floors, it puts the stops and the path on the floors that the plan names. */
SORTIE_API bool sortie_plan_match(sortie_plan *plan, const sortie_mission *mission, sortie_error *error);

/* Matches the plan, and has each vehicle begin from its route's order of prizes, as sortie_mission_follow does.
 * Unless the plan is bare, the mission also keeps it, as with sortie_mission_keep_plan. It warns of what the mission
 * lacks; `warn` may be NULL. */
SORTIE_API bool sortie_plan_follow(sortie_plan *plan, sortie_mission *mission, sortie_warning_callback *warn,
                                   void *context, sortie_error *error);

typedef struct {
    sortie_verdict verdict;
    const sortie_plan *timed; /* of a bare list, else NULL. It lasts as the plan of a solve does */
    bool is_settled;          /* false if a limit or the callback ended the timing: the list may yet hold */
} sortie_review;

/* Matches the plan and checks it. A bare list is timed first, within the limits of `options`, which may be NULL. */
SORTIE_API bool sortie_plan_review(sortie_plan *plan, sortie_solver *solver, const sortie_mission *mission,
                                   const sortie_options *options, sortie_review *review, sortie_error *error);

/* ---- Writing --------------------------------------------------------------------------------------------------- */
/* Each is false if memory runs out or the stream has an error. It is false and writes nothing if it is given NULL, but
 * for a style; a mission with no map; a plan whose routes do not fit the fleet; or a table that is not complete. */

/* One line of JSON. */
SORTIE_API bool sortie_write_plan_json(FILE *out, const sortie_mission *mission, const sortie_plan *plan);

/* One line with the key `verdict`, after those of the round's plan if it was timed. */
SORTIE_API bool sortie_write_review_json(FILE *out, const sortie_mission *mission, const sortie_review *review);

/* The lines of JSON that stand for the plan, and for the audit, of a mission whose reading was stopped. */
SORTIE_API bool sortie_write_unread_plan_json(FILE *out);
SORTIE_API bool sortie_write_unread_report_json(FILE *out, const char *level);

/* The line of JSON that stands for a bad mission among several. */
SORTIE_API bool sortie_write_error_json(FILE *out, const sortie_error *error);

/* "file:line:column: message", with what is known of the place, and a newline. */
SORTIE_API bool sortie_write_error(FILE *out, const sortie_error *error);

/* All zeros is plain text for 100 columns. */
typedef struct {
    bool colour;
    int columns;          /* a wider map is drawn smaller */
    sortie_format format; /* the mission's: a judge's format is reported in that judge's terms */
    bool is_brief;        /* an audit is one of many, so a sound level gets just its line */
} sortie_text_style;

/* For people: the verdict, what was understood, the map with the route, the stops, and the prizes left out. Of an
 * impossible mission: the windows that clash, and the fallback with what it drops and bends. */
SORTIE_API bool sortie_write_plan_text(FILE *out, const sortie_mission *mission, const sortie_plan *plan,
                                       const sortie_text_style *style);

/* An audit as one line of JSON. Unless `level` is NULL, the line has it under that key. */
SORTIE_API bool sortie_write_report_json(FILE *out, const sortie_mission *mission, const sortie_report *report,
                                         const char *level);

/* For people: one line, which begins with `level` unless that is NULL; and under it the flaws, with the trap drawn. */
SORTIE_API bool sortie_write_report_text(FILE *out, const sortie_mission *mission, const sortie_report *report,
                                         const char *level, const sortie_text_style *style);

/* What the judge expects for the case of that number, from 1. */
SORTIE_API bool sortie_write_judge_answer(FILE *out, sortie_format judge, int64_t number, const sortie_plan *plan);

/* These two take a mission as it was read in that judge's format, and refuse one that the judge could not pose.
 * The first writes it as a whole input of one case. */
SORTIE_API bool sortie_write_judge_case(FILE *out, sortie_format judge, const sortie_mission *mission,
                                        sortie_error *error);

/* Solves the case with no time limit, and works it through for a student. The last line is "Answer: " and the judge's.
 */
SORTIE_API bool sortie_explain(FILE *out, sortie_format judge, const sortie_mission *mission, sortie_error *error);

SORTIE_API bool sortie_write_table_csv(FILE *out, const sortie_mission *mission, const sortie_table *table);
SORTIE_API bool sortie_write_table_json(FILE *out, const sortie_mission *mission, const sortie_table *table);

/* Just the labels of its rows, as a JSON list with no newline. */
SORTIE_API bool sortie_write_table_names(FILE *out, const sortie_mission *mission, const sortie_table *table);

/* The step of a route's path that is the next via point after `step`, on the way to the stop of that index; -1 if the
 * stop itself is next. Begin at the step of the stop before. The straight line between two such poses keeps to walkable
 * cells and to one-way floor, unless it is a link or crosses an edge that wraps; both ends of those are poses. */
SORTIE_API int sortie_next_via(const sortie_mission *mission, const sortie_plan *route, int stop, int step);

enum { SORTIE_WAYPOINTS_YAML = 1 /* in place of CSV */, SORTIE_WAYPOINTS_VIA = 2 /* via points too, of kind `via` */ };

/* One route's stops as poses, with how long to stay, the battery to leave with, and whether a wait is a queue for a
 * charger. One with no yaw of its own faces the way that the route arrives or, after a link, leaves. The YAML is
 * RViz's, and leaves out the start. Of a fleet, give each route with the mission that its vehicle has alone. */
SORTIE_API bool sortie_write_waypoints(FILE *out, const sortie_mission *mission, const sortie_plan *plan,
                                       unsigned flags);

/* Size, counts of cells and ways, regions, and the points that a route cannot get to, or cannot get back from. */
SORTIE_API bool sortie_write_inspection_text(FILE *out, const sortie_mission *mission);
SORTIE_API bool sortie_write_inspection_json(FILE *out, const sortie_mission *mission);

/* The text ends with a mission that can be pasted. The JSON is the inspection's, with the key `tiled`. */
SORTIE_API bool sortie_write_inventory_text(FILE *out, const sortie_mission *mission,
                                            const sortie_inventory *inventory);
SORTIE_API bool sortie_write_inventory_json(FILE *out, const sortie_mission *mission,
                                            const sortie_inventory *inventory);

typedef struct {
    sortie_format judge;
    uint64_t seed;
    int cases;
    int least_side, most_side; /* of a map; 0 for the smallest possible, and for the judge's own limit */
} sortie_generator;

/* Random input for a judge, smallest cases first. The same generator always gives the same text. */
SORTIE_API bool sortie_generate(FILE *out, const sortie_generator *generator, sortie_error *error);

/* ---- Testing a program for a judge ----------------------------------------------------------------------------- */

typedef enum {
    SORTIE_TEST_ACCEPTED,
    SORTIE_TEST_WRONG_ANSWER,
    SORTIE_TEST_PRESENTATION_ERROR, /* only white space differs */
    SORTIE_TEST_TIME_LIMIT,
    SORTIE_TEST_OUTPUT_LIMIT,
    SORTIE_TEST_CRASH,
    SORTIE_TEST_STOPPED /* by the runner, before any failure */
} sortie_test_verdict;

typedef struct {
    const char *input;
    double timeout;            /* in seconds */
    int64_t cases_passed;      /* so far, to show progress */
    sortie_test_verdict found; /* the failure that is being shrunk, or 0 */

    /* The runner fills in the rest, which is zeros. What they point to must last until it is called again. */
    sortie_test_verdict ending; /* 0 if the program ended well; else a limit, a crash, or STOPPED to end the test */
    const char *output;
    size_t output_size;
    const char *remarks; /* for people, such as its standard error; or NULL */
} sortie_test_run;

/* Runs the program once. If that cannot be done it fills in the error, which is never NULL, and is false. */
typedef bool sortie_test_runner(sortie_test_run *run, void *context, sortie_error *error);

typedef struct {
    sortie_format judge;
    uint64_t seed;
    double timeout, time_limit; /* seconds for one run, and after which no run begins; either may be INFINITY */
    sortie_test_runner *run;
    void *context;
} sortie_tester;

typedef struct {
    sortie_format judge;
    sortie_test_verdict verdict;
    int64_t cases;    /* tried, up to the end of the first run that failed */
    bool is_complete; /* neither the time limit nor the runner cut the search or the shrinking short */
    double timeout;
    int input_cases;                              /* 0 if there was no failure */
    const char *input, *expected, *got, *remarks; /* of the smallest failure, or empty. A NUL in `got` is '?' */
    const char *mistake;                          /* a sentence that names it, or NULL */
} sortie_test_result;

/* Tries a program on inputs within the judge's limits, and shrinks the first on which it fails. */
SORTIE_API sortie_test_result *sortie_test(const sortie_tester *tester, sortie_error *error);
SORTIE_API void sortie_test_result_destroy(sortie_test_result *result);

/* For people: the input, both outputs, the mistake and the right route. `style` may be NULL. */
SORTIE_API bool sortie_write_test_text(FILE *out, const sortie_test_result *result, const sortie_text_style *style);
SORTIE_API bool sortie_write_test_json(FILE *out, const sortie_test_result *result);

#ifdef __cplusplus
}
#endif

#endif
