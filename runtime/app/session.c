#include "app/session.h"
#include <stdlib.h>

/* Takes over `problem`. One that is already shown is not printed again. */
static void show_problem(Session *session, char *problem, const char *status) {
    if (problem && !(session->problem && strcmp(problem, session->problem) == 0))
        fprintf(stderr, "%s\n%s.\n", problem, status);
    free(session->problem);
    session->problem = problem;
    session->status = status;
}

static bool start(Session *session, Generation *generation, Problems *problems) {
    Game *game = game_create(generation, session->setup.game, problems);
    if (game && !game_start(game, session->setup.level, 1, problems)) {
        game_destroy(game);
        return false;
    }
    session->game = game;
    session->timeline = game ? timeline_create(game) : NULL;
    return game != NULL;
}

static void apply(Session *session, Sources *sources, Problems *problems) {
    Generation *generation = generation_create(sources, session->names, problems);
    if (!generation)
        return;
    bool applied = session->game ? timeline_reload(session->timeline, generation, problems)
                                 : start(session, generation, problems);
    if (applied) {
        problems_print(&generation->content->warnings, stderr);
        session->halted = false;
    }
    generation_release(generation);
}

static void load(Session *session, bool is_first) {
    Problems problems = {0};
    Sources sources = {0};
    bool was_playing = session->game != NULL;
    bool read = sources_read(&sources, session->setup.folder, false, &problems);
    bool half_written = !is_first && watch_disturbed(session->watch);
    bool unchanged = read && was_playing && !session->problem &&
                     sources_equal(&sources, &session->game->generation->sources);
    if (!half_written && !unchanged) {
        if (read)
            apply(session, &sources, &problems);
        const char *status = !session->game    ? "The game has not started"
                             : session->halted ? "Not reloaded; play is still paused"
                                               : "Not reloaded; the game plays on as it was";
        show_problem(session, NULL, NULL);
        show_problem(session, problems.count ? problems_text(&problems) : NULL, status);
        if (was_playing && problems.count == 0)
            session->setup.game.log(session->setup.game.log_context, "Reloaded.");
    }
    sources_free(&sources);
    problems_clear(&problems);
}

Session *session_create(SessionSetup setup) {
    Session *session = memory_alloc(sizeof *session);
    *session =
        (Session){.setup = setup, .names = names_create(), .watch = watch_create(setup.folder)};
    if (!session->watch)
        fprintf(stderr, "%s: cannot be watched, so saves will not be applied: %m\n", setup.folder);
    load(session, true);
    return session;
}

bool session_destroy(Session *session) {
    if (session->game) {
        timeline_destroy(session->timeline);
        game_destroy(session->game);
    }
    if (session->watch)
        watch_destroy(session->watch);
    names_destroy(session->names);
    free(session->problem);
    free(session);
    return true;
}

void session_take_saves(Session *session) {
    if (session->watch && watch_settled(session->watch))
        load(session, false);
}

bool session_runs(const Session *session) {
    return session->game && !session->halted;
}

bool session_step(Session *session, InputFrame frame) {
    TickInput input = {.present = 1, .driven = 1, .frames = {frame}};
    ScriptError error;
    session->halted = !timeline_step(session->timeline, &input, &error);
    if (session->halted)
        show_problem(session, script_error_text(&error), "Play is paused just before this error");
    return !session->halted;
}

const Actor *session_actor(const Session *session) {
    const World *world = session->game ? session->game->world : NULL;
    return world ? actor_find(world, world->players[0].actor) : NULL;
}

void session_check_effects(Session *session) {
    ScriptError error;
    Presentation *presentation = session->game ? session->game->presentation : NULL;
    if (presentation && presentation_take_error(presentation, &error) && !session->problem)
        show_problem(session, script_error_text(&error), "An effect failed; the game plays on");
}
