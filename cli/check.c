#include "batch.h"
#include "commands.h"
#include "report.h"
#include "terminal.h"

static int give_verdict(const batch_item *item, const char *subject, const sortie_review *review) {
    const sortie_verdict *verdict = &review->verdict;
    const sortie_plan *plan = review->timed;
    int status = verdict->holds ? EXIT_ROUTE : review->is_settled ? EXIT_IMPOSSIBLE : EXIT_GAVE_UP;
    if (item->asked->json) return sortie_write_review_json(item->out, item->mission, review) ? status : EXIT_BAD;
    if (plan && plan->stop_count) {
        sortie_text_style style = terminal_style(item->format);
        if (!sortie_write_plan_text(item->out, item->mission, plan, &style)) return EXIT_BAD;
        fputc('\n', item->out);
    }
    if (verdict->holds) fprintf(item->out, "The %s holds.\n", subject);
    else if (!review->is_settled) fprintf(item->out, "Gave up: %s.\n", verdict->message);
    else if (verdict->step < 0) fprintf(item->out, "The %s breaks a rule: %s.\n", subject, verdict->message);
    else if (plan && plan->path_length)
        fprintf(item->out, "The %s breaks a rule at [%g, %g]: %s.\n", subject, plan->path[verdict->step].x,
                plan->path[verdict->step].y, verdict->message);
    else fprintf(item->out, "The %s breaks a rule at step %d: %s.\n", subject, verdict->step, verdict->message);
    return status;
}

static int check(const batch_item *item, sortie_error *error) {
    sortie_plan *plan = sortie_round_load(item->asked->operands[1], error);
    sortie_review review = {0};
    int status = EXIT_BAD;
    if (plan && sortie_plan_review(plan, item->solver, item->mission, &item->options, &review, error))
        status = give_verdict(item, review.timed ? "round" : plan->dropped ? "fallback" : "plan", &review);
    sortie_plan_destroy(plan);
    return status;
}

static int run(const request *given) {
    request asked = *given;
    asked.solving.threads = 1;
    return batch_run(&asked, asked.operands[0], check, true);
}

const command CHECK = {
    "check",
    "FILE PLAN",
    "Replay a plan or time a round, and name the first rule that it breaks",
    "PLAN is anyone's plan, in the JSON of sortie solve, or a bare list of names as JSON, YAML, CSV or one a line.\n"
    "The exit status is 0 if it holds, 1 if not, and 3 if a limit ends the timing of a bare list.",
    2,
    2,
    TAKES(JSON) | TAKES(FORMAT) | TAKES(CASE) | TAKES(TIME_LIMIT) | TAKES(WORK_LIMIT) | TAKES(KEYS),
    run};
