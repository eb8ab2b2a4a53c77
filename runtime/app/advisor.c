#include "app/advisor.h"
#include "script/checks.h"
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

static void stop(Advisor *advisor) {
    if (advisor->child.process)
        child_kill(&advisor->child);
}

void advisor_examine(Advisor *advisor, Generation *generation) {
    stop(advisor);
    child_start(&advisor->child, examine, generation);
}

void advisor_poll(Advisor *advisor, const GameSetup *game) {
    bool ready = false;
    if (advisor->child.process)
        children_await(&advisor->child, 1, 0, &ready);
    if (!ready)
        return;
    Message message = {0};
    child_receive(&advisor->child, &message);
    stop(advisor);
    if (!message.text || (advisor->findings && strcmp(message.text, advisor->findings) == 0)) {
        free(message.text);
        return;
    }
    free(advisor->findings);
    advisor->findings = text_copy(message.text);
    for (char *rest = message.text, *line; (line = strsep(&rest, "\n")) && *line;)
        game->log(game->log_context, line);
    free(message.text);
}

void advisor_free(Advisor *advisor) {
    stop(advisor);
    free(advisor->findings);
    *advisor = (Advisor){0};
}
