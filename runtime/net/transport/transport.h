/* Packets to and from peers, by whatever means. A reliable packet arrives once, in order with the
   other reliable ones; any other may be lost, late or repeated. Nothing here blocks or reads a
   clock: `now` is in seconds, from any start. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A server keeps so many connections, of which some are not players yet. It has a few more peers,
   so that it can tell the next one why not. A client's one peer is number 0. */
enum { MOST_CONNECTIONS = 32, MOST_PEERS = MOST_CONNECTIONS + 8 };

typedef enum {
    ARRIVAL_CONNECTED,
    ARRIVAL_PACKET,
    ARRIVAL_OVERSIZED, /* the peer has begun a packet that is too large to take in */
    ARRIVAL_CLOSED,
    ARRIVAL_REFUSED, /* a secure transport has closed it, and gives a `reason` */
} ArrivalKind;

typedef struct {
    ArrivalKind kind;
    int peer;
    const uint8_t *data; /* lasts until the next `receive` */
    size_t size;
    bool reliable;
    const char
        *reason; /* lasts as `data` does; a sentence for a client, and a clause for a server */
} Arrival;

typedef struct Transport Transport;

struct Transport {
    /* False when nothing more has come. */
    bool (*receive)(Transport *, double now, Arrival *);
    /* Does nothing if there is no such peer. */
    void (*send)(Transport *, int peer, const uint8_t *data, size_t size, bool reliable);
    /* Puts what has been sent on its way. */
    void (*flush)(Transport *, double now);
    /* The peer gets what was sent reliably, and then ARRIVAL_CLOSED. No more comes from it. */
    void (*close)(Transport *, int peer);
    /* Closes every connection. It may wait half a second for the peers to hear of that. */
    void (*destroy)(Transport *);
};

/* --- Over UDP. Each gives NULL, with `*error` the caller's to free, on failure. --- */

/* A `*port` of 0 is any free one, and is overwritten. */
Transport *udp_listen(const char *address, int *port, char **error);
Transport *udp_connect(const char *host, int port, char **error);

/* --- Within one process --- */

Transport *local_listen(void);

/* `listener` is what local_listen gave. Either end may be destroyed first. */
Transport *local_connect(Transport *listener);

/* --- Encrypted and authenticated; net/transport/cipher.h says how --- */

/* A connection arrives only when the other end has the same version, and with its first packet,
   which has shown that it has the same `password`. That may be NULL. Both it and `inner` must
   outlast the result. An unreliable packet that was altered or repeated is lost. */
Transport *secure_listen(Transport *inner, const char *password);

/* Takes over `inner`. After ARRIVAL_CONNECTED, send one reliable packet, and wait for an answer. */
Transport *secure_connect(Transport *inner, const char *password);

/* --- A bad network --- */

/* Times are in seconds, and chances from 0 to 1. All zero is a perfect link. */
typedef struct {
    double delay;  /* added to the round trip, half each way */
    double jitter; /* each packet takes up to this much longer */
    double loss, duplicates;
    double reordering; /* the chance that a packet is held while the next few pass it */
} LinkFaults;

/* Takes over a client's transport, and spoils it in both directions. A lost reliable packet is sent
   again a round trip later, and holds up those behind it. `faults` must outlast the result, and may
   be changed at any time. */
Transport *faulty_link(Transport *inner, const LinkFaults *faults, uint64_t seed);
