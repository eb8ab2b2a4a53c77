/* `riposte debug`: reads what the editor wants launched, and runs it under a debugger. */
#include "app/commands/commands.h"
#include "app/options/options.h"
#include "app/play/play.h"
#include "platform/files/files.h"
#include "timeline/recording/replay.h"
#include "tools/debug/debugged_tests.h"
#include "tools/debug/handshake.h"
#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    const char *key;
    cJSON_bool (*is_right)(const cJSON *value);
    const char *wanted;
} LaunchKey;

static cJSON_bool is_count(const cJSON *value) {
    double number = cJSON_GetNumberValue(value);
    return number >= 0 && number <= MOST_SEED && number == floor(number);
}

/* An editor adds keys of its own, so any other is let pass. */
static const LaunchKey KEYS[] = {
    {"game", cJSON_IsString, "text"},
    {"test", cJSON_IsString, "text"},
    {"recording", cJSON_IsString, "text"},
    {"level", cJSON_IsString, "text"},
    {"headless", cJSON_IsBool, "true or false"},
    {"asRecorded", cJSON_IsBool, "true or false"},
    {"seed", is_count, "a whole number"},
    {"bot", is_count, "a whole number"},
    {"ticks", is_count, "a whole number"},
};

/* NULL, or the mistake, for the caller to free. */
static char *check_arguments(const cJSON *given) {
    for (int i = 0; i < COUNT_OF(KEYS); i++) {
        const cJSON *value = message_member(given, KEYS[i].key);
        if (value && !KEYS[i].is_right(value))
            return text_format("\"%s\" must be %s", KEYS[i].key, KEYS[i].wanted);
    }
    const char *folder = message_text(given, "game");
    if (!folder)
        return text_copy("\"game\" must name the game's folder");
    if (!folder_exists(folder))
        return text_format("no folder \"%s\"", folder);
    if (message_text(given, "test") && message_text(given, "recording"))
        return text_copy("choose one of \"test\" and \"recording\"");
    return NULL;
}

/* A path that is not absolute starts from the game's folder. */
static Recording *read_recording(const cJSON *given, Problems *problems) {
    const char *file = message_text(given, "recording");
    char *path =
        file[0] == '/' ? text_copy(file) : text_format("%s/%s", message_text(given, "game"), file);
    Recording *recording = recording_read(path, problems);
    free(path);
    return recording;
}

/* What is debugged may then be something that nobody played. */
static void warn_of_difference(const Recording *recording, const PlaySetup *setup) {
    Problems problems = {0};
    Names *names = names_create();
    Generation *files =
        setup->as_recorded ? NULL : generation_read(setup->folder, false, names, &problems);
    ReplayResult result = {0};
    if ((files || setup->as_recorded) &&
        replay_recording(recording, files, (GameSetup){0}, &result, &problems) && result.difference)
        fprintf(stderr,
                "warning: from tick %" PRId64 " this is not the play that was recorded:\n%s\n",
                result.tick, result.difference);
    replay_result_free(&result);
    problems_clear(&problems);
    generation_release(files);
    names_destroy(names);
}

/* A report is about the game that its playtester had. */
static void take_up_recording(const cJSON *given, const Recording *recording, PlaySetup *setup) {
    const PlaytestReport *report = recording_facts(recording)->report;
    const cJSON *as_recorded = message_member(given, "asRecorded");
    setup->replay = recording_log(recording);
    setup->replay_name = message_text(given, "recording");
    setup->as_recorded = as_recorded ? cJSON_IsTrue(as_recorded) : report != NULL;
    if (!setup->windowed && (setup->last_tick < 0 || setup->last_tick > setup->replay->end.tick))
        setup->last_tick = setup->replay->end.tick;
    char *text = report ? playtest_report_text(report) : NULL;
    fputs(text ? text : "", stdout);
    free(text);
    warn_of_difference(recording, setup);
}

static int run(Debugger *debugger, const cJSON *given, const Recording *recording) {
    const char *folder = message_text(given, "game"), *filter = message_text(given, "test");
    int seed = (int)message_whole(given, "seed", 1);
    if (filter)
        return debugged_tests_run(debugger, folder, filter, seed) ? STATUS_OK : STATUS_FAILED;
    bool is_headless = cJSON_IsTrue(message_member(given, "headless"));
    PlaySetup setup = {folder,
                       message_text(given, "level"),
                       (uint64_t)seed,
                       .last_tick = message_whole(given, "ticks", -1),
                       .speed = is_headless ? 0 : 1,
                       .windowed = !is_headless,
                       .has_bot = message_member(given, "bot") != NULL,
                       .bot_seed = (uint64_t)message_whole(given, "bot", 0),
                       .debugger = debugger};
    if (recording)
        take_up_recording(given, recording, &setup);
    return play_offline(setup);
}

/* False, with the request refused, if it names nothing that can be run. */
static bool launch(Connection *editor, const cJSON *request) {
    const cJSON *given = message_member(request, "arguments");
    Problems problems = {0};
    Recording *recording =
        message_text(given, "recording") ? read_recording(given, &problems) : NULL;
    bool is_refused = problems.count && !recording;
    if (is_refused) {
        connection_refuse(editor, request, "%s", problems.items[0]);
    } else {
        connection_respond(editor, request, NULL);
        problems_print(&problems, stderr);
        Debugger *debugger = debugger_launch(editor, message_text(given, "game"),
                                             cJSON_IsTrue(message_member(given, "noDebug")));
        cJSON *body = cJSON_CreateObject();
        cJSON_AddNumberToObject(body, "exitCode",
                                debugger_ends_game(debugger) ? STATUS_OK
                                                             : run(debugger, given, recording));
        debugger_destroy(debugger);
        connection_announce(editor, "exited", body);
    }
    if (recording)
        recording_destroy(recording);
    problems_clear(&problems);
    return !is_refused;
}

static void serve(void) {
    Connection editor = {channel_take_standard(), LONGEST_REQUEST, .forwards_printing = true};
    bool has_run = false;
    for (cJSON *request; !has_run && (request = handshake_await_start(&editor));
         cJSON_Delete(request)) {
        const cJSON *given = message_member(request, "arguments");
        char *mistake = check_arguments(given);
        if (mistake)
            connection_refuse(&editor, request, "%s", mistake);
        else if (message_is_request(request, "launch"))
            has_run = launch(&editor, request);
        else
            has_run = handshake_relay(&editor, request, message_text(given, "game"));
        free(mistake);
    }
    handshake_end(&editor);
    connection_close(&editor);
}

int command_debug(int count, char **arguments) {
    Options options = {"debug",
                       "Is a Debug Adapter on standard input and output, for an editor to start.",
                       .table = (void *[]){NULL, NULL}, .size = 2};
    int status = STATUS_OK;
    if (options_parse(&options, count, arguments, &status)) {
        serve();
        status = STATUS_OK;
    }
    options_free(&options);
    return status;
}
