#include "read/text/timer.h"

#include "base/wall_clock.h"

/* So that under any limit an ordinary mission is read, and gets at least an answer that needs no search. */
static const double GRACE_SECONDS = 0.25;

void timer_resume(read_timer *timer) {
    if (!timer || timer->is_running) return;
    timer->resumed = wall_clock();
    timer->is_running = true;
}

void timer_pause(read_timer *timer) {
    if (!timer || !timer->is_running) return;
    timer->seconds += wall_clock() - timer->resumed;
    timer->is_running = false;
}

bool timer_check(read_timer *timer, sortie_error *error) {
    if (!timer) return true;
    timer_resume(timer);
    timer->work = 0;
    timer->is_out |= timer->limit > 0 && timer->seconds + wall_clock() - timer->resumed > timer->limit + GRACE_SECONDS;
    if (timer->is_out) error_set(error, SORTIE_TIMED_OUT, "the time limit ended while the mission was being read");
    return !timer->is_out;
}
