#include "tools/session/kept_problem.h"
#include <stdlib.h>

void kept_problem_clear(KeptProblem *problem) {
    free(problem->text);
    excerpt_free(&problem->excerpt);
    *problem = (KeptProblem){0};
}

void kept_problem_set(KeptProblem *problem, char *text, const Sources *sources,
                      const char *status) {
    kept_problem_clear(problem);
    problem->text = text;
    problem->status = status;
    if (text && sources)
        problem->excerpt = excerpt_take(sources, text);
}

void kept_problem_report(KeptProblem *problem, char *text, const Sources *sources,
                         const char *status) {
    bool is_news = !problem->text || strcmp(text, problem->text) != 0;
    kept_problem_set(problem, text, sources, status);
    if (!is_news)
        return;
    int first_line = (int)strcspn(text, "\n");
    fprintf(stderr, "%.*s", first_line, text);
    const Excerpt *excerpt = &problem->excerpt;
    const char *line = excerpt->lines[excerpt->culprit];
    if (line)
        fprintf(stderr, "\n  %d | %s", excerpt->first_number + excerpt->culprit,
                line + strspn(line, " "));
    fprintf(stderr, "%s\n%s.\n", text + first_line, status);
}

bool kept_problem_check_effects(KeptProblem *problem, const Game *game) {
    ScriptError error;
    if (!game || !game->presentation || !presentation_take_error(game->presentation, &error) ||
        problem->text)
        return false;
    kept_problem_report(problem, script_error_text(&error), &game->generation->sources,
                        "An effect failed; the game plays on");
    return true;
}

ShownProblem kept_problem_shown(const KeptProblem *problem) {
    return (ShownProblem){problem->text, problem->status, &problem->excerpt};
}
