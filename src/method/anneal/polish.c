#include "method/anneal/polish.h"

#include "method/anneal/anneal.h"

static const cooling GENTLY = {0.15, 0.03, 0.05, 0.03};

polisher *polisher_open(const tour_job *job, meter *account) {
    polisher *self = TAKE_ZEROS(job->scratch, polisher, 1);
    if (!job_has_memory(job, account) || !layout_build(job, &self->layout, account)) return NULL;
    annealer_create(&self->worker, &self->layout, ~job->seed, job->scratch);
    return job_has_memory(job, account) ? self : NULL;
}

void polisher_close(polisher *self) {
    if (!self) return;
    annealer_free(&self->worker);
    labels_free(&self->labels);
}

void polish(polisher *self, const int *order, int count, double seconds, tour_board *board, meter *account) {
    if (!annealer_follow(&self->worker, order, count, &self->labels, account)) return;
    meter slice = meter_slice(account, seconds);
    annealer_anneal(&self->worker, GENTLY, INT64_MAX, &self->labels, &slice);
    meter_merge(account, &slice);
    board_offer(board, &self->worker.best, account);
}
