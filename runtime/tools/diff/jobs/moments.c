#include "tools/diff/jobs/moments.h"
#include "tools/diff/jobs/plays.h"
#include "tools/diff/journal/cast.h"
#include "tools/diff/versions/changed_lines.h"
#include "tools/test/photographer.h"
#include "view/view.h"
#include <sodium.h>
#include <stdlib.h>

enum { WIDTH = 800, HEIGHT = 450, LEAD_IN_TICKS = 30, TICKS_PER_POINT = 3 };

/* Is shown each tick of a moment. */
typedef void Onlooker(void *context, Game *game, const Cast *cast);

/* Gives the first error from the order's tick `first` on, for the caller to free; or NULL. */
static char *play_through(Job *job, const InputLog *log, GameSetup setup, Onlooker *onlooker,
                          void *context) {
    Problems problems = {0};
    LogCursor cursor;
    Cast cast = {0};
    Game *game = rerun_start(log, &cursor, setup, job->names, &problems);
    char *failure = game ? NULL : problems_text(&problems);
    for (LogEntry entry = {.kind = ENTRY_INPUT}; game && !failure;) {
        cast_update(&cast, game->world);
        if (entry.kind == ENTRY_INPUT)
            onlooker(context, game, &cast);
        if (!input_log_read(log, &cursor, &entry))
            break;
        ScriptError error;
        ScriptOutcome outcome = rerun_entry(game, log, &entry, &error);
        if (outcome == SCRIPT_FATAL ||
            (outcome == SCRIPT_FAULT && cursor.tick >= job_number(job, "first", 0)))
            failure = script_error_text(&error);
    }
    if (game)
        game_destroy(game);
    free(cast.items);
    problems_clear(&problems);
    return failure;
}

typedef struct {
    Coverage *coverage;
    int64_t from;
} Probe;

static void count_from_reload(void *context, Game *game, const Cast *cast) {
    (void)cast;
    const Probe *probe = context;
    coverage_pause(probe->coverage, game->world->tick < probe->from);
}

void job_probe(Job *job) {
    InputLog log;
    Generation *files = job_files(job, job_part(job, "changes"));
    if (!files || !play_moment(job, false, &log))
        return;
    Probe probe = {changed_lines_create(&(Sources){0}, &files->sources, &job->region),
                   job_number(job, "from", -1)};
    coverage_pause(probe.coverage, probe.from >= 0);
    char *failure = play_through(job, &log, (GameSetup){.tool = changed_lines_tool(probe.coverage)},
                                 count_from_reload, &probe);
    if (failure)
        job_add_text(job->answer, "error", failure);
    changed_lines_tell(probe.coverage, job->answer);
    input_log_free(&log);
}

/* The actor that the order names, or else the player's. */
static const Actor *subject_of(const Job *job, const World *world, const Cast *cast) {
    const Actor *named =
        actor_find(world, cast_find(cast, cJSON_GetStringValue(job_part(job, "who"))));
    return named ? named : actor_find(world, photographer_subject(world, &(Viewer){0}));
}

typedef struct {
    const Job *job;
    View *view; /* or NULL */
    cJSON *side;
} Shoot;

static void add_points(const Shoot *shoot, const World *world, const Cast *cast) {
    cJSON *paths = cJSON_GetObjectItemCaseSensitive(shoot->side, "paths");
    for (int i = 0; i < world->actors.count; i++) {
        const Entity *entity = &world->actors.items[i]->entity;
        const char *name = cast_name(cast, entity->id);
        cJSON *path = cJSON_GetObjectItemCaseSensitive(paths, name);
        Vec3 at = entity->position;
        if (!entity->removed)
            cJSON_AddItemToArray(
                path ? path : cJSON_AddArrayToObject(paths, name),
                cJSON_CreateDoubleArray((double[]){at.x, at.y, at.z, (double)world->tick}, 4));
    }
}

static void take_picture(const Shoot *shoot, const Game *game, ActorId actor) {
    ViewFrame frame = {game->world, game->presentation, actor, .blend = 1};
    Bytes jpeg = view_jpeg(shoot->view, &frame);
    size_t size = sodium_base64_ENCODED_LEN(jpeg.size, sodium_base64_VARIANT_ORIGINAL);
    char *text = sodium_bin2base64(memory_alloc(size), size, jpeg.data, jpeg.size,
                                   sodium_base64_VARIANT_ORIGINAL);
    cJSON_AddStringToObject(shoot->side, "picture", text);
    free(text);
    free(jpeg.data);
}

static void shoot_tick(void *context, Game *game, const Cast *cast) {
    Shoot *shoot = context;
    const World *world = game->world;
    int64_t ticks_left = job_number(shoot->job, "tick", 0) - world->tick;
    if (world->tick >= job_number(shoot->job, "first", 0) && ticks_left % TICKS_PER_POINT == 0)
        add_points(shoot, world, cast);
    if (!shoot->view || ticks_left < 0)
        return;
    if (ticks_left > LEAD_IN_TICKS) {
        game_present(game, &(Viewer){.actor = world->players[0].actor});
        presentation_clear_calls(game->presentation);
        return;
    }
    const Actor *subject = subject_of(shoot->job, world, cast);
    ActorId actor = subject ? subject->entity.id : 0;
    view_follow_tick(shoot->view, world, actor);
    Viewer viewer = view_viewer(shoot->view, actor);
    game_present(game, &viewer);
    view_start_effects(shoot->view, world, game->presentation);
    if (ticks_left == 0)
        take_picture(shoot, game, actor);
}

void job_photograph(Job *job) {
    Shoot shoot = {.job = job};
    InputLog log;
    for (int is_old = 1; is_old >= 0 && play_moment(job, is_old, &log); is_old--) {
        char *error = NULL;
        shoot.side = cJSON_AddObjectToObject(job->answer, is_old ? "before" : "after");
        cJSON_AddObjectToObject(shoot.side, "paths");
        shoot.view =
            view_create((ViewSetup){WIDTH, HEIGHT, .offscreen = true, .hides_help = true}, &error);
        if (error)
            job_add_text(shoot.side, "no_picture", error);
        free(play_through(job, &log, (GameSetup){.presents = true}, shoot_tick, &shoot));
        view_destroy(shoot.view);
        input_log_free(&log);
    }
}

typedef struct {
    const Job *job;
    DiffMoment *moment;
    char *name; /* of the actor to show */
} Search;

static void find_actor(void *context, Game *game, const Cast *cast) {
    Search *search = context;
    const Actor *actor = subject_of(search->job, game->world, cast);
    if (game->world->tick > search->moment->tick || !actor)
        return;
    free(search->name);
    search->name = text_copy(cast_name(cast, actor->entity.id));
    search->moment->actor = actor->entity.id;
}

static void follow_ghost(void *context, Game *game, const Cast *cast) {
    const Search *search = context;
    const Actor *actor = actor_find(game->world, cast_find(cast, search->name));
    if (game->world->tick >= search->moment->ghost_first_tick)
        list_push(&search->moment->ghost,
                  actor ? (PathPoint){actor->entity.position, actor->entity.yaw, true}
                        : (PathPoint){0});
}

bool diff_moment_make(Job *job, DiffMoment *moment) {
    *moment = (DiffMoment){.tick = job_number(job, "tick", 0),
                           .ghost_first_tick = job_number(job, "first", 0),
                           .title = text_copy(job_part(job, "title")->valuestring)};
    Search search = {job, moment, NULL};
    InputLog old;
    if (!play_moment(job, false, &moment->log) || !play_moment(job, true, &old))
        return false;
    free(play_through(job, &moment->log, (GameSetup){0}, find_actor, &search));
    free(play_through(job, &old, (GameSetup){0}, follow_ghost, &search));
    input_log_free(&old);
    free(search.name);
    return true;
}

void diff_moment_free(DiffMoment *moment) {
    input_log_free(&moment->log);
    free(moment->ghost.items);
    free(moment->title);
}
