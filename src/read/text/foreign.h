/* Well-known formats that people give in place of one that is read. */
#pragma once

#include "read/text/place.h"
#include "read/text/text.h"

/* Fails, and says what to give instead, if the name or the beginning of the text is that of one. */
bool refuse_foreign_format(slice text, const char *name, sortie_error *error);
