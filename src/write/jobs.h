/* Windows, skills and the order among prizes, in text and in an inspection's JSON. */
#pragma once

#include "view/crew.h"
#include "write/pen.h"

/* `before`, and then "lift, thermal"; nothing if the set is empty. */
void put_skills(pen *writer, const char *before, const sortie_mission *mission, sortie_skills skills);

/* `before`, and then the prizes that this one comes after; nothing if there are none. */
void put_earlier(pen *writer, const char *before, const sortie_mission *mission, int prize);

/* Whether that vehicle, or any, has the skills that the point needs. */
bool is_skilled(const sortie_mission *alone, sortie_kind kind, int index);
bool is_anyone_skilled(const crew *team, sortie_kind kind, int index);

/* An indented line: the prize, its windows, and its service if it has any. */
void put_window_line(pen *writer, const sortie_mission *mission, int prize);

/* Lists of the windows, the skills that are needed, and the order, each under its title if it is not empty. */
void put_jobs_text(pen *writer, const crew *team);

/* These write further members of an object, each only if there is something to tell. */
void put_skills_json(pen *writer, const sortie_mission *mission, sortie_skills skills);
void put_earlier_json(pen *writer, const sortie_mission *mission, int prize);
void put_windows_json(pen *writer, const sortie_mission *mission, int prize);
