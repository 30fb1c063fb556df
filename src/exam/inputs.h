/* The cases that a program is tested on. */
#pragma once

#include "base/random.h"
#include "exam/mistakes.h"

/* The cases of that run, from 0: small ones first, and every kind within eight runs. False if memory runs out. */
bool inputs_for_run(rng *random, sortie_format judge, int run, puzzle_vec *cases);

/* A small case; if one turns up soon, one on which the mistake shows. */
puzzle telling_case(rng *random, sortie_format judge, mistake fault);

/* Any of the judge's mistakes. */
mistake some_mistake(rng *random, sortie_format judge);

/* Floor, a wall, or what else the judge's maps are made of. */
char some_ground(rng *random, sortie_format judge);
