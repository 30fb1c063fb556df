/* Errors, for people and for programs. */
#include "write/pen.h"

#include <string.h>

typedef struct {
    char text[sizeof(sortie_error) + 32];
} error_line;

static error_line spell(const sortie_error *error) {
    error_line line;
    bool has_line = error->line > 0, has_column = has_line && error->column > 0;
    format_text(line.text, sizeof line.text, "%s%s%.0d%s%.0d%s%s", error->file, has_line ? ":" : "",
                has_line ? error->line : 0, has_column ? ":" : "", has_column ? error->column : 0,
                error->file[0] ? ": " : "", error->message);
    line.text[whole_characters(line.text, strlen(line.text))] = '\0'; /* a caller's snprintf may have cut one */
    make_printable(line.text);
    return line;
}

bool sortie_write_error(FILE *out, const sortie_error *error) {
    if (!out || !error) return false;
    pen writer = {.out = out};
    put_format(&writer, "%s\n", spell(error).text);
    return pen_lift(&writer);
}

bool sortie_write_error_json(FILE *out, const sortie_error *error) {
    if (!out || !error) return false;
    pen writer = {.out = out};
    put(&writer, "{\"status\": \"error\", \"message\": ");
    put_json_string(&writer, spell(error).text);
    put(&writer, "}\n");
    return pen_lift(&writer);
}
