#include "tools/session/host.h"
#include "platform/clock.h"
#include <stdlib.h>

static void start(Host *host, Generation *generation, Problems *problems) {
    const HostSetup *setup = &host->setup;
    host->server = server_create(setup->server, generation, host->transport, problems);
    if (!host->server)
        return;
    char *line = text_format("Listening on %s:%d.", setup->address, setup->port);
    setup->server.match.log(setup->server.match.context, line);
    free(line);
}

/* Releases the save. */
static void apply(Host *host, Save *save) {
    Generation *generation =
        save->is_unchanged ? NULL : save_load(save, host->folder.names, host_files(host));
    if (generation && host->server)
        server_reload(host->server, generation, &save->problems);
    else if (generation)
        start(host, generation, &save->problems);
    kept_problem_clear(&host->problem);
    if (save->problems.count)
        kept_problem_report(&host->problem, problems_text(&save->problems), &save->sources,
                            host->server ? NOT_RELOADED : NOT_STARTED);
    else if (generation)
        problems_print(&generation->content->warnings, stderr);
    generation_release(generation);
    save_free(save);
}

Host *host_create(HostSetup setup) {
    char *error = NULL;
    Transport *transport = udp_listen(setup.address, &setup.port, &error);
    if (!transport) {
        fprintf(stderr, "riposte: %s\n", error);
        free(error);
        return NULL;
    }
    Host *host = memory_alloc(sizeof *host);
    *host = (Host){setup, game_folder_open(setup.folder, false), .transport = transport};
    host->setup.server.desync_folder = host->desync_folder =
        text_format("%s/recordings", setup.folder);
    Save save = game_folder_read(&host->folder, NULL);
    apply(host, &save);
    return host;
}

bool host_destroy(Host *host) {
    bool recorded = !host->server || server_destroy(host->server);
    host->transport->destroy(host->transport);
    game_folder_close(&host->folder);
    kept_problem_clear(&host->problem);
    free(host->desync_folder);
    free(host);
    return recorded;
}

Generation *host_files(const Host *host) {
    return host->server ? server_game(host->server)->generation : NULL;
}

bool host_update(Host *host) {
    Save save;
    if (game_folder_poll(&host->folder, host_files(host), &save))
        apply(host, &save);
    return !host->server || server_update(host->server, clock_seconds());
}
