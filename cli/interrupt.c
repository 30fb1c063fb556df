#include "interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <time.h>

static atomic_llong interrupted_at; /* in milliseconds; 0 until then */

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* Tools such as timeout send one interrupt twice, so a second at once is no second request. */
static void on_interrupt(int number) {
    long long now = 1 + (long long)(seconds_now() * 1000), first = 0;
    if (atomic_compare_exchange_strong(&interrupted_at, &first, now) || now - first < 1000) return;
    signal(number, SIG_DFL);
    raise(number);
}

void catch_interrupts(void) {
    static atomic_bool is_caught;
    if (!atomic_exchange(&is_caught, true))
        sigaction(SIGINT, &(struct sigaction){.sa_handler = on_interrupt, .sa_flags = SA_RESTART}, NULL);
}

bool was_interrupted(void) {
    return atomic_load(&interrupted_at) != 0;
}
