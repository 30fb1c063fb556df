/* Reading is serial. A worker takes a chunk of missions under a lock, handles them into memory, and parks the text; the
 * worker that completes the oldest chunk writes out all that are ready. Chunks grow while they are quick. */
#include "batch.h"

#include "interrupt.h"
#include "outputs.h"
#include "report.h"

#include <float.h>
#include <math.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_IN_CHUNK = 256, MOST_CELLS_IN_CHUNK = 1 << 22, MOST_PARKED = 256, PATIENCE_MS = 100 };
static const double QUICK_CHUNK_SECONDS = 0.001;

typedef struct {
    sortie_mission *mission;
    sortie_error *error; /* NULL unless the mission is bad, or its reading was stopped */
    double seconds;      /* that reading took */
    long long number;
} slot;

typedef struct {
    char *text;
    size_t size;
    bool is_ready;
} parked_text;

typedef struct {
    const request *asked;
    batch_handler *handle;
    unread_writer *write_unread;
    sortie_reader *reader;
    slot ahead[2]; /* read to learn whether the first is alone */
    int ahead_count, ahead_taken;
    bool is_alone, is_over;

    pthread_mutex_t reading, writing;
    pthread_cond_t has_room;
    int done[2]; /* a pipe, closed to dismiss the watcher */
    atomic_bool is_reading;
    long long missions_read;
    atomic_llong chunks_read, chunks_written;
    parked_text parked[MOST_PARKED];
    atomic_int status;
} batch;

static void clear_slot(slot *entry) {
    sortie_mission_destroy(entry->mission);
    free(entry->error);
}

static const sortie_mission *good_mission(const slot *entry) {
    return entry->error ? NULL : entry->mission;
}

static bool fail_for_memory(batch *work) {
    pthread_mutex_lock(&work->writing);
    work->status = EXIT_BAD;
    pthread_mutex_unlock(&work->writing);
    return complain("out of memory");
}

/* False at the end. With --case, the missions before it are passed over, unless a fault ends the file there. */
static bool read_slot(batch *work, slot *entry) {
    free(entry->error);
    entry->error = NULL;
    if (work->is_over || was_interrupted()) return false;
    if (!entry->mission && !(entry->mission = sortie_mission_create())) return fail_for_memory(work);
    sortie_error error;
    sortie_read_status status = SORTIE_READ_MISSION, before;
    work->is_reading = true;
    do {
        before = status;
        status = sortie_reader_next(work->reader, entry->mission, &error);
    } while (status != SORTIE_READ_END && ++work->missions_read < work->asked->only_case);
    work->is_reading = false;
    entry->number = work->missions_read;
    entry->seconds = sortie_reader_seconds(work->reader);
    work->is_over = status == SORTIE_READ_END || work->asked->only_case;
    if (status == SORTIE_READ_END && before == SORTIE_READ_BAD) status = SORTIE_READ_BAD;
    bool has_failed = status == SORTIE_READ_BAD || status == SORTIE_READ_STOPPED;
    if (has_failed && !(entry->error = malloc(sizeof error))) return fail_for_memory(work);
    if (entry->error) *entry->error = error;
    return status != SORTIE_READ_END;
}

static bool take_slot(batch *work, slot *entry) {
    if (work->ahead_taken == work->ahead_count) return read_slot(work, entry);
    slot spare = *entry;
    *entry = work->ahead[work->ahead_taken];
    work->ahead[work->ahead_taken++] = spare;
    return true;
}

static int answer_unread(const batch *work, const batch_item *item, const sortie_error *stop) {
    static const char ADVICE[] = "raise --time-limit";
    const request *asked = work->asked;
    if (asked->json) {
        if (item->is_alone) complain("%s; %s", stop->message, ADVICE);
        else complain("case %lld: %s; %s", item->number, stop->message, ADVICE);
        if (!work->write_unread(item)) return EXIT_BAD;
    } else {
        if (!item->is_alone) fprintf(item->out, "Case %lld: ", item->number);
        if (asked->map) fprintf(item->out, "%s: ", asked->map);
        fprintf(item->out, "unknown: %s; %s\n", stop->message, ADVICE);
    }
    outputs_warn_if_old(asked, NULL);
    return EXIT_GAVE_UP;
}

static int handle_slot(const batch *work, const slot *entry, batch_item *item) {
    sortie_error error;
    error.code = SORTIE_OK;
    item->mission = entry->mission;
    item->number = entry->number;
    item->options.spent = entry->seconds;
    if (entry->error && entry->error->code == SORTIE_TIMED_OUT) return answer_unread(work, item, entry->error);
    int status = entry->error ? EXIT_BAD : work->handle(item, &error);
    const sortie_error *fault = entry->error ? entry->error : &error;
    if (status != EXIT_BAD) return status;
    if (!fault->code && !ferror(item->out)) complain("out of memory");
    if (!fault->code) return status;
    if (work->asked->json && (!work->is_alone || work->asked->has_more_maps)) sortie_write_error_json(item->out, fault);
    report_error(fault);
    if (entry->error || fault->code != SORTIE_FILE_ERROR) outputs_warn_if_old(work->asked, good_mission(entry));
    return EXIT_BAD;
}

static batch_item new_item(const batch *work) {
    batch_item item = {work->asked,
                       sortie_reader_format(work->reader),
                       .is_alone = work->is_alone,
                       .options = work->asked->solving,
                       .solver = sortie_solver_create(),
                       .out = stdout,
                       .inventory = work->is_alone ? sortie_reader_inventory(work->reader) : NULL};
    if (!work->is_alone) item.options.threads = 1;
    return item;
}

static void work_alone(batch *work) {
    batch_item item = new_item(work);
    slot entry = {0};
    if (!item.solver) fail_for_memory(work);
    while (item.solver && !ferror(stdout) && take_slot(work, &entry)) {
        work->status = worse_status(work->status, handle_slot(work, &entry, &item));
        if (!sortie_reader_ready(work->reader, 0)) fflush(stdout);
    }
    clear_slot(&entry);
    sortie_solver_destroy(item.solver);
}

static int take_chunk(batch *work, slot *entries, int most, long long *turn) {
    int count = 0;
    pthread_mutex_lock(&work->reading);
    for (long long cells = 0; count < most && cells < MOST_CELLS_IN_CHUNK && !ferror(stdout); count++) {
        if ((count && !sortie_reader_ready(work->reader, 0)) || !take_slot(work, &entries[count])) break;
        if (entries[count].error) continue;
        sortie_map_info size = sortie_map_describe(sortie_mission_map(entries[count].mission));
        cells += (long long)size.width * size.height;
    }
    *turn = count ? work->chunks_read++ : -1;
    pthread_mutex_unlock(&work->reading);
    return count;
}

static void park(batch *work, long long turn, parked_text done, int status) {
    pthread_mutex_lock(&work->writing);
    while (turn - work->chunks_written >= MOST_PARKED) pthread_cond_wait(&work->has_room, &work->writing);
    work->status = worse_status(work->status, status);
    work->parked[turn % MOST_PARKED] = done;
    for (parked_text *next; (next = &work->parked[work->chunks_written % MOST_PARKED])->is_ready;
         work->chunks_written++) {
        if (next->size) fwrite(next->text, 1, next->size, stdout);
        free(next->text);
        next->is_ready = false;
    }
    fflush(stdout);
    pthread_cond_broadcast(&work->has_room);
    pthread_mutex_unlock(&work->writing);
}

static void *work_together(void *context) {
    batch *work = context;
    batch_item item = new_item(work);
    slot entries[MOST_IN_CHUNK] = {0};
    long long turn;
    if (!item.solver) fail_for_memory(work);
    for (int most = 1, count; item.solver && (count = take_chunk(work, entries, most, &turn));) {
        parked_text done = {.is_ready = true};
        int status = EXIT_ROUTE;
        double began = seconds_now();
        item.out = open_memstream(&done.text, &done.size);
        for (int i = 0; item.out && i < count; i++)
            status = worse_status(status, handle_slot(work, &entries[i], &item));
        if (!item.out || (ferror(item.out) | fclose(item.out))) fail_for_memory(work);
        most = seconds_now() - began > QUICK_CHUNK_SECONDS ? (most + 1) / 2
               : most * 2 <= MOST_IN_CHUNK                 ? most * 2
                                                           : most;
        park(work, turn, done, status);
    }
    for (int i = 0; i < MOST_IN_CHUNK; i++) clear_slot(&entries[i]);
    sortie_solver_destroy(item.solver);
    return NULL;
}

/* A blocked read sleeps through Ctrl-C. So this ends the program, once all that was begun has been written. */
static void *watch_for_interrupt(void *context) {
    batch *work = context;
    while (poll(&(struct pollfd){work->done[0], POLLIN, 0}, 1, PATIENCE_MS) <= 0) {
        if (!was_interrupted()) continue;
        flockfile(stdout);
        if (work->is_reading && work->chunks_written == work->chunks_read)
            _exit(fflush(stdout) == 0 ? worse_status(work->status, EXIT_GAVE_UP) : EXIT_BAD);
        funlockfile(stdout);
    }
    return NULL;
}

static void spread(batch *work) {
    pthread_t helpers[SORTIE_MAX_THREADS];
    long threads = work->asked->solving.threads ? work->asked->solving.threads : sysconf(_SC_NPROCESSORS_ONLN);
    int started = 0;
    while (!work->is_alone && started + 1 < threads && started < SORTIE_MAX_THREADS &&
           pthread_create(&helpers[started], NULL, work_together, work) == 0)
        started++;
    if (started) work_together(work);
    else work_alone(work);
    while (started) pthread_join(helpers[--started], NULL);
}

static void spread_watched(batch *work) {
    pthread_t watcher;
    bool has_pipe = work->asked->catches_interrupts && !work->is_over && pipe(work->done) == 0;
    bool is_watched = has_pipe && pthread_create(&watcher, NULL, watch_for_interrupt, work) == 0;
    spread(work);
    if (has_pipe) close(work->done[1]);
    if (is_watched) pthread_join(watcher, NULL);
    if (has_pipe) close(work->done[0]);
}

/* A pipe that keeps us waiting is a stream of missions, whose answers must not wait for the next. */
static void look_ahead(batch *work, bool needs_one) {
    work->ahead_count = read_slot(work, &work->ahead[0]);
    if (!work->ahead_count || (!needs_one && !work->is_over && !sortie_reader_ready(work->reader, PATIENCE_MS))) return;
    work->ahead_count += read_slot(work, &work->ahead[1]);
    work->is_alone = work->ahead_count == 1;
}

/* A plan given by --from must not be lost, so its mission is read to the end. */
static sortie_reader *open_reader(const request *asked, const char *path, sortie_error *error) {
    sortie_read_options reading = asked->reading;
    if (!asked->from) reading.time_limit = fmax(asked->solving.time_limit, DBL_MIN); /* as 0 would mean none */
    sortie_reader *reader = sortie_reader_open(path, &reading, error);
    sortie_reader_join_set(reader, asked->maps);
    return reader;
}

int batch_run_with(const request *asked, const char *path, batch_handler *handle, unread_writer *write_unread,
                   bool needs_one) {
    if (!outputs_check(asked)) return EXIT_BAD;
    sortie_error error;
    batch work = {asked,
                  handle,
                  write_unread,
                  open_reader(asked, path, &error),
                  .reading = PTHREAD_MUTEX_INITIALIZER,
                  .writing = PTHREAD_MUTEX_INITIALIZER,
                  .has_room = PTHREAD_COND_INITIALIZER};
    if (!work.reader) return report_error(&error);
    look_ahead(&work, needs_one);
    if (!work.ahead_count && (asked->only_case || needs_one)) {
        complain("%s has %lld missions, so there is no case %lld", path, work.missions_read,
                 asked->only_case ? asked->only_case : 1);
        work.status = EXIT_BAD;
    } else if (needs_one && !work.is_alone) {
        complain("%s has several missions, but this needs one; pick it with --case", path);
        work.status = EXIT_BAD;
    } else if (outputs_lose_nothing(asked, good_mission(&work.ahead[0]), work.reader)) {
        spread_watched(&work);
    } else {
        work.status = EXIT_BAD;
    }
    if (!work.is_over) work.status = worse_status(work.status, EXIT_GAVE_UP);
    for (int i = 0; i < 2; i++) clear_slot(&work.ahead[i]);
    sortie_reader_destroy(work.reader);
    return work.status;
}

static bool write_unread_plan(const batch_item *item) {
    return sortie_write_unread_plan_json(item->out);
}

int batch_run(const request *asked, const char *path, batch_handler *handle, bool needs_one) {
    return batch_run_with(asked, path, handle, write_unread_plan, needs_one);
}

int batch_run_judge(request asked, batch_handler *handle, bool needs_one) {
    if (!request_judge(asked.operands[0], &asked.reading.format)) return EXIT_BAD;
    return batch_run(&asked, asked.operands[1] ? asked.operands[1] : "-", handle, needs_one);
}
