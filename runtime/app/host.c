#include "app/host.h"
#include "base/clock.h"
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

static void apply(Host *host, Sources *sources, Problems *problems) {
    if (host->server && sources_equal(sources, &server_game(host->server)->generation->sources))
        return;
    Generation *generation = generation_create(sources, host->names, problems);
    if (!generation)
        return;
    if (host->server)
        server_reload(host->server, generation, problems);
    else
        start(host, generation, problems);
    if (problems->count == 0)
        problems_print(&generation->content->warnings, stderr);
    generation_release(generation);
}

static void load(Host *host, bool is_first) {
    Problems problems = {0};
    Sources sources = {0};
    bool read = sources_reread(
        &sources, host->server ? &server_game(host->server)->generation->sources : NULL,
        host->setup.folder, false, &problems);
    if (is_first || !watch_disturbed(host->watch)) {
        if (read)
            apply(host, &sources, &problems);
        free(host->problem);
        host->problem = problems.count ? problems_text(&problems) : NULL;
        host->status =
            host->server ? "Not reloaded; the game plays on as it was" : "The game has not started";
        if (host->problem)
            fprintf(stderr, "%s\n%s.\n", host->problem, host->status);
    }
    sources_free(&sources);
    problems_clear(&problems);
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
    *host = (Host){setup, names_create(), watch_create(setup.folder), .transport = transport};
    if (!host->watch)
        fprintf(stderr, "%s: cannot be watched, so saves will not be applied: %m\n", setup.folder);
    load(host, true);
    return host;
}

bool host_destroy(Host *host) {
    bool recorded = !host->server || server_destroy(host->server);
    host->transport->destroy(host->transport);
    if (host->watch)
        watch_destroy(host->watch);
    names_destroy(host->names);
    free(host->problem);
    free(host);
    return recorded;
}

bool host_update(Host *host) {
    if (host->watch && watch_settled(host->watch))
        load(host, false);
    return !host->server || server_update(host->server, clock_seconds());
}
