/* Between the time that counts, and how busy a fleet is: all its travel, and the service that counts. */
#pragma once

#include "problem/rules.h"

/* The most that it can be, if no vehicle takes more than `time`. */
ticks busy_most(const tour_problem *problem, ticks time);

/* No routes that are so busy count for less. */
ticks busy_least_time(const tour_problem *problem, ticks busy);
