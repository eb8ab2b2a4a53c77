/* All that a client hears. */
#include "net/client/client_private.h"
#include <stdlib.h>

/* An UPDATE that this many have passed is counted as lost. */
enum { OVERTAKEN = 16 };

#define SMOOTHING 0.05

static void say_hello(Client *client) {
    Packet packet = {PACKET_HELLO,
                     .hello = {manifest_hash(&client->files->sources), .name = client->setup.name}};
    client->answered = true;
    client_send_packet(client, &packet);
}

static void name_different_files(Client *client, ByteReader manifest) {
    Sources extra = sources_copy(&client->files->sources);
    Problems problems = {0};
    const char *path;
    for (Hash hash; manifest_read(&manifest, &path, &hash); sources_remove(&extra, path)) {
        const Source *own = sources_find(&extra, path);
        if (!own || own->hash != hash)
            problems_add(&problems, "%s: %s", path,
                         own ? "differs from the server's" : "the server has this, and you do not");
    }
    for (int i = 0; i < extra.count; i++)
        problems_add(&problems, "%s: you have this, and the server does not", extra.items[i]->path);
    char *text = problems_text(&problems);
    client_fail(client, "%s\nThe server refused you: every player needs the same files.", text);
    free(text);
    problems_clear(&problems);
    sources_free(&extra);
}

static bool take_welcome(Client *client, const Packet *packet) {
    InputLog *log = &client->replica.match.log;
    client->phase = CLIENT_JOINING;
    client->replica.player = client->status.player = packet->welcome.player;
    client->has_first_files = packet->welcome.offset > 0;
    if (client->has_first_files)
        input_log_add_files(log, &(Sources){0}, &client->files->sources,
                            &client->files->content->controls);
    return log->bytes.size == packet->welcome.offset;
}

static void count_losses(Client *client, uint32_t serial) {
    ClientStatus *status = &client->status;
    if (!client->newest_update || (serial > client->newest_update + 1000ULL)) {
        client->newest_update = serial;
        client->updates_seen = UINT64_MAX;
    }
    for (; client->newest_update < serial; client->newest_update++) {
        client->updates_seen <<= 1;
        bool lost = !(client->updates_seen >> OVERTAKEN & 1);
        status->packets_lost += lost;
        status->loss = lerp(status->loss, lost, SMOOTHING / 4);
    }
    if (client->newest_update - serial < 64)
        client->updates_seen |= 1ULL << (client->newest_update - serial);
}

static void take_echo(Client *client, const UpdatePacket *update) {
    const Sending *sending = &client->sendings[update->echo % REMEMBERED_SENDINGS];
    if (update->echo <= client->newest_echo || sending->serial != update->echo)
        return;
    double round_trip = greater(client->now - sending->time - update->echo_age, 0);
    client->status.round_trip =
        lerp(client->status.round_trip, round_trip, client->newest_echo ? SMOOTHING : 1);
    client->newest_echo = update->echo;
    server_clock_add(&client->pace, sending->due_time, update->echo_clock);
}

static bool take_update(Client *client, const UpdatePacket *update) {
    count_losses(client, update->serial);
    take_echo(client, update);
    if (update->last.tick > client->status.server_tick)
        client->status.server_tick = update->last.tick;
    if (update->newest_frame > client->acknowledged_tick)
        client->acknowledged_tick = update->newest_frame;
    replica_expect(&client->replica, update->last, update->deep);
    return log_stream_add(&client->stream, &client->replica.match.log, &update->tail);
}

/* False if no server would send it. */
static bool take_packet(Client *client, const Packet *packet) {
    bool admitted = client->phase != CLIENT_CONNECTING;
    switch (packet->kind) {
    case PACKET_WELCOME: return !admitted && take_welcome(client, packet);
    case PACKET_FILES: name_different_files(client, packet->files); return true;
    case PACKET_REFUSAL:
        if (client->desync.report) /* which is the better news, and is told once it has closed */
            return true;
        client_fail(client, "The server %s this client: %s.", admitted ? "dropped" : "refused",
                    packet->text);
        return true;
    case PACKET_UPDATE: return !admitted || take_update(client, &packet->update);
    case PACKET_LOG:
        return admitted &&
               log_stream_add(&client->stream, &client->replica.match.log, &packet->log);
    case PACKET_LISTING:
        if (!client->desync.report || client->desync.listing.size)
            return false;
        bytes_add(&client->desync.listing, packet->listing.state.data, packet->listing.state.size);
        client->desync.log_size = packet->listing.log_size;
        client->desync.first_event_tick = packet->listing.first_event_tick;
        return true;
    case PACKET_NOTICE: match_report(&client->replica.match, "%s", packet->text); return true;
    case PACKET_END: client->game_over = true; return admitted;
    default: return false;
    }
}

void client_hear(Client *client) {
    Transport *transport = client->transport;
    Arrival arrival;
    for (int i = 0; i < MOST_ARRIVALS_AT_ONCE && client->phase < CLIENT_ENDED &&
                    transport->receive(transport, client->now, &arrival);
         i++) {
        client->heard = client->now;
        client->closed |= arrival.kind == ARRIVAL_CLOSED;
        if (arrival.kind == ARRIVAL_CONNECTED)
            say_hello(client);
        if (arrival.kind == ARRIVAL_REFUSED)
            client_fail(client, "%s", arrival.reason);
        if (arrival.kind == ARRIVAL_OVERSIZED)
            client_fail(client, "The server sent an oversized packet.");
        if (arrival.kind != ARRIVAL_PACKET)
            continue;
        client->status.packets_in++;
        client->status.bytes_in += (int64_t)arrival.size;
        Packet packet;
        if (!packet_read(arrival.data, arrival.size, &packet) || !take_packet(client, &packet))
            client_fail(client, "The server sent a malformed packet.");
    }
}
