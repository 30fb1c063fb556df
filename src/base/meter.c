#include "base/meter.h"

#include "base/numbers.h"
#include "base/wall_clock.h"

#include <math.h>

enum { POLL_WORK = 50000 };
static const double REPORT_SECONDS = 0.02, OVERTIME_SECONDS = 0.25;

static bool try_lock(limits *shared) {
    return !atomic_exchange(&shared->news.is_locked, true);
}

static void unlock(limits *shared) {
    atomic_store(&shared->news.is_locked, false);
}

static void report(limits *shared, double seconds) {
    if (!shared->options->callback || !try_lock(shared)) return;
    if (seconds >= shared->news.due) {
        shared->news.progress.seconds = seconds;
        shared->news.due = seconds + REPORT_SECONDS;
        if (!shared->options->callback(&shared->news.progress, shared->options->context))
            shared->halts = MIN(shared->halts, seconds);
    }
    unlock(shared);
}

void meter_start(meter *account, limits *shared, const sortie_options *options) {
    double halts = MAX(options->time_limit, options->spent);
    shared->options = options;
    shared->began = options->callback || isfinite(options->time_limit) ? wall_clock() - options->spent : 0;
    shared->ends = options->work_limit ? (double)options->work_limit * 1e-6 : halts;
    atomic_init(&shared->halts, halts);
    shared->refusal = NULL;
    shared->describe = NULL;
    *account = (meter){shared, .next_poll = POLL_WORK, .until = shared->ends};
    if (!options->callback) return;
    shared->news = (progress_news){.score_bound = INT64_MAX};
    meter_poll(account);
}

bool meter_poll(meter *account) {
    limits *shared = account->shared;
    if (isnan(account->until)) return !account->starved;
    double seconds = wall_clock() - shared->began;
    report(shared, seconds);
    bool has_halted = seconds >= shared->halts + account->grace || shared->refusal;
    if (shared->options->work_limit) seconds = (double)account->work * 1e-9;
    account->stopped =
        account->stopped || seconds >= account->until || has_halted || (account->quit && atomic_load(account->quit));
    account->next_poll = account->stopped ? 0 : account->work + POLL_WORK;
    return !account->stopped;
}

double meter_clock(const meter *account) {
    return account->shared->options->work_limit ? (double)account->work * 1e-9 : wall_clock() - account->shared->began;
}

double meter_left(const meter *account) {
    return isfinite(account->until) ? account->until - meter_clock(account) : INFINITY;
}

meter meter_slice(const meter *whole, double seconds) {
    meter slice = *whole;
    if (isfinite(seconds)) slice.until = fmin(whole->until, meter_clock(whole) + seconds);
    return slice;
}

void meter_merge(meter *whole, const meter *slice) {
    whole->work = MAX(whole->work, slice->work);
    if (slice->starved) meter_out_of_memory(whole);
    meter_poll(whole);
}

meter meter_share(const meter *whole, double share) {
    return meter_slice(whole, share * meter_left(whole));
}

meter meter_overtime(const meter *from) {
    limits *shared = from->shared;
    bool was_cancelled = shared->halts < shared->options->time_limit;
    meter overtime = {shared, from->work,
                      .until = (was_cancelled ? meter_clock(from) : shared->ends) + OVERTIME_SECONDS,
                      .grace = OVERTIME_SECONDS};
    if (from->starved) meter_out_of_memory(&overtime);
    meter_poll(&overtime);
    return overtime;
}

meter meter_unlimited(limits *shared) {
    return (meter){.shared = shared, .next_poll = INT64_MAX, .until = NAN};
}

void meter_watch(meter *account, progress_describer *describe, const void *context) {
    account->shared->describe = account->shared->options->callback ? describe : NULL;
    account->shared->news.context = context;
}

static void describe_and_unlock(limits *shared) {
    if (shared->news.progress.has_route)
        shared->describe(shared->news.context, shared->news.score, MAX(shared->news.score, shared->news.score_bound),
                         shared->news.time, &shared->news.progress);
    unlock(shared);
}

void meter_note_route(meter *account, int64_t score, int64_t time) {
    limits *shared = account->shared;
    if (!shared->describe || account->hides_routes || !try_lock(shared)) return;
    if (!shared->news.progress.has_route || score > shared->news.score ||
        (score == shared->news.score && time < shared->news.time)) {
        shared->news.progress.has_route = true;
        shared->news.score = score;
        shared->news.time = time;
    }
    describe_and_unlock(shared);
}

void meter_forget_route(meter *account) {
    if (account->shared->describe) account->shared->news.progress.has_route = false;
}

void meter_note_bound(meter *account, int64_t score_bound) {
    limits *shared = account->shared;
    if (!shared->describe || !try_lock(shared)) return;
    shared->news.score_bound = MIN(shared->news.score_bound, score_bound);
    describe_and_unlock(shared);
}
