#include "tools/check/background_check.h"
#include "tools/check/checks.h"
#include <stdlib.h>

/* It waits to be killed, since exiting would run the graphics driver's handlers in this copy. */
static void examine(const Child *parent, void *context) {
    const Generation *generation = context;
    Problems advice = checks_advise(&generation->sources, generation->content);
    Message message = {.text = advice.count ? problems_text(&advice) : text_copy("")};
    child_send(parent, message);
    free(message.text);
    problems_clear(&advice);
    child_receive(parent, &message);
}

static void stop(BackgroundCheck *background_check) {
    if (background_check->child.process)
        child_kill(&background_check->child);
}

void background_check_examine(BackgroundCheck *background_check, Generation *generation) {
    stop(background_check);
    child_start(&background_check->child, examine, generation);
}

void background_check_poll(BackgroundCheck *background_check, const GameSetup *game) {
    bool ready = false;
    if (background_check->child.process)
        children_await(&background_check->child, 1, 0, &ready);
    if (!ready)
        return;
    Message message = {0};
    child_receive(&background_check->child, &message);
    stop(background_check);
    if (!message.text ||
        (background_check->findings && strcmp(message.text, background_check->findings) == 0)) {
        free(message.text);
        return;
    }
    free(background_check->findings);
    background_check->findings = text_copy(message.text);
    for (char *rest = message.text, *line; (line = strsep(&rest, "\n")) && *line;)
        game->log(game->log_context, line);
    free(message.text);
}

void background_check_free(BackgroundCheck *background_check) {
    stop(background_check);
    free(background_check->findings);
    *background_check = (BackgroundCheck){0};
}
