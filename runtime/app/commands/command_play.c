#include "app/commands/commands.h"
#include "app/play/play.h"
#include "platform/files/files.h"
#include "platform/files/output.h"
#include "tools/playtest/export.h"
#include <stdlib.h>

/* Where --screenshot stops without --ticks: long enough for everything to come to rest. */
enum { SCREENSHOT_TICK = TICK_RATE };

enum { VIEW_FIRST, VIEW_THIRD };
static const char *const VIEWS[] = {[VIEW_FIRST] = "first", [VIEW_THIRD] = "third", NULL};

typedef struct {
    struct arg_str *folder, *level, *seed, *ticks, *screenshot, *speed, *bot, *view, *debug,
        *record, *save, *name;
    struct arg_lit *headless, *profile;
    NetworkOptions network;
    const char *export, *export_game; /* the folders of an exported game; or NULL */
} PlayArguments;

static bool read_speed(const Options *options, const char *text, double *speed) {
    char *end;
    *speed = strtod(text, &end);
    if (strcmp(text, "max") == 0 || (!*end && *speed >= 0.001 && *speed <= 1e6))
        return true;
    options_refuse(options, "--speed must be \"max\" or a factor such as 0.5, not \"%s\"", text);
    return false;
}

/* Where this user keeps a file of the game, for the caller to free; or NULL. An exported game is
   known by its title, so that a new export goes on from the last one's progress. */
static char *data_path(const PlayArguments *given, const char *folder, const char *file) {
    if (!given->export)
        return game_folder_data_path(folder, file);
    char *title = export_title(given->export), *path = title ? user_data_path(title, file) : NULL;
    free(title);
    return path;
}

/* An exported game always records: beside its `play`, where a playtester will look, if it may. */
static int play_recorded(const PlayArguments *given, PlaySetup setup,
                         const NetworkChoice *network) {
    if (given->export) {
        char *own_folder = data_path(given, setup.folder, "playtest");
        setup.reporter = reporter_create(given->export, own_folder, setup.record_path);
        free(own_folder);
        setup.record_path = reporter_record_path(setup.reporter);
    }
    int status = network->address ? play_online(setup, network) : play_offline(setup);
    if (setup.reporter)
        reporter_destroy(setup.reporter);
    return status;
}

/* A run that nobody plays must neither depend on the user's progress and settings nor change them.
 */
static int play_with_save(const PlayArguments *given, PlaySetup setup,
                          const NetworkChoice *network) {
    bool is_played = setup.windowed && !setup.has_bot && setup.last_tick < 0;
    bool is_own = is_played && (!network->address || network->hosts);
    char *settings = is_played ? data_path(given, setup.folder, "settings.json") : NULL;
    setup.settings_path = settings;
    char *usual = is_own ? data_path(given, setup.folder, "save.json") : NULL;
    SaveFile save = {0};
    setup.save = &save;
    int status = STATUS_FAILED;
    if (option_open_save(given->save, usual, setup.folder, setup.record_path, &save))
        status = play_recorded(given, setup, network);
    save_file_free(&save);
    free(usual);
    free(settings);
    return status;
}

static int play_with_network(const Options *options, const PlayArguments *given, PlaySetup setup) {
    NetworkChoice network = {0};
    int status;
    if (!network_options_read(options, &given->network, &network))
        status = STATUS_WRONG_CALL;
    else if (network.address && ((given->speed->count && setup.speed != 1) || setup.profiles))
        status = options_refuse(options, "--%s cannot be used in network play",
                                setup.profiles ? "profile" : "speed");
    else if (network.address && !network.hosts && (given->level->count || given->seed->count))
        status = options_refuse(options, "--level and --seed are for the server to choose");
    else if (network.address && !network.hosts && given->save->count)
        status = options_refuse(options, "--save is for the server, which keeps the progress");
    else
        status = play_with_save(given, setup, &network);
    network_choice_free(&network);
    return status;
}

static int play_as_given(const Options *options, const PlayArguments *given) {
    PlaySetup setup = {.folder =
                           option_text(given->folder, given->export ? given->export_game : "."),
                       .level = option_text(given->level, NULL),
                       .seed = 1,
                       .windowed = !given->headless->count && !given->screenshot->count,
                       .screenshot = option_text(given->screenshot, NULL),
                       .record_path = option_text(given->record, NULL),
                       .name = option_text(given->name, NULL),
                       .profiles = given->profile->count > 0,
                       .has_bot = given->bot->count > 0,
                       .debug_channels = given->debug->sval,
                       .debug_channel_count = given->debug->count};
    int view = VIEW_THIRD;
    uint64_t ticks = SCREENSHOT_TICK;
    bool unwatched = setup.screenshot && !given->headless->count;
    if (!option_choice(options, given->view, VIEWS, &view) ||
        !option_whole(options, given->seed, 0, UINT64_MAX, &setup.seed) ||
        !option_whole(options, given->bot, 0, UINT64_MAX, &setup.bot_seed) ||
        !option_whole(options, given->ticks, 0, INT32_MAX, &ticks) ||
        !read_speed(options, option_text(given->speed, unwatched ? "max" : "1"), &setup.speed) ||
        !option_folder_exists(options, setup.folder))
        return STATUS_WRONG_CALL;
    if (setup.name && !label_is_sound(setup.name, LONGEST_PLAYER_NAME))
        return options_refuse(options, "--name must be one line of 1 to %d bytes",
                              LONGEST_PLAYER_NAME);
    if (!output_check(setup.screenshot, "a PNG picture", "\x89PNG"))
        return STATUS_FAILED;
    setup.first_person = view == VIEW_FIRST;
    setup.last_tick = given->ticks->count || setup.screenshot ? (int64_t)ticks : -1;
    return play_with_network(options, given, setup);
}

static void hide_designers_options(Options *options, const PlayArguments *given) {
    const NetworkOptions *network = &given->network;
    void *const hidden[] = {given->folder, given->level,        given->seed,        given->view,
                            given->debug,  given->profile,      network->delay,     network->jitter,
                            network->loss, network->duplicates, network->reordering};
    for (int i = 0; i < COUNT_OF(hidden); i++)
        options_hide(options, hidden[i]);
    options->is_program = true;
    options->summary = "Plays the game. F8 saves a report, with a note and a screenshot.";
}

/* `export` and `export_game` are NULL for `riposte play`. */
static int play(const char *export, const char *export_game, int count, char **arguments) {
    PlayArguments given = {
        .export = export,
        .export_game = export_game,
        .folder = option_folder(),
        .level = arg_str0(NULL, "level", "NAME", "start in content/levels/NAME.json"),
        .seed = arg_str0(NULL, "seed", "N", "seed the world's random numbers (default: 1)"),
        .ticks =
            arg_str0(NULL, "ticks", "N", "stop at tick N and print its hash; exit on an error"),
        .screenshot =
            arg_str0(NULL, "screenshot", "FILE", "save the last tick as a PNG, with no window"),
        .record = arg_str0(NULL, "record", "FILE", "write the play as it goes, for riposte replay"),
        .save = option_save(),
        .name = arg_str0(NULL, "name", "NAME", "the player's name, for scripts to show"),
        .headless = arg_lit0(NULL, "headless", "play in real time with no window"),
        .speed = arg_str0(NULL, "speed", "X", "a factor on real time, or max"),
        .bot = arg_str0(NULL, "bot", "SEED", "play by random input"),
        .profile =
            arg_lit0(NULL, "profile", "show what each hook costs, and print that at the end"),
        .view = arg_str0(NULL, "view", "first|third", "start in this view (default: third)"),
        .debug = arg_strn(NULL, "debug", "CHANNEL", 0, 32,
                          "draw a debug channel, such as sweeps, or all"),
        .network = network_options(),
    };
    char port[32];
    count = network_options_join_port(count, arguments, port);
    Options options =
        OPTIONS("play", "Plays a game, applying every script and content file that is saved.",
                given.folder, given.level, given.seed, given.record, given.save, given.name,
                given.ticks, given.screenshot, given.headless, given.speed, given.bot, given.view,
                given.debug, given.profile, NETWORK_OPTIONS(given.network));
    if (export)
        hide_designers_options(&options, &given);
    int status;
    if (options_parse(&options, count, arguments, &status))
        status = play_as_given(&options, &given);
    options_free(&options);
    return status;
}

int command_play(int count, char **arguments) {
    return play(NULL, NULL, count, arguments);
}

int command_play_export(const char *folder, int count, char **arguments) {
    char *game = text_format("%s/game", folder);
    int status = play(folder, game, count, arguments);
    free(game);
    return status;
}
