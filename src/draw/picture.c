/* The page: a heading, the map, its key, the strip and the timeline. A table of times has no map. */
#include "base/error.h"
#include "base/memory.h"
#include "draw/scene.h"
#include "view/findings.h"
#include "view/objective.h"
#include "view/times.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <errno.h>
#include <math.h>
#include <sortie/draw.h>

enum { PAGE_WIDTH = 900, BORDER = 24, HEADING = 44, STRIP_HEIGHT = 140 };
enum { SUBHEADING = 22, CHART_LEFT = 52, NAMED_CHART_LEFT = 120 };
static const double PNG_PIXELS_A_POINT = 2;

typedef struct {
    scene view;
    time_axis clock;
    box key, strip, timeline; /* of no height if left out */
    double height;
} page;

const char *sortie_picture_format_name(sortie_picture_format format) {
    static const char *const NAMES[] = {"png", "svg", "pdf"};
    return (size_t)format < sizeof NAMES / sizeof *NAMES ? NAMES[format] : NULL;
}

/* Finds its height by drawing the key on a surface of no size. */
static cairo_status_t measure_key(scene view, box *key) {
    cairo_surface_t *nowhere = cairo_image_surface_create(CAIRO_FORMAT_A8, 0, 0);
    view.cr = cairo_create(nowhere);
    cairo_status_t status = text_open(view.cr);
    key->height = key_draw(&view, *key);
    cairo_destroy(view.cr);
    cairo_surface_destroy(nowhere);
    return status;
}

static bool shows_fallback(const scene *view) {
    return view->answer && view->answer->fallback;
}

static cairo_status_t lay_out(page *sheet) {
    cairo_status_t status = CAIRO_STATUS_SUCCESS;
    scene *view = &sheet->view;
    double width = PAGE_WIDTH - 2 * BORDER, y = BORDER + HEADING - 10 + shows_fallback(view) * SUBHEADING;
    bool has_map = view->team->ground->has_cells;
    if (has_map) {
        sheet->key = (box){BORDER, panels_place(view, (box){BORDER, y, width, 0}) + 14, width, 0};
        status = measure_key(*view, &sheet->key);
        y = sheet->key.y + sheet->key.height;
    }
    bool has_charts = !view->team->report;
    if (has_charts && has_strip(view)) sheet->strip = (box){BORDER, y, width, STRIP_HEIGHT};
    sheet->timeline = (box){BORDER, y + sheet->strip.height, width, has_charts ? timeline_height(view) : 0};
    double indent = view->prizes.windows || !has_map || view->team->is_fleet ? NAMED_CHART_LEFT : CHART_LEFT;
    sheet->clock = time_axis_fit(view, BORDER + indent, width - indent - 8);
    sheet->height = ceil(sheet->timeline.y + sheet->timeline.height + BORDER / 2.0);
    return status;
}

static void describe_map(const scene *view, char *line, size_t size) {
    int used = format_text(line, size, "%s", view->team->ground->size(view->map).text);
    int vehicles = sortie_mission_vehicle_count(view->mission), stranded = view->reach.stranded;
    if (view->team->is_any_fleet) used += format_text(line + used, size - used, ", any number of vehicles");
    else if (vehicles)
        used += format_text(line + used, size - used, ", %d vehicle%s", vehicles, vehicles > 1 ? "s" : "");
    for (reach_class reach = NO_WAY_THERE; reach <= NO_WAY_BACK; reach++) {
        int count = view->reach.points[reach];
        if (count)
            used += format_text(line + used, size - used, "; cannot get %s %d point%s",
                                reach == NO_WAY_THERE ? "to" : "back from", count, count > 1 ? "s" : "");
    }
    if (stranded)
        format_text(line + used, size - used,
                    vehicles && !view->team->is_any_fleet ? "; %d cannot finish" : "; no way to the end", stranded);
}

static int describe_use(const scene *view, sortie_kind kind, const char *noun, char *line, size_t size) {
    return format_text(line, size, "%d of %d %s, ", count_stops(view->routes->plan, kind),
                       sortie_mission_count(view->mission, kind), noun);
}

static void describe_route(const scene *view, char *line, size_t size) {
    const sortie_plan *plan = view->plan;
    const int *marked = view->prizes.marked;
    int left = view->prizes.count - marked[MARK_DONE], charges = 0, used = 0;
    FOR_EACH_ROUTE (route, view) charges += count_stops(route->plan, SORTIE_CHARGER);
    if (view->team->count > 1) used += format_text(line, size, "%d vehicles, ", view->team->count);
    if (left)
        used += format_text(line + used, size - used, "score %s, %d of %d prizes, ", SHORT(plan->score),
                            marked[MARK_STOP], left);
    if (marked[MARK_DONE]) used += format_text(line + used, size - used, "%d done before, ", marked[MARK_DONE]);
    int misplaced = 0;
    while (sortie_mission_misplaced(view->mission, misplaced)) misplaced++;
    if (misplaced) used += format_text(line + used, size - used, "%d off the floor, ", misplaced);
    if (charges) used += format_text(line + used, size - used, "%d charging stop%s, ", charges, charges > 1 ? "s" : "");
    if (view->team->keys.count) used += describe_use(view, SORTIE_DOOR, "doors", line + used, size - used);
    if (has_refills(view->routes->mission))
        used += describe_use(view, SORTIE_REFILL, "refills", line + used, size - used);
    sought_time sought = sought_time_of(view->mission, plan);
    format_text(line + used, size - used, "%s %s%s%s", sought.name, DURATION(view->mission, sought.value),
                plan->bent & SORTIE_BENT_RESERVE ? "; spends the reserve" : "",
                plan->bent & SORTIE_BENT_DEADLINE ? "; misses the deadline" : "");
}

/* A long detail shrinks to fit, and a very long one is cut. */
static void draw_headline(cairo_t *cr, double y, double size, const char *title, const char *detail) {
    set_font(cr, size, true);
    double x = BORDER + 14 + draw_text(cr, BORDER, y, LEFT, INK, title), room = PAGE_WIDTH - BORDER - x;
    set_font(cr, 14, false);
    set_font(cr, fmax(9, 14 * fmin(1, room / (text_width(cr, detail) + 1))), false);
    limit_text(cr, room);
    draw_text(cr, x, y + (size - 14) / 4, LEFT, FAINT_INK, detail);
}

static void draw_heading(const scene *view) {
    static const char *const VERDICTS[][4] = {{"Optimal route", "Best route found", "Impossible", "No route found"},
                                              {"Optimal routes", "Best routes found", "Impossible", "No routes found"}};
    const sortie_plan *answer = view->answer;
    char line[300] = "";
    if (view->team->stop_count) describe_route(view, line, sizeof line);
    else if (!answer) describe_map(view, line, sizeof line);
    bool is_impossible = answer && answer->status == SORTIE_INFEASIBLE;
    draw_headline(view->cr, BORDER + 8, 18, answer ? VERDICTS[view->team->count > 1][answer->status] : "Map",
                  is_impossible ? answer->reason.message : line);
    if (shows_fallback(view)) draw_headline(view->cr, BORDER + 10 + SUBHEADING, 14, "Fallback", line);
}

static cairo_status_t first_fault(cairo_status_t earlier, cairo_status_t later) {
    return earlier ? earlier : later;
}

static cairo_status_t draw(const page *sheet, cairo_surface_t *surface, double scale) {
    scene view = sheet->view;
    cairo_t *cr = view.cr = cairo_create(surface);
    cairo_scale(cr, scale, scale);
    cairo_status_t status = text_open(cr);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    set_colour(cr, PAPER);
    cairo_paint(cr);
    const sortie_report *report = view.team->report;
    if (report) draw_headline(cr, BORDER + 8, 18, soundness_word(report), format_findings(view.mission, report).text);
    else draw_heading(&view);
    if (view.team->ground->has_cells) {
        FOR_EACH_PANEL (part, &view) {
            status = first_fault(status, ground_draw(&view, part));
            panel_draw_name(&view, part);
            axes_draw(&view, part);
            ways_draw(&view, part);
        }
        links_draw(&view);
        doors_draw(&view);
        routes_draw(&view);
        status = first_fault(status, points_draw(&view));
        flaws_draw(&view);
        key_draw(&view, sheet->key);
    }
    if (sheet->strip.height > 0) strip_draw(&view, &sheet->clock, sheet->strip);
    if (sheet->timeline.height > 0) timeline_draw(&view, &sheet->clock, sheet->timeline);
    status = first_fault(status, cairo_status(cr));
    cairo_destroy(cr);
    return status;
}

typedef struct {
    FILE *out;
    int cause; /* the errno of a failed write */
} sink;

static cairo_status_t write_bytes(void *context, const unsigned char *bytes, unsigned count) {
    sink *stream = context;
    if (fwrite(bytes, 1, count, stream->out) == count) return CAIRO_STATUS_SUCCESS;
    stream->cause = errno;
    return CAIRO_STATUS_WRITE_ERROR;
}

static cairo_status_t write_page(sink *stream, sortie_picture_format format, const page *sheet) {
    bool is_png = format == SORTIE_PICTURE_PNG;
    double scale = is_png ? PNG_PIXELS_A_POINT : 1;
    cairo_surface_t *surface =
        is_png ? cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)(PAGE_WIDTH * scale), (int)(sheet->height * scale))
        : format == SORTIE_PICTURE_SVG
            ? cairo_svg_surface_create_for_stream(write_bytes, stream, PAGE_WIDTH, sheet->height)
            : cairo_pdf_surface_create_for_stream(write_bytes, stream, PAGE_WIDTH, sheet->height);
    cairo_status_t status = draw(sheet, surface, scale);
    if (is_png && !status) status = cairo_surface_write_to_png_stream(surface, write_bytes, stream);
    cairo_surface_finish(surface);
    status = first_fault(status, cairo_surface_status(surface));
    cairo_surface_destroy(surface);
    return status;
}

static bool write_picture(FILE *out, sortie_picture_format format, page *sheet, sortie_error *error) {
    sink stream = {out, EIO};
    cairo_status_t status = lay_out(sheet);
    if (!status) status = write_page(&stream, format, sheet);
    if (ferror(out)) {
        error_set(error, SORTIE_FILE_ERROR, "cannot write the picture");
        errno = stream.cause;
        return false;
    }
    if (status == CAIRO_STATUS_NO_MEMORY) return FAIL_MEMORY(error);
    if (status)
        error_set(error, SORTIE_FILE_ERROR, "cairo cannot draw the picture: %s", cairo_status_to_string(status));
    return !status;
}

static bool check_request(FILE *out, sortie_picture_format format, const sortie_mission *mission, sortie_error *error) {
    if (!GIVEN(out, error) || !GIVEN(mission, error)) return false;
    if (!sortie_picture_format_name(format)) return FAIL(error, "there is no picture format %d", (int)format);
    return sortie_map_describe(sortie_mission_map(mission)).width || FAIL(error, "the mission has no map to draw");
}

/* `subject` has the plans; the rest of the scene is filled in here. */
static bool draw_crew(FILE *out, sortie_picture_format format, crew *team, scene subject, sortie_error *error) {
    painted_route routes[SORTIE_MAX_VEHICLES];
    panel panels[SORTIE_MAX_FLOORS];
    paint_routes(team, routes);
    subject.mission = team->mission;
    subject.team = team;
    subject.routes = routes;
    subject.panels = panels;
    subject.map = sortie_mission_map(team->mission);
    subject.info = sortie_map_describe(subject.map);
    page sheet = {.view = subject};
    bool is_written = reach_find(&sheet.view, team, error) && prizes_mark(&sheet.view, error) &&
                      charger_lanes_find(&sheet.view, error) && write_picture(out, format, &sheet, error);
    VEC_FREE(sheet.view.chargers.stays);
    memory_free(sheet.view.reach.bits);
    memory_free(sheet.view.prizes.looks);
    memory_free(sheet.view.prizes.numbers);
    return is_written;
}

bool sortie_draw(FILE *out, sortie_picture_format format, const sortie_mission *mission, const sortie_plan *plan,
                 sortie_error *error) {
    if (!check_request(out, format, mission, error)) return false;
    if (plan && !is_plan_of(mission, plan)) return FAIL(error, "the plan is not this mission's");
    scene subject = {.answer = plan, .plan = plan_or_fallback(plan)};
    crew team;
    bool is_written = (crew_gather(&team, mission, subject.plan) || FAIL_MEMORY(error)) &&
                      draw_crew(out, format, &team, subject, error);
    crew_free(&team);
    return is_written;
}

bool sortie_draw_report(FILE *out, sortie_picture_format format, const sortie_mission *mission,
                        const sortie_report *report, sortie_error *error) {
    if (!check_request(out, format, mission, error) || !GIVEN(report, error)) return false;
    crew team;
    bool is_written = (crew_gather_report(&team, mission, report) || FAIL_MEMORY(error)) &&
                      draw_crew(out, format, &team, (scene){.plan = sortie_report_trap(report)}, error);
    crew_free(&team);
    return is_written;
}
