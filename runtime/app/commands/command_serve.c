#include "app/commands/commands.h"
#include "app/options/network_options.h"
#include "app/play/local_player.h"
#include "platform/clock.h"
#include "platform/interrupt.h"
#include "tools/session/host.h"
#include <stdlib.h>

/* Between ticks it wakes this often, so that a joining client is not kept waiting. */
#define LONGEST_SLEEP 0.004

typedef struct {
    struct arg_str *folder, *bind, *port, *password_file, *level, *seed, *ticks, *record, *save;
} ServeArguments;

static void print_problem(void *context, const char *problem) {
    (void)context;
    fprintf(stderr, "%s\n", problem);
}

static bool run(Host *host) {
    interrupt_catch();
    Hash hash;
    while (!server_final_hash(host->server, &hash)) {
        if (interrupt_requested()) /* a run that was to reach a tick has not */
            return host->setup.server.last_tick < 0;
        clock_sleep(lesser(server_next_tick_time(host->server) - clock_seconds(), LONGEST_SLEEP));
        if (!host_update(host))
            return false;
    }
    print_final_hash(server_game(host->server)->world->tick, hash);
    return !server_has_met_error(host->server);
}

static int serve_as_given(const Options *options, const ServeArguments *given) {
    HostSetup setup = {.folder = option_text(given->folder, "."),
                       .address = option_text(given->bind, DEFAULT_ADDRESS),
                       .server = {.match = {.follows_time_scale = true,
                                            .record_path = option_text(given->record, NULL),
                                            .log = print_line,
                                            .report = print_problem},
                                  .level = option_text(given->level, NULL),
                                  .seed = 1}};
    uint64_t port = DEFAULT_PORT, ticks = 0;
    char *password = NULL;
    if (!option_whole(options, given->port, 0, UINT16_MAX, &port) ||
        !option_whole(options, given->seed, 0, UINT64_MAX, &setup.server.seed) ||
        !option_whole(options, given->ticks, 0, INT32_MAX, &ticks) ||
        !option_folder_exists(options, setup.folder) ||
        !option_password(options, given->password_file, &password))
        return STATUS_WRONG_CALL;
    setup.port = (int)port;
    setup.server.password = password;
    setup.server.last_tick = given->ticks->count ? (int64_t)ticks : -1;
    SaveFile save = {0};
    setup.server.save = &save;
    Host *host =
        option_open_save(given->save, NULL, setup.folder, setup.server.match.record_path, &save)
            ? host_create(setup)
            : NULL;
    bool succeeded = host && host->server && run(host);
    succeeded &= host && host_destroy(host);
    save_file_free(&save);
    free(password);
    return succeeded ? STATUS_OK : STATUS_FAILED;
}

int command_serve(int count, char **arguments) {
    ServeArguments given = {
        .folder = option_folder(),
        .bind = option_bind(),
        .port = arg_str0(NULL, "port", "N", "listen on this UDP port; 0 is any (default: 7777)"),
        .password_file = option_password_file(),
        .level = arg_str0(NULL, "level", "NAME", "start in content/levels/NAME.json"),
        .seed = arg_str0(NULL, "seed", "N", "seed the world's random numbers (default: 1)"),
        .ticks =
            arg_str0(NULL, "ticks", "N", "stop at tick N and print its hash; fail after an error"),
        .record = arg_str0(NULL, "record", "FILE", "record the game, for riposte replay"),
        .save = option_save(),
    };
    Options options = OPTIONS(
        "serve", "Runs a dedicated server, reloading every player with each file that is saved.",
        given.folder, given.bind, given.port, given.password_file, given.level, given.seed,
        given.ticks, given.record, given.save);
    int status;
    if (options_parse(&options, count, arguments, &status))
        status = serve_as_given(&options, &given);
    options_free(&options);
    return status;
}
