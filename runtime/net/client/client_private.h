/* What the files behind client.h share. */
#pragma once
#include "net/client/client.h"
#include "net/client/server_clock.h"
#include "net/client/view_delay.h"
#include "net/shared/log_stream.h"

enum { REMEMBERED_SENDINGS = 256 };

/* When an INPUT went, and when the first new frame in it should have. */
typedef struct {
    uint32_t serial;
    double time, due_time;
} Sending;

typedef struct {
    char *report; /* so far; NULL unless there is a desync */
    double deadline;
    /* As in the server's LISTING. */
    Bytes listing;
    size_t log_size;
    int64_t first_event_tick;
} Desync;

struct Client {
    ClientSetup setup;
    Generation *files;
    Transport *transport;
    ClientPhase phase;
    bool answered, has_first_files, ready;
    bool game_over, closed; /* by the server */
    Replica replica;
    Desync desync;
    LogStream stream;
    Bytes packet;

    double now, heard;
    double whole_time;   /* when the log last had no gap */
    double confirm_time; /* when ticks were last confirmed */
    ClientStatus status;
    uint32_t newest_update, newest_echo;
    uint64_t updates_seen; /* a bit for each, from the newest back */

    ViewDelay view;
    ServerClock pace;
    double due_clock;      /* the server's, when an input that is sent now should get there */
    double least_due_tick; /* so that slow motion which it did not foresee never stops it */
    Sending sendings[REMEMBERED_SENDINGS];
    uint32_t serial;
    int64_t sent_tick, acknowledged_tick; /* of the newest frames */
    uint64_t held, presses_held_back;
};

void client_send_packet(Client *client, const Packet *packet);

/* Reports the reason, and hangs up. */
void client_fail(Client *client, const char *format, ...) PRINTF_LIKE(2, 3);

/* client_desync.c. The first takes over `problem`, which may be NULL. From then on the game stands
   still, and the second is called in place of all else until the client has failed. */
void client_begin_desync(Client *client, char *problem);
void client_attend_to_desync(Client *client);

/* client_hearing.c: takes in every packet that has come. */
void client_hear(Client *client);
