/* What the files behind server.h share. */
#pragma once
#include "net/server/authority.h"
#include "net/server/server.h"
#include "net/shared/input_queue.h"

typedef enum {
    GUEST_ABSENT,
    GUEST_CONNECTED,
    GUEST_JOINING, /* it has a player's number, and is catching up */
    GUEST_PLAYING,
} GuestPhase;

typedef struct {
    GuestPhase phase;
    int peer, player;
    double deadline; /* for becoming a player, or for its verdict on a desync */
    bool has_desync;
    int64_t desync_tick;
    double heard;
    double allowance; /* of packets, as of `heard` */

    uint32_t serial, echo;
    double echo_time, echo_clock;
    /* Its stream is an opening of its own, and then the match's log from `log_start`. */
    Bytes opening; /* whose data is let go once it has been received */
    size_t log_start;
    size_t received, sent_reliably; /* of that stream */
    bool lacking;
    InputQueue inputs;
    CommandQueue commands;
    char name[LONGEST_PLAYER_NAME + 1]; /* "" for none, and once it has been logged */
} Guest;

struct Server {
    ServerSetup setup;
    Transport *transport;
    Authority authority;
    Guest guests[MOST_PEERS];
    Bytes packet;
    double now, origin; /* when tick 0 was, with any stalls left out */
    double last_sending;
    size_t announced; /* the log's end at the last sending */
    bool started, broken;
    bool retries; /* `input` is of a tick that has been tried */
    TickInput input;

    Retake *retake; /* of `desync_log` into `desync_path`; or NULL */
    InputLog desync_log;
    char *desync_path;
    int desync_recordings;
};

/* As match_tick_at takes it. */
static inline double server_clock(const Server *server) {
    return (server->now - server->origin) * TICK_RATE;
}

static inline size_t guest_stream_size(const Server *server, const Guest *guest) {
    return guest->opening.size + server->authority.match.log.end.offset - guest->log_start;
}

/* Releases what it holds, and makes it absent. */
void guest_free(Guest *guest);

void server_send(Server *server, const Guest *guest, const Packet *packet, bool reliable);

/* server_desync.c */

void desync_begin(Server *server, Guest *guest, int64_t tick);

/* Once, if the guest has had one. `verdict` may be NULL. */
void desync_report(Server *server, Guest *guest, const char *verdict);

/* Goes on with the recording of one, if that is under way. */
void desync_record(Server *server, bool to_the_end);

/* server_guests.c */

/* Takes in all that has come, admits those who may join, and drops those who are overdue. */
void guests_update(Server *server);

/* The server has not been listening for this long. */
void guests_excuse(Server *server, double seconds);
