#include "base/maths/random.h"
#include "net/transport/arrivals.h"
#include <math.h>
#include <stdlib.h>

#define LONGEST_OVERTAKING 0.05
#define RESEND_SECONDS 0.03 /* beyond the round trip */
#define LANDED (-INFINITY)  /* as a due time: it has come, and waits only for its turn */

typedef struct {
    Transport transport;
    Transport *inner;
    const LinkFaults *faults;
    Random random;
    double now;
    Arrivals incoming, outgoing;
} Faulty;

static bool happens(Faulty *link, double chance) {
    return random_unit(&link->random) < chance;
}

static void hold(Faulty *link, Arrivals *arrivals, Arrival arrival) {
    const LinkFaults *faults = link->faults;
    arrival.reliable |= arrival.kind != ARRIVAL_PACKET;
    int copies = 1 + (!arrival.reliable && happens(link, faults->duplicates));
    while (copies--) {
        double wait = faults->delay / 2 + random_range(&link->random, 0, faults->jitter);
        if (happens(link, faults->reordering))
            wait += random_range(&link->random, LONGEST_OVERTAKING / 2, LONGEST_OVERTAKING);
        arrivals_add(arrivals, arrival, link->now + wait);
    }
}

/* Loss is decided on arrival, so that a reliable packet outlasts a link that is cut for a while. */
static bool release(Faulty *link, Arrivals *arrivals, Arrival *arrival) {
    bool held_up = false;
    for (int i = 0; i < arrivals->held.count; i++) {
        HeldArrival *held = &arrivals->held.items[i];
        bool reliable = held->arrival.reliable;
        if (held->due != LANDED && held->due <= link->now) {
            bool lost = happens(link, link->faults->loss);
            held->due = lost ? link->now + link->faults->delay + RESEND_SECONDS : LANDED;
            if (lost && !reliable) {
                arrivals_take(arrivals, i--);
                continue;
            }
        }
        if (held->due == LANDED && !(reliable && held_up)) {
            *arrival = arrivals_take(arrivals, i);
            return true;
        }
        held_up |= reliable;
    }
    return false;
}

static void pass_on(Faulty *link, Arrival sent) {
    if (sent.kind == ARRIVAL_CLOSED)
        link->inner->close(link->inner, sent.peer);
    else
        link->inner->send(link->inner, sent.peer, sent.data, sent.size, sent.reliable);
}

static void flush(Transport *transport, double now) {
    Faulty *link = (Faulty *)transport;
    link->now = now;
    for (Arrival sent; release(link, &link->outgoing, &sent);)
        pass_on(link, sent);
    link->inner->flush(link->inner, now);
}

static bool receive(Transport *transport, double now, Arrival *arrival) {
    Faulty *link = (Faulty *)transport;
    link->now = now;
    if (release(link, &link->incoming, arrival))
        return true;
    while (link->inner->receive(link->inner, now, arrival))
        hold(link, &link->incoming, *arrival);
    return release(link, &link->incoming, arrival);
}

static void send_packet(Transport *transport, int peer, const uint8_t *data, size_t size,
                        bool reliable) {
    Faulty *link = (Faulty *)transport;
    hold(link, &link->outgoing, (Arrival){ARRIVAL_PACKET, peer, data, size, .reliable = reliable});
}

static void close_peer(Transport *transport, int peer) {
    Faulty *link = (Faulty *)transport;
    hold(link, &link->outgoing, (Arrival){.kind = ARRIVAL_CLOSED, .peer = peer});
}

static void destroy(Transport *transport) {
    Faulty *link = (Faulty *)transport;
    for (int i = 0; i < link->outgoing.held.count; i++)
        if (link->outgoing.held.items[i].arrival.reliable)
            pass_on(link, link->outgoing.held.items[i].arrival);
    link->inner->destroy(link->inner);
    arrivals_free(&link->incoming);
    arrivals_free(&link->outgoing);
    free(link);
}

Transport *faulty_link(Transport *inner, const LinkFaults *faults, uint64_t seed) {
    Faulty *link = memory_alloc(sizeof *link);
    *link = (Faulty){{receive, send_packet, flush, close_peer, destroy},
                     .inner = inner,
                     .faults = faults,
                     .random = {seed}};
    return &link->transport;
}
