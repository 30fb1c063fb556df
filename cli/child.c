/* Between us and the program stands a keeper process. It adopts the program's orphans, and ends them all when the
 * program ends, when we tell it to, or when we die, however that comes about. */
#include "child.h"

#include "interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

extern char **environ; // NOLINT(readability-redundant-declaration): not every unistd.h has it

enum { OUTPUT, ERRORS, LEASH, CHANNELS };
enum { OURS, THEIRS };
enum { POLL_MILLISECONDS = 10 };

/* What the keeper sends back along the leash. */
typedef struct {
    int start_error, status;
} epitaph;

static int spawn(const char *const *arguments, pid_t *program) {
    posix_spawnattr_t attributes;
    sigset_t none, all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    char *const *words; /* posix_spawnp does not change them, whatever its type says */
    memcpy((void *)&words, (const void *)&arguments, sizeof words);
    return posix_spawnp(program, words[0], NULL, &attributes, words, environ);
}

/* Those that left the program's group. Ending one hands us its children. */
static void end_orphans(void) {
    char path[64], word[16];
    snprintf(path, sizeof path, "/proc/self/task/%d/children", (int)getpid());
    while (waitpid(-1, NULL, WNOHANG) >= 0) {
        FILE *list = fopen(path, "r");
        if (!list) return;
        while (fscanf(list, "%15s", word) == 1) kill((pid_t)strtol(word, NULL, 10), SIGKILL);
        fclose(list);
        poll(NULL, 0, 1);
    }
}

static void wake(int number) {
    (void)number;
}

/* Until the program ends, or the other end of the leash is let go. SIGCHLD is blocked but for the wait itself. */
static void await(pid_t program, int leash, sigset_t blocked) {
    sigdelset(&blocked, SIGCHLD);
    for (;;) {
        siginfo_t ended = {0};
        if (waitid(P_PID, program, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid) return;
        fd_set watched;
        FD_ZERO(&watched);
        FD_SET(leash, &watched);
        if (pselect(leash + 1, &watched, NULL, NULL, NULL, &blocked) >= 0 || errno != EINTR) return;
    }
}

static _Noreturn void keep(const char *const *arguments, int input, int channels[CHANNELS][2]) {
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = wake}, NULL);
    setpgid(0, 0);
#ifdef __linux__
    prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    for (int i = 0; i < CHANNELS; i++) close(channels[i][OURS]);
    dup2(input, STDIN_FILENO);
    dup2(channels[OUTPUT][THEIRS], STDOUT_FILENO);
    dup2(channels[ERRORS][THEIRS], STDERR_FILENO);
    pid_t program;
    epitaph last = {spawn(arguments, &program)};
    if (!last.start_error) {
        await(program, channels[LEASH][THEIRS], all);
        kill(-program, SIGKILL);
        kill(program, SIGKILL);
        waitpid(program, &last.status, 0);
        end_orphans();
    }
    _exit(write(channels[LEASH][THEIRS], &last, sizeof last) != sizeof last);
}

/* Of a long text it keeps both ends, as Java names an exception first and Python last. False when no more will come. */
static bool read_remarks(int from, char *remarks) {
    static const char GAP[] = "\n...\n";
    enum { TAIL = REMARKS_SIZE / 2, HEAD = REMARKS_SIZE - TAIL - (sizeof GAP - 1) };
    char text[REMARKS_SIZE + (1 << 14) + 1];
    size_t size = strlen(remarks);
    memcpy(text, remarks, size + 1);
    ssize_t more = read(from, text + size, sizeof text - 1 - size);
    if (more <= 0) return false;
    text[size += more] = '\0';
    if (size <= REMARKS_SIZE) memcpy(remarks, text, size + 1);
    else snprintf(remarks, REMARKS_SIZE + 1, "%.*s%s%.*s", HEAD, text, GAP, TAIL, text + size - TAIL);
    return true;
}

/* Reads until the program has ended, or must be ended. */
static sortie_test_verdict listen_to(child *program, int channels[CHANNELS][2], sortie_test_run *run) {
    struct pollfd watched[] = {{channels[OUTPUT][OURS], POLLIN}, {channels[ERRORS][OURS], POLLIN}};
    double ends = seconds_now() + run->timeout;
    while (watched[OUTPUT].fd >= 0 || watched[ERRORS].fd >= 0) {
        int ready = poll(watched, 2, POLL_MILLISECONDS);
        if (was_interrupted()) return SORTIE_TEST_STOPPED;
        if (seconds_now() > ends) return SORTIE_TEST_TIME_LIMIT;
        if (ready <= 0) continue;
        if (watched[ERRORS].revents && !read_remarks(watched[ERRORS].fd, program->remarks)) watched[ERRORS].fd = -1;
        if (!watched[OUTPUT].revents) continue;
        ssize_t more =
            read(watched[OUTPUT].fd, program->output + run->output_size, sizeof program->output - run->output_size);
        if (more <= 0) watched[OUTPUT].fd = -1;
        else if ((run->output_size += more) > OUTPUT_LIMIT) return SORTIE_TEST_OUTPUT_LIMIT;
    }
    return SORTIE_TEST_ACCEPTED;
}

static void note_crash(char *remarks, size_t room, int status) {
    size_t size = strlen(remarks);
    const char *gap = size && remarks[size - 1] != '\n' ? "\n" : "";
    if (WIFEXITED(status)) snprintf(remarks + size, room - size, "%s(exit status %d)", gap, WEXITSTATUS(status));
    else snprintf(remarks + size, room - size, "%s(signal %d: %s)", gap, WTERMSIG(status), strsignal(WTERMSIG(status)));
}

/* Returns 0, or why the program could not be run. */
static int supervise(child *program, int input, int channels[CHANNELS][2], sortie_test_run *run) {
    pid_t keeper = fork();
    if (keeper < 0) return errno;
    if (!keeper) keep(program->arguments, input, channels);
    for (int i = 0; i < CHANNELS; i++) close(channels[i][THEIRS]), channels[i][THEIRS] = -1;
    program->remarks[0] = '\0';
    run->output = program->output;
    run->remarks = program->remarks;
    run->ending = listen_to(program, channels, run);
    shutdown(channels[LEASH][OURS], SHUT_WR);
    epitaph last;
    bool is_told = read(channels[LEASH][OURS], &last, sizeof last) == sizeof last;
    waitpid(keeper, NULL, 0);
    if (!is_told) return run->ending ? 0 : ECHILD;
    if (!run->ending && last.status) {
        run->ending = SORTIE_TEST_CRASH;
        note_crash(program->remarks, sizeof program->remarks, last.status);
    }
    return last.start_error;
}

static bool open_channels(int channels[CHANNELS][2]) {
    if (pipe(channels[OUTPUT]) || pipe(channels[ERRORS]) || socketpair(AF_UNIX, SOCK_STREAM, 0, channels[LEASH]))
        return false;
    for (int i = 0; i < CHANNELS; i++) fcntl(channels[i][THEIRS], F_SETFD, FD_CLOEXEC);
    return true;
}

bool child_run(child *program, sortie_test_run *run, sortie_error *error) {
    int channels[CHANNELS][2] = {{-1, -1}, {-1, -1}, {-1, -1}};
    FILE *input = tmpfile(); /* as at a judge, where a program may seek in it */
    bool is_ready = input && fputs(run->input, input) != EOF && fflush(input) == 0 &&
                    lseek(fileno(input), 0, SEEK_SET) == 0 && open_channels(channels);
    int cause = is_ready ? supervise(program, fileno(input), channels, run) : errno;
    if (input) fclose(input);
    for (int i = 0; i < 2 * CHANNELS; i++)
        if (channels[i / 2][i % 2] >= 0) close(channels[i / 2][i % 2]);
    if (!cause) return true;
    const char *name = program->arguments[0];
    bool is_here = cause == ENOENT && !strchr(name, '/') && access(name, X_OK) == 0;
    *error = (sortie_error){.code = SORTIE_FILE_ERROR};
    snprintf(error->message, sizeof error->message, "cannot run %.500s: %s%s", name, strerror(cause),
             is_here ? "; put ./ before its name" : "");
    return false;
}
