#include "app/trouble.h"
#include <stdlib.h>

void trouble_clear(Trouble *trouble) {
    free(trouble->text);
    excerpt_free(&trouble->excerpt);
    *trouble = (Trouble){0};
}

void trouble_keep(Trouble *trouble, char *text, const Sources *sources, const char *status) {
    trouble_clear(trouble);
    trouble->text = text;
    trouble->status = status;
    if (text && sources)
        trouble->excerpt = excerpt_take(sources, text);
}

void trouble_report(Trouble *trouble, char *text, const Sources *sources, const char *status) {
    bool is_news = !trouble->text || strcmp(text, trouble->text) != 0;
    trouble_keep(trouble, text, sources, status);
    if (!is_news)
        return;
    int first_line = (int)strcspn(text, "\n");
    fprintf(stderr, "%.*s", first_line, text);
    const Excerpt *excerpt = &trouble->excerpt;
    const char *line = excerpt->lines[excerpt->culprit];
    if (line)
        fprintf(stderr, "\n  %d | %s", excerpt->first_number + excerpt->culprit,
                line + strspn(line, " "));
    fprintf(stderr, "%s\n%s.\n", text + first_line, status);
}

bool trouble_check_effects(Trouble *trouble, const Game *game) {
    ScriptError error;
    if (!game || !game->presentation || !presentation_take_error(game->presentation, &error) ||
        trouble->text)
        return false;
    trouble_report(trouble, script_error_text(&error), &game->generation->sources,
                   "An effect failed; the game plays on");
    return true;
}

ShownProblem trouble_shown(const Trouble *trouble) {
    return (ShownProblem){trouble->text, trouble->status, &trouble->excerpt};
}
