/* Pictures of missions and plans. One drawing serves PNG, SVG and PDF. */
#pragma once

#include <sortie/sortie.h>

/* Complains unless the path has the ending of a picture and can be written. */
bool picture_check_path(const char *path);

/* `plan` may be NULL. */
bool picture_save(const char *path, const sortie_mission *mission, const sortie_plan *plan, sortie_error *error);
