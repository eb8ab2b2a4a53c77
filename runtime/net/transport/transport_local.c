#include "net/transport/arrivals.h"
#include <stdlib.h>

typedef struct LocalTransport {
    Transport transport;
    Arrivals inbox;
    struct {
        struct LocalTransport *other;
        int number; /* of this end, among the other's peers */
    } peers[MOST_PEERS];
} LocalTransport;

static bool receive(Transport *transport, double now, Arrival *arrival) {
    (void)now;
    Arrivals *inbox = &((LocalTransport *)transport)->inbox;
    if (inbox->held.count == 0)
        return false;
    *arrival = arrivals_take(inbox, 0);
    return true;
}

static void deliver(LocalTransport *local, int peer, Arrival arrival) {
    arrival.peer = local->peers[peer].number;
    if (local->peers[peer].other)
        arrivals_add(&local->peers[peer].other->inbox, arrival, 0);
}

static void send_packet(Transport *transport, int peer, const uint8_t *data, size_t size,
                        bool reliable) {
    deliver((LocalTransport *)transport, peer,
            (Arrival){ARRIVAL_PACKET, 0, data, size, .reliable = reliable});
}

static void flush(Transport *transport, double now) {
    (void)transport, (void)now;
}

static void close_peer(Transport *transport, int peer) {
    LocalTransport *local = (LocalTransport *)transport, *other = local->peers[peer].other;
    deliver(local, peer, (Arrival){.kind = ARRIVAL_CLOSED});
    if (other)
        other->peers[local->peers[peer].number].other = NULL;
    local->peers[peer].other = NULL;
    int kept = 0;
    for (int i = 0; i < local->inbox.held.count; i++) {
        HeldArrival held = local->inbox.held.items[i];
        if (held.arrival.peer == peer)
            free((void *)held.arrival.data);
        else
            local->inbox.held.items[kept++] = held;
    }
    local->inbox.held.count = kept;
}

static void destroy(Transport *transport) {
    for (int peer = 0; peer < MOST_PEERS; peer++)
        close_peer(transport, peer);
    arrivals_free(&((LocalTransport *)transport)->inbox);
    free(transport);
}

Transport *local_listen(void) {
    LocalTransport *local = memory_alloc(sizeof *local);
    local->transport = (Transport){receive, send_packet, flush, close_peer, destroy};
    return &local->transport;
}

/* A number is not given again while the listener has yet to hear that its last holder left. */
static bool is_free(const LocalTransport *server, int peer) {
    for (int i = 0; i < server->inbox.held.count; i++)
        if (server->inbox.held.items[i].arrival.peer == peer)
            return false;
    return !server->peers[peer].other;
}

Transport *local_connect(Transport *listener) {
    LocalTransport *server = (LocalTransport *)listener, *client = (LocalTransport *)local_listen();
    int peer = 0;
    while (peer < MOST_PEERS && !is_free(server, peer))
        peer++;
    if (peer < MOST_PEERS) {
        server->peers[peer].other = client;
        server->peers[peer].number = 0;
        client->peers[0].other = server;
        client->peers[0].number = peer;
        deliver(client, 0, (Arrival){.kind = ARRIVAL_CONNECTED});
        deliver(server, peer, (Arrival){.kind = ARRIVAL_CONNECTED});
    }
    return &client->transport;
}
