/* The result of a test, for people and as JSON. */
#include "base/numbers.h"
#include "exam/sitting.h"
#include "write/pen.h"

enum { MOST_INPUT_LINES = 60, MOST_LINES = 12, LINES_BEFORE = 6, LINE_SIZE = 160, LEAST_COLUMN = 10, MOST_TABS = 8 };

static const struct {
    const char *name, *title;
} VERDICTS[] = {
    [SORTIE_TEST_ACCEPTED] = {"accepted", "Accepted"},
    [SORTIE_TEST_WRONG_ANSWER] = {"wrong-answer", "Wrong answer"},
    [SORTIE_TEST_PRESENTATION_ERROR] = {"presentation-error", "Presentation error: only white space differs"},
    [SORTIE_TEST_TIME_LIMIT] = {"time-limit", "Time limit exceeded"},
    [SORTIE_TEST_OUTPUT_LIMIT] = {"output-limit", "Output limit exceeded"},
    [SORTIE_TEST_CRASH] = {"crash", "Crash"},
    [SORTIE_TEST_STOPPED] = {"stopped", "Stopped"},
};

bool sortie_write_test_json(FILE *out, const sortie_test_result *result) {
    if (!out || !result) return false;
    pen writer = {out};
    const char *texts[][2] = {
        {"input", result->input}, {"expected", result->expected}, {"got", result->got}, {"mistake", result->mistake}};
    put_format(&writer, "{\"verdict\": \"%s\"", VERDICTS[result->verdict].name);
    for (int i = 0; i < COUNT_OF(texts) && texts[i][1]; i++) {
        put_format(&writer, ", \"%s\": ", texts[i][0]);
        put_json_string(&writer, texts[i][1]);
    }
    put_format(&writer, ", \"cases\": %lld}\n", (long long)result->cases);
    return pen_lift(&writer);
}

static const char *next_line(const char *text) {
    text += strcspn(text, "\n");
    return text + (*text != '\0');
}

/* The line that begins there, cut and made printable. `line` has LINE_SIZE bytes. */
static const char *first_line(const char *text, char *line) {
    format_text(line, LINE_SIZE, "%.*s", (int)MIN(strcspn(text, "\n"), LINE_SIZE), text);
    make_printable(line);
    return line;
}

static void put_line(pen *writer, const char *text, int indent) {
    put_format(writer, "%*s%s\n", *text == '\n' ? 0 : indent, "", first_line(text, (char[LINE_SIZE]){0}));
}

static void put_input(pen *writer, const char *text) {
    put(writer, ". The smallest failing input found:\n\n");
    for (int i = 0; *text && i < MOST_INPUT_LINES; i++, text = next_line(text)) put_line(writer, text, 2);
    if (*text) put(writer, "  ...\n");
}

/* Both ends of what the program said, with spaces for the tabs that indent Java's stack traces. */
static void put_remarks(pen *writer, const char *text) {
    int count = 0;
    for (const char *line = text; *line; line = next_line(line)) count++;
    put(writer, "\nFrom your program:\n\n");
    for (int i = 0; i < count; i++, text = next_line(text)) {
        int tabs = (int)MIN(strspn(text, "\t"), MOST_TABS);
        if (i < MOST_LINES || i >= count - MOST_LINES) put_line(writer, text + tabs, 2 + 4 * tabs);
        else if (i == MOST_LINES) put(writer, "  ...\n");
    }
}

/* Side by side, from a little before the first difference. */
static void put_outputs(pen *writer, const char *right, const char *yours) {
    size_t shared = shared_length(right, yours);
    const char *difference = strcmp(right, yours) != 0 ? yours + shared : NULL;
    int before = 0, width = LEAST_COLUMN;
    for (size_t i = 0; i < shared; i++) before += right[i] == '\n';
    for (const char *line = right; *line; line = next_line(line)) width = MAX(width, (int)strcspn(line, "\n") + 3);
    put_format(writer, "\n  %-*syours\n%s", width, "right", before > LINES_BEFORE ? "  ...\n" : "");
    for (; before > LINES_BEFORE; before--) right = next_line(right), yours = next_line(yours);
    for (int line = 0; line < MOST_LINES && (*right || *yours); line++) {
        char left_text[LINE_SIZE], your_text[LINE_SIZE];
        bool differs = difference && line == before;
        const char *left = !*right ? "(nothing)" : differs && *right == '\n' ? "(empty)" : first_line(right, left_text);
        const char *own = !*yours ? "(nothing)" : differs && *yours == '\n' ? "(empty)" : first_line(yours, your_text);
        if (*left || *own) put_format(writer, "  %-*s%s", *own ? width : 0, left, own);
        if (differs)
            put_format(writer, "\n  %*s^ the first difference", width + (int)MIN(difference - yours, LINE_SIZE), "");
        put(writer, "\n");
        right = next_line(right);
        yours = next_line(yours);
    }
    if (*right || *yours) put(writer, "  ...\n");
}

static void put_route(pen *writer, const sortie_test_result *result, const sortie_text_style *given) {
    sortie_text_style style = given ? *given : (sortie_text_style){0};
    style.format = result->judge;
    int index = result->verdict == SORTIE_TEST_WRONG_ANSWER
                    ? case_at(result->judge, result->expected, shared_length(result->expected, result->got))
                    : result->input_cases - 1;
    sortie_reader *reader = open_cases(result->judge, result->input, NULL);
    sortie_mission *mission = sortie_mission_create();
    sortie_solver *solver = sortie_solver_create();
    bool is_read = reader && mission && solver;
    for (int i = 0; is_read && i <= index; i++)
        is_read = sortie_reader_next(reader, mission, NULL) == SORTIE_READ_MISSION;
    if (result->input_cases > 1) put_format(writer, "\nThe right answer to case %d:\n", index + 1);
    else put(writer, "\nThe right answer:\n");
    writer->failed |=
        !is_read || !sortie_write_plan_text(writer->out, mission, sortie_solve(solver, mission, NULL, NULL), &style);
    sortie_solver_destroy(solver);
    sortie_mission_destroy(mission);
    sortie_reader_destroy(reader);
}

static void put_failure(pen *writer, const sortie_test_result *result, const sortie_text_style *style) {
    bool is_slow = result->verdict == SORTIE_TEST_TIME_LIMIT;
    if (is_slow) put_format(writer, ": still running after %s s", SHORT(result->timeout));
    put_input(writer, result->input);
    put_outputs(writer, result->expected, result->got);
    if (*result->remarks) put_remarks(writer, result->remarks);
    if (result->mistake) put_format(writer, "\n%s\n", result->mistake);
    else if (result->input_cases > 1 && is_slow)
        put(writer, "\nThese cases were run together. A slow language may just need a longer timeout.\n");
    else if (is_slow) put(writer, "\nIf your program is only slow to start, as Java can be, allow a longer timeout.\n");
    else if (result->input_cases > 1 && result->is_complete)
        put(writer, "\nIt takes more than one case to fail. Look at what is kept, or left unread, between cases.\n");
    if (!result->is_complete) put(writer, "\nShrinking was cut short, so a smaller input may fail too.\n");
    put_route(writer, result, style);
}

bool sortie_write_test_text(FILE *out, const sortie_test_result *result, const sortie_text_style *style) {
    if (!out || !result) return false;
    pen writer = {out};
    put(&writer, VERDICTS[result->verdict].title);
    if (result->input_cases) put_failure(&writer, result, style);
    else
        put_format(&writer, ": right on %lld cases%s.\n", (long long)result->cases,
                   result->is_complete ? "" : ", which is all that there was time for");
    return pen_lift(&writer);
}
