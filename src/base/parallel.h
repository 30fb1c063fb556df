/* Fork and join. */
#pragma once

#include "base/meter.h"

typedef void parallel_job(void *context, int worker, meter *account);

/* Runs `job` once for each worker, side by side, each on a copy of the meter. Work counts as time does: the meter
 * advances by the most that any worker spent. False if it is then time to stop, or any worker was stopped. */
bool parallel_run(int workers, parallel_job *job, void *context, meter *account);

/* The threads that the options ask for, at least 1. */
int parallel_threads(const sortie_options *options);
