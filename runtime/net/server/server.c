/* The server's clock, its ticks and all that it sends. */
#include "net/server/server_private.h"
#include <stdlib.h>

enum { MOST_TICKS_OWED = 15 };

/* In bytes. An UPDATE repeats this much of the log's end: three ticks of 16 busy players, and all
   that is unacknowledged for a few. */
enum { USUAL_TAIL = 220 };
enum { PIECE_SIZE = 16384, MOST_IN_FLIGHT = 1 << 20 };

#define ROUNDING_TICKS 1e-6

Server *server_create(ServerSetup setup, Generation *generation, Transport *transport,
                      Problems *problems) {
    Server *server = memory_alloc(sizeof *server);
    server->setup = setup;
    server->transport = secure_listen(transport, setup.password);
    server->authority.match.setup = setup.match;
    server->authority.match.silent = setup.has_own_client;
    server->authority.script_seconds = setup.script_seconds ? setup.script_seconds : SCRIPT_SECONDS;
    if (!authority_start(&server->authority, generation, setup.level, setup.seed,
                         setup.save ? setup.save->progress : NULL, problems)) {
        server_destroy(server);
        return NULL;
    }
    server_set_last_tick(server, setup.last_tick);
    return server;
}

void server_send(Server *server, const Guest *guest, const Packet *packet, bool reliable) {
    packet_write(&server->packet, packet);
    server->transport->send(server->transport, guest->peer, server->packet.data,
                            server->packet.size, reliable);
}

static size_t at_most(size_t size, size_t most) {
    return size < most ? size : most;
}

/* Where a place in the guest's stream, or else the end of its opening, is in the match's log. */
static size_t log_offset(const Guest *guest, size_t at) {
    return guest->log_start + (at > guest->opening.size ? at - guest->opening.size : 0);
}

/* It stops at the end of the guest's opening. */
static LogPiece piece_of(const Server *server, const Guest *guest, size_t at, size_t most) {
    bool is_opening = at < guest->opening.size;
    size_t left = (is_opening ? guest->opening.size : guest_stream_size(server, guest)) - at;
    const uint8_t *data =
        is_opening ? guest->opening.data + at
                   : input_log_bytes_at(&server->authority.match.log, log_offset(guest, at));
    return (LogPiece){at, at_most(left, most), data, .ends_entry = left <= most};
}

static void send_log(Server *server, Guest *guest) {
    size_t at = guest->sent_reliably > guest->received ? guest->sent_reliably : guest->received;
    while (at < guest_stream_size(server, guest) && at < guest->received + MOST_IN_FLIGHT) {
        LogPiece piece = piece_of(server, guest, at, PIECE_SIZE);
        server_send(server, guest, &(Packet){PACKET_LOG, .log = piece}, true);
        guest->sent_reliably = at += piece.size;
    }
}

static void send_update(Server *server, Guest *guest, bool reliable) {
    const Authority *authority = &server->authority;
    size_t end = authority->match.log.end.offset, news = end - server->announced;
    if (guest->lacking || news > LARGEST_TAIL || reliable)
        send_log(server, guest);
    size_t size = at_most(end - log_offset(guest, guest->received),
                          news > USUAL_TAIL && news <= LARGEST_TAIL ? news : USUAL_TAIL);
    Packet packet;
    packet.kind = PACKET_UPDATE;
    packet.update = (UpdatePacket){
        .serial = ++guest->serial,
        .tail = piece_of(server, guest, guest_stream_size(server, guest) - size, size),
        .last = authority->last,
        .newest_frame = guest->inputs.newest,
        .echo = guest->echo,
        .echo_clock = guest->echo_clock,
        .echo_age = server->now - guest->echo_time};
    if (authority->last.tick - authority->deep_news < DEEP_NEWS_TICKS)
        packet.update.deep = authority->deep;
    server_send(server, guest, &packet, reliable);
}

/* Earlier rounds are kept only until every guest has them. */
static void forget_old_rounds(Server *server) {
    InputLog *log = &server->authority.match.log;
    size_t start = server->authority.round.cursor.offset;
    bool is_needed = log->forgotten == start;
    for (const Guest *guest = server->guests; guest < server->guests + MOST_PEERS; guest++)
        is_needed |= guest->phase >= GUEST_JOINING && log_offset(guest, guest->received) < start;
    if (!is_needed)
        input_log_forget(log, start);
}

static void send_updates(Server *server) {
    for (int i = 0; i < MOST_PEERS; i++)
        if (server->guests[i].phase >= GUEST_JOINING)
            send_update(server, &server->guests[i], false);
    server->announced = server->authority.match.log.end.offset;
    server->last_sending = server->now;
    forget_old_rounds(server);
}

static void report_to_all(Server *server, const char *problem) {
    if (!server->setup.has_own_client || server->broken)
        match_report(&server->authority.match, "%s", problem);
    for (int i = 0; i < MOST_PEERS; i++)
        if (server->guests[i].phase >= GUEST_JOINING)
            server_send(server, &server->guests[i], &(Packet){PACKET_NOTICE, .text = problem},
                        true);
}

static int64_t server_tick(const Server *server) {
    return server->authority.match.cursor.tick;
}

static bool at_last_tick(const Server *server) {
    return server->setup.last_tick >= 0 && server_tick(server) >= server->setup.last_tick;
}

static void pass_on_commands(Server *server, Guest *guest) {
    if (guest->name[0])
        authority_tell(&server->authority,
                       &(LogEntry){ENTRY_NAME, .name = {guest->player, guest->name}});
    guest->name[0] = '\0';
    LogEntry entry = {ENTRY_COMMAND, .command.player = guest->player};
    while (command_queue_take(&guest->commands, server_tick(server), &entry.command))
        authority_tell(&server->authority, &entry);
}

static void gather_input(Server *server) {
    TickInput *input = &server->input;
    *input = (TickInput){0};
    for (Guest *guest = server->guests; guest < server->guests + MOST_PEERS; guest++) {
        if (guest->phase != GUEST_PLAYING)
            continue;
        pass_on_commands(server, guest);
        input->present |= 1U << guest->player;
        if (input_queue_take(&guest->inputs, server_tick(server) + 1,
                             &input->frames[guest->player]))
            input->driven |= 1U << guest->player;
    }
}

static void say_goodbye(Server *server, Guest *guest) {
    send_update(server, guest, true);
    server_send(server, guest, &(Packet){.kind = PACKET_END}, true);
}

/* What the tick that now stands has asked of the world outside. */
static void grant_requests(Server *server) {
    Match *match = &server->authority.match;
    Problems problems = {0};
    if (server->setup.save)
        save_file_keep(server->setup.save, match->game, &problems);
    match_report_problems(match, &problems, "Progress was not saved; the game plays on.");
    if (!match->game->quits)
        return;
    server->setup.last_tick = server_tick(server);
    for (Guest *guest = server->guests; guest < server->guests + MOST_PEERS; guest++)
        if (guest->phase >= GUEST_JOINING)
            say_goodbye(server, guest);
}

static bool step(Server *server) {
    if (!server->retries)
        gather_input(server);
    char *problem = NULL;
    TickOutcome outcome = authority_step(&server->authority, &server->input, &problem);
    server->retries = outcome == TICK_AGAIN;
    server->broken = outcome == TICK_IMPOSSIBLE;
    if (problem)
        report_to_all(server, problem);
    free(problem);
    if (outcome == TICK_PLAYED)
        grant_requests(server);
    if (at_last_tick(server))
        authority_hash_deeply(&server->authority);
    return outcome == TICK_PLAYED;
}

static double ticks_owed(const Server *server) {
    return match_tick_at(&server->authority.match, server_clock(server)) -
           (double)server_tick(server) + ROUNDING_TICKS;
}

/* From the origin, until so many more ticks are due. */
static double seconds_until(const Server *server, int ticks) {
    return match_clock_at(&server->authority.match, (double)(server_tick(server) + ticks)) *
           TICK_SECONDS;
}

bool server_update(Server *server, double now) {
    if (now - server->now > OWN_STALL_SECONDS)
        guests_excuse(server, now - server->now);
    server->now = now;
    if (!server->started)
        server->origin = now - seconds_until(server, 0);
    else if (ticks_owed(server) >= MOST_TICKS_OWED + 1)
        server->origin = now - seconds_until(server, MOST_TICKS_OWED);
    server->started = true;
    guests_update(server);
    int64_t before = server_tick(server);
    /* After a runaway hook the clients hear from it before it tries again, lest they time out. */
    while (!server->broken && !at_last_tick(server) && ticks_owed(server) >= 1 && step(server))
        continue;
    if (server_tick(server) > before || now - server->last_sending > 1.5 * TICK_SECONDS)
        send_updates(server);
    server->transport->flush(server->transport, now);
    desync_record(server, false);
    return !server->broken;
}

double server_next_tick_time(const Server *server) {
    return server->origin + seconds_until(server, 1);
}

void server_set_last_tick(Server *server, int64_t tick) {
    server->setup.last_tick = tick;
    if (tick == 0 && at_last_tick(server))
        authority_hash_deeply(&server->authority);
}

bool server_reload(Server *server, Generation *generation, Problems *problems) {
    return authority_reload(&server->authority, generation, problems);
}

bool server_console(Server *server, const ConsoleLine *line, char **answer) {
    return authority_console(&server->authority, line, answer);
}

Game *server_game(const Server *server) {
    return server->authority.match.game;
}

const TickInput *server_last_input(const Server *server) {
    return &server->authority.match.cursor.input;
}

bool server_has_met_error(const Server *server) {
    return server->authority.match.has_met_error;
}

bool server_final_hash(const Server *server, Hash *hash) {
    *hash = server->authority.deep.hash;
    return at_last_tick(server);
}

bool server_destroy(Server *server) {
    for (Guest *guest = server->guests; guest < server->guests + MOST_PEERS; guest++) {
        if (guest->phase >= GUEST_JOINING && !server->broken)
            say_goodbye(server, guest);
        if (guest->phase != GUEST_ABSENT)
            server->transport->close(server->transport, guest->peer);
        desync_report(server, guest, NULL);
        guest_free(guest);
    }
    desync_record(server, true);
    free(server->desync_path);
    bool recorded = authority_free(&server->authority);
    server->transport->destroy(server->transport);
    free(server->packet.data);
    free(server);
    return recorded;
}
