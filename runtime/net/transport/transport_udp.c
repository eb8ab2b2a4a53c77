#include "base/memory.h"
#include "base/text.h"
#include "net/shared/protocol.h"
#include "net/transport/cipher.h"
#include "net/transport/transport.h"
#include "platform/clock.h"
#include <enet/enet.h>
#include <errno.h>
#include <stdlib.h>

/* ENet's own patience is longer than the protocol's, which therefore decides. */
enum { GIVE_UP_MILLISECONDS = 1500 * SERVER_SILENCE_SECONDS };

/* Of one client's packets, that have come and have not been taken. */
enum { MOST_WAITING_BYTES = 256 << 10 };

#define LINGER_SECONDS 0.5

typedef struct {
    Transport transport;
    ENetHost *host;
    ENetPacket *lent;
    bool open[MOST_PEERS];
} Udp;

static void take_back(Udp *udp) {
    if (udp->lent)
        enet_packet_destroy(udp->lent);
    udp->lent = NULL;
}

static void open_peer(Udp *udp, ENetPeer *peer) {
    udp->open[peer->incomingPeerID] = true;
    enet_peer_timeout(peer, 0, GIVE_UP_MILLISECONDS, GIVE_UP_MILLISECONDS);
    /* ENet would otherwise drop inputs of its own accord whenever the round trip varies. */
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_SCALE, 0);
}

/* As ENet checks it: the sum is taken with the connection's id in its place. */
static bool is_intact(const ENetHost *host, const ENetPeer *peer, size_t sum_at) {
    enet_uint32 sum, id = peer->connectID;
    size_t rest = sum_at + sizeof sum;
    memcpy(&sum, host->receivedData + sum_at, sizeof sum);
    ENetBuffer parts[] = {{host->receivedData, sum_at},
                          {&id, sizeof id},
                          {host->receivedData + rest, host->receivedDataLength - rest}};
    return enet_crc32(parts, COUNT_OF(parts)) == sum;
}

/* ENet passes over the parts of an oversized packet in silence, which would leave its sender to
   time out. This makes each an event with no packet. A part fills a datagram, so it comes first in
   it. */
static int ENET_CALLBACK notice_oversized(ENetHost *host, ENetEvent *event) {
    ENetProtocolHeader header;
    ENetProtocolSendFragment part;
    if (host->receivedDataLength < sizeof header + sizeof(enet_uint32) + sizeof part)
        return 0;
    memcpy(&header, host->receivedData, sizeof header);
    unsigned bits = ENET_NET_TO_HOST_16(header.peerID), id = bits & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    bool is_timed = bits & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME;
    size_t sum_at = is_timed ? sizeof header : sizeof header.peerID;
    memcpy(&part, host->receivedData + sum_at + sizeof(enet_uint32), sizeof part);
    int command = part.header.command & ENET_PROTOCOL_COMMAND_MASK;
    bool is_oversized = (command == ENET_PROTOCOL_COMMAND_SEND_FRAGMENT ||
                         command == ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT) &&
                        ENET_NET_TO_HOST_32(part.totalLength) > host->maximumPacketSize;
    if (!is_oversized || id >= host->peerCount ||
        host->peers[id].address.host != host->receivedAddress.host ||
        host->peers[id].address.port != host->receivedAddress.port ||
        !is_intact(host, &host->peers[id], sum_at))
        return 0;
    *event = (ENetEvent){ENET_EVENT_TYPE_RECEIVE, .peer = &host->peers[id]};
    return 1;
}

static bool receive(Transport *transport, double now, Arrival *arrival) {
    (void)now;
    Udp *udp = (Udp *)transport;
    for (int ignored = 0; ignored < MOST_ARRIVALS_AT_ONCE; ignored++) {
        take_back(udp);
        ENetEvent event;
        int result = enet_host_service(udp->host, &event, 0);
        if (result == 0)
            return false;
        if (result < 0) /* as for a datagram too large to be ENet's; good ones wait behind it */
            continue;
        int peer = event.peer->incomingPeerID;
        *arrival = (Arrival){.kind = ARRIVAL_CONNECTED, .peer = peer};
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            open_peer(udp, event.peer);
        } else if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
            arrival->kind = ARRIVAL_CLOSED;
        } else if (event.packet) {
            udp->lent = event.packet;
            *arrival = (Arrival){ARRIVAL_PACKET, peer, udp->lent->data, udp->lent->dataLength,
                                 .reliable = udp->lent->flags & ENET_PACKET_FLAG_RELIABLE};
        } else {
            arrival->kind = ARRIVAL_OVERSIZED;
        }
        if (udp->open[peer]) {
            udp->open[peer] = arrival->kind != ARRIVAL_CLOSED;
            return true;
        }
    }
    return false;
}

static void send_packet(Transport *transport, int peer, const uint8_t *data, size_t size,
                        bool reliable) {
    Udp *udp = (Udp *)transport;
    if (!udp->open[peer])
        return;
    enet_uint32 flags = reliable
                            ? ENET_PACKET_FLAG_RELIABLE
                            : ENET_PACKET_FLAG_UNSEQUENCED | ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT;
    ENetPacket *packet = enet_packet_create(data, size, flags);
    /* ENet has one limit for both ways, and ours is only on what comes in. */
    size_t largest = udp->host->maximumPacketSize;
    udp->host->maximumPacketSize = size;
    if (packet && enet_peer_send(&udp->host->peers[peer], reliable, packet) < 0)
        enet_packet_destroy(packet);
    udp->host->maximumPacketSize = largest;
}

static void flush(Transport *transport, double now) {
    (void)now;
    enet_host_flush(((Udp *)transport)->host);
}

static void close_peer(Transport *transport, int peer) {
    Udp *udp = (Udp *)transport;
    if (udp->open[peer])
        enet_peer_disconnect_later(&udp->host->peers[peer], 0);
    udp->open[peer] = false;
}

static bool any_connected(const ENetHost *host) {
    for (size_t i = 0; i < host->peerCount; i++)
        if (host->peers[i].state != ENET_PEER_STATE_DISCONNECTED)
            return true;
    return false;
}

static void destroy(Transport *transport) {
    Udp *udp = (Udp *)transport;
    for (double end = clock_seconds() + LINGER_SECONDS;
         any_connected(udp->host) && clock_seconds() < end; clock_sleep(0.002)) {
        for (int peer = 0; peer < MOST_PEERS; peer++)
            close_peer(transport, peer);
        receive(transport, 0, &(Arrival){0});
    }
    take_back(udp);
    enet_host_destroy(udp->host);
    enet_deinitialize();
    free(udp);
}

static bool resolve(const char *host, int port, ENetAddress *address, char **error) {
    address->port = (enet_uint16)port;
    if (enet_initialize() == 0 && enet_address_set_host(address, host) == 0)
        return true;
    *error = text_format("\"%s\" is not an IPv4 address or the name of a machine", host);
    return false;
}

static Udp *create(const ENetAddress *address, size_t peers, size_t largest_packet) {
    ENetHost *host = enet_host_create(address, peers, 2, 0, 0);
    if (!host)
        return NULL;
    host->maximumPacketSize = largest_packet + CIPHER_KEY_SIZE + SEAL_SIZE;
    /* A damaged datagram is then lost, and sent again. Acknowledged, it would leave a hole. */
    host->checksum = enet_crc32;
    host->intercept = notice_oversized;
    Udp *udp = memory_alloc(sizeof *udp);
    *udp = (Udp){{receive, send_packet, flush, close_peer, destroy}, .host = host};
    return udp;
}

Transport *udp_listen(const char *address, int *port, char **error) {
    ENetAddress local;
    if (!resolve(address, *port, &local, error))
        return NULL;
    Udp *udp = create(&local, MOST_PEERS, LARGEST_CLIENT_PACKET);
    if (!udp) {
        *error = text_format("cannot listen on %s:%d: %s", address, *port, strerror(errno));
        return NULL;
    }
    udp->host->maximumWaitingData = MOST_WAITING_BYTES;
    *port = udp->host->address.port;
    return &udp->transport;
}

Transport *udp_connect(const char *host, int port, char **error) {
    ENetAddress remote;
    if (!resolve(host, port, &remote, error))
        return NULL;
    Udp *udp = create(NULL, 1, LARGEST_SERVER_PACKET);
    if (!udp) {
        *error = text_format("cannot open a socket: %s", strerror(errno));
        return NULL;
    }
    udp->open[0] = enet_host_connect(udp->host, &remote, 2, 0) != NULL;
    return &udp->transport;
}
