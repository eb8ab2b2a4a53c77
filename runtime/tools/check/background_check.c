#include "tools/check/background_check.h"
#include "platform/files/source_folder.h"
#include "tools/check/checks.h"
#include <stdlib.h>

/* Reads the folder itself, since sending a large game would hold up a frame. It keeps the last
   files that loaded, so that their models are not imported again. */
static void serve_checks(const Child *parent) {
    Names *names = names_create();
    Generation *last = NULL;
    for (Message order; child_receive(parent, &order); free(order.text)) {
        Problems problems = {0}; /* the running game reports them */
        Sources sources = {0};
        Generation *generation = NULL;
        if (sources_reread(&sources, last ? &last->sources : NULL, order.text, order.numbers[0],
                           &problems))
            generation = generation_create(&sources, names, &problems);
        Message answer = {0};
        if (generation) {
            generation_release(last);
            last = generation;
            Problems advice = checks_advise(&last->sources, last->content);
            answer.text = advice.count ? problems_text(&advice) : text_copy("");
            problems_clear(&advice);
        }
        child_send(parent, answer);
        free(answer.text);
        sources_free(&sources);
        problems_clear(&problems);
    }
    generation_release(last);
    names_destroy(names);
}

CHILD_JOB(BACKGROUND_CHECK, serve_checks)

static void stop(BackgroundCheck *check) {
    if (check->child.process)
        child_kill(&check->child);
    check->is_busy = false;
}

void background_check_examine(BackgroundCheck *check, const char *folder, bool with_tests) {
    check->waiting = (Message){.numbers = {with_tests}, .text = (char *)folder};
    if (check->is_busy || !(check->child.process || child_start(&check->child, &BACKGROUND_CHECK)))
        return;
    child_send(&check->child, check->waiting);
    check->waiting = (Message){0};
    check->is_busy = true;
}

static void log_findings(BackgroundCheck *check, const char *findings, const GameSetup *game) {
    if (check->findings && strcmp(findings, check->findings) == 0)
        return;
    free(check->findings);
    check->findings = text_copy(findings);
    for (const char *at = findings; *at; at += strspn(at, "\n")) {
        char *line = text_copy_part(at, strcspn(at, "\n"));
        game->log(game->log_context, line);
        at += strlen(line);
        free(line);
    }
}

void background_check_poll(BackgroundCheck *check, const GameSetup *game) {
    bool ready = false;
    if (check->is_busy)
        children_await(&check->child, 1, 0, &ready);
    if (!ready)
        return;
    Message answer = {0};
    if (!child_receive(&check->child, &answer))
        stop(check);
    check->is_busy = false;
    if (check->waiting.text)
        background_check_examine(check, check->waiting.text, check->waiting.numbers[0]);
    else if (answer.text)
        log_findings(check, answer.text, game);
    free(answer.text);
}

void background_check_free(BackgroundCheck *check) {
    stop(check);
    free(check->findings);
    *check = (BackgroundCheck){0};
}
