/* The command's one painter. */
#pragma once

#include "painter.h"

/* Complains, and returns false, if it cannot. Call it before any thread starts. */
bool pictures_load(void);

/* Once loaded. */
extern painter pictures;
