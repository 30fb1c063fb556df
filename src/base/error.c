#include "base/error.h"

void error_set(sortie_error *error, sortie_code code, const char *format, ...) {
    if (!error) return;
    sortie_error fresh = {.code = code}; /* the arguments may point into the old error */
    va_list arguments;
    va_start(arguments, format);
    format_list(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    make_printable(fresh.message);
    *error = fresh;
}
