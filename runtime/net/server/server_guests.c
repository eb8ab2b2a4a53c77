/* All that the server hears. A packet's only way to the game is a frame or a command in
   its own sender's queue. */
#include "net/server/server_private.h"
#include <stdlib.h>

/* A client sends 60 a second, and those of a stall on the server all come at once. */
enum { PACKETS_PER_SECOND = 300, PACKET_BURST = 2000 };

/* A client keeps to the rate of commands, so only a stall makes them wait here. */
enum { MOST_QUEUED_COMMANDS = (SILENCE_SECONDS + 2) * COMMAND_BYTES_PER_SECOND / SMALLEST_COMMAND };

/* The server keeps all that any guest has yet to receive. */
enum { MOST_UNRECEIVED = LARGEST_LOG / 2 };

enum { JOIN_SECONDS = 120 };

void guest_free(Guest *guest) {
    guest->phase = GUEST_ABSENT;
    command_queue_free(&guest->commands);
    free(guest->opening.data);
    guest->opening = (Bytes){0};
}

static void dismiss(Server *server, Guest *guest, const char *reason) {
    Match *match = &server->authority.match;
    desync_report(server, guest, NULL);
    if (guest->phase >= GUEST_JOINING)
        match_log(match, "Player %d left%s%s.", guest->player + 1, reason ? ": " : "",
                  reason ? reason : "");
    else if (reason)
        match_log(match, "A client was refused: %s.", reason);
    guest_free(guest);
}

static void guest_drop(Server *server, Guest *guest, const char *reason) {
    server_send(server, guest, &(Packet){PACKET_REFUSAL, .text = reason}, true);
    server->transport->close(server->transport, guest->peer);
    dismiss(server, guest, reason);
}

static void refuse_files(Server *server, Guest *guest) {
    Bytes manifest = {0};
    manifest_write(&manifest, &server_game(server)->generation->sources);
    Packet packet = {PACKET_FILES, .files = {.data = manifest.data, .size = manifest.size}};
    server_send(server, guest, &packet, true);
    free(manifest.data);
    guest_drop(server, guest, "its files differ from the server's");
}

/* One is free only once the game has seen its last holder leave. */
static int free_player(const Server *server) {
    unsigned taken = server->input.present | server->authority.match.cursor.input.present;
    for (int i = 0; i < MOST_PEERS; i++)
        if (server->guests[i].phase >= GUEST_JOINING)
            taken |= 1U << server->guests[i].player;
    return __builtin_ctz(~taken);
}

static bool has_had_files(const Authority *authority, Hash files) {
    for (int i = 0; i < authority->manifests.count; i++)
        if (authority->manifests.items[i] == files)
            return true;
    return false;
}

static void welcome(Server *server, Guest *guest, int player, Hash files) {
    const MatchRound *round = &server->authority.round;
    double age = (double)(server->authority.match.cursor.tick - round->cursor.tick) / TICK_RATE;
    size_t files_size;
    guest->phase = GUEST_JOINING;
    guest->player = player;
    guest->opening = authority_opening(&server->authority, &files_size);
    guest->log_start = round->cursor.offset;
    guest->received = files == manifest_hash(&round->files->sources) ? files_size : 0;
    guest->lacking = true;
    guest->deadline = server->now + JOIN_SECONDS + age / 4;
    server_send(server, guest, &(Packet){PACKET_WELCOME, .welcome = {player, guest->received}},
                true);
}

static void judge(Server *server, Guest *guest, Hash files) {
    int player = free_player(server);
    if (!has_had_files(&server->authority, files)) {
        refuse_files(server, guest);
    } else if (player >= MOST_PLAYERS) {
        guest_drop(server, guest, "the game is full, at its limit of 16 players");
    } else {
        welcome(server, guest, player, files);
    }
}

/* NULL, or why the sender must go. */
static const char *take_input(Server *server, Guest *guest, const InputPacket *input) {
    Match *match = &server->authority.match;
    if (input->serial <= guest->echo)
        return NULL;
    int64_t newest = input->frame_count ? input->frames[input->frame_count - 1].tick : 0;
    if (input->received > guest_stream_size(server, guest) ||
        newest > match->cursor.tick + MOST_PREDICTED || (newest && guest->phase != GUEST_PLAYING))
        return "it sent an impossible input";
    guest->echo = input->serial;
    guest->echo_time = server->now;
    guest->echo_clock = server_clock(server);
    guest->received = input->received > guest->received ? input->received : guest->received;
    if (guest->received >= guest->opening.size) {
        free(guest->opening.data);
        guest->opening.data = NULL;
    }
    guest->lacking = input->lacking;
    if (input->ready && guest->phase == GUEST_JOINING) {
        guest->phase = GUEST_PLAYING;
        match_log(match, "Player %d joined.", guest->player + 1);
    }
    for (int i = 0; i < input->frame_count; i++)
        if (!input_queue_add(&guest->inputs, &input->frames[i]))
            return "it sent too many inputs";
    return NULL;
}

static const char *take_packet(Server *server, Guest *guest, const Arrival *arrival) {
    double earned = (server->now - guest->heard) * PACKETS_PER_SECOND;
    guest->allowance = lesser(guest->allowance + earned, PACKET_BURST) - 1;
    guest->heard = server->now;
    if (guest->allowance < 0)
        return "it sent too many packets";
    if (arrival->kind == ARRIVAL_OVERSIZED || arrival->size > LARGEST_CLIENT_PACKET)
        return "it sent an oversized packet";
    Packet packet;
    if (!packet_read(arrival->data, arrival->size, &packet))
        return "it sent a malformed packet";
    if (packet.kind == PACKET_HELLO && guest->phase == GUEST_CONNECTED) {
        snprintf(guest->name, sizeof guest->name, "%s", packet.hello.name ? packet.hello.name : "");
        judge(server, guest, packet.hello.files);
        return NULL;
    }
    if (packet.kind == PACKET_COMMAND && guest->phase == GUEST_PLAYING) {
        command_queue_add(&guest->commands, &packet.command);
        return guest->commands.count > MOST_QUEUED_COMMANDS ? "it sent too many commands" : NULL;
    }
    if (packet.kind == PACKET_INPUT && guest->phase >= GUEST_JOINING)
        return take_input(server, guest, &packet.input);
    if (packet.kind == PACKET_DESYNC && guest->phase >= GUEST_JOINING && !guest->has_desync) {
        desync_begin(server, guest, packet.desync_tick);
        return NULL;
    }
    if (packet.kind != PACKET_VERDICT || !guest->has_desync)
        return "it sent a packet out of turn";
    desync_report(server, guest, packet.text);
    return "its game differs from the server's";
}

static void take_arrival(Server *server, const Arrival *arrival) {
    Guest *guest = &server->guests[arrival->peer];
    if (arrival->kind != ARRIVAL_PACKET && arrival->kind != ARRIVAL_OVERSIZED)
        dismiss(server, guest, arrival->reason);
    const char *offence = guest->phase != GUEST_ABSENT ? take_packet(server, guest, arrival) : NULL;
    if (offence)
        guest_drop(server, guest, offence);
    if (arrival->kind == ARRIVAL_CONNECTED)
        *guest = (Guest){GUEST_CONNECTED, arrival->peer, .heard = server->now,
                         .allowance = PACKET_BURST};
}

void guests_excuse(Server *server, double seconds) {
    for (int i = 0; i < MOST_PEERS; i++) {
        Guest *guest = &server->guests[i];
        guest->heard += seconds;
        guest->deadline += seconds;
        guest->allowance = PACKET_BURST;
    }
}

void guests_update(Server *server) {
    Transport *transport = server->transport;
    Arrival arrival;
    for (int i = 0;
         i < MOST_ARRIVALS_AT_ONCE && transport->receive(transport, server->now, &arrival); i++)
        take_arrival(server, &arrival);
    for (Guest *guest = server->guests; guest < server->guests + MOST_PEERS; guest++) {
        if (guest->phase != GUEST_ABSENT && server->now > guest->heard + SILENCE_SECONDS)
            guest_drop(server, guest, "it timed out");
        if (guest->has_desync && server->now > guest->deadline)
            guest_drop(server, guest, "its game differs from the server's");
        if (guest->phase == GUEST_JOINING && server->now > guest->deadline)
            guest_drop(server, guest, "it took too long to join");
        if (guest->phase >= GUEST_JOINING &&
            guest_stream_size(server, guest) > LARGEST_LOG - LARGEST_SERVER_PACKET)
            guest_drop(server, guest, "it has been sent the limit of 1 GB; join again");
        if (guest->phase == GUEST_PLAYING &&
            guest_stream_size(server, guest) - guest->received > MOST_UNRECEIVED)
            guest_drop(server, guest, "it has fallen too far behind");
    }
}
