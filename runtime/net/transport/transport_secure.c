/* The handshake, and sealed packets after it. Only these are ever sent in the clear:

   1. The server's offer: the version, its terms, the salt, and its public key.
   2. The client's public key, in front of its first packet. That the packet opens is its proof.
   3. One byte, in place of the server's first packet, if it did not.

   The server seals nothing before that proof, so each of a stranger's guesses costs a connection.
 */
#include "base/memory.h"
#include "base/text.h"
#include "net/shared/protocol.h"
#include "net/transport/cipher.h"
#include "net/transport/transport.h"
#include <stdlib.h>

/* After a wrong password nobody's is judged for this long. */
#define GUESS_SECONDS 0.25

#define ALTERED "a packet was altered on the way"
#define NO_ROOM "the server is at its limit of 32 connections"
#define WRONG_PASSWORD "the password is wrong"

static const uint8_t DENIAL[1];

typedef enum { TERMS_OPEN, TERMS_PASSWORD, TERMS_NO_ROOM } Terms;

typedef enum {
    LINK_CLOSED,
    LINK_OPENING,  /* a server has sent its offer; a client waits for that */
    LINK_UNPROVEN, /* a server holds the first packet; a client has had none that opens */
    LINK_PROVEN,
} LinkPhase;

typedef struct {
    LinkPhase phase;
    Cipher cipher;
    double deadline; /* for the client's first packet */
    Bytes first;
} SecureLink;

typedef struct {
    Transport transport;
    Transport *inner;
    bool is_server;
    const char *password;
    PasswordKey key;
    SecureLink links[MOST_PEERS];
    double next_judgement;
    Bytes sealed, plain;
    Arrival owed; /* a first packet, which follows its ARRIVAL_CONNECTED; `data` is NULL for none */
    char *reason;
} Secure;

static void forget(SecureLink *link) {
    cipher_end(&link->cipher);
    free(link->first.data);
    *link = (SecureLink){0};
}

static void close_peer(Transport *transport, int peer) {
    Secure *secure = (Secure *)transport;
    forget(&secure->links[peer]);
    secure->inner->close(secure->inner, peer);
    if (secure->owed.peer == peer)
        secure->owed.data = NULL;
}

static bool refuse(Secure *secure, Arrival *arrival, const char *format, ...) PRINTF_LIKE(3, 4);

static bool refuse(Secure *secure, Arrival *arrival, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    free(secure->reason);
    secure->reason = text_vformat(format, arguments);
    va_end(arguments);
    close_peer(&secure->transport, arrival->peer);
    *arrival = (Arrival){ARRIVAL_REFUSED, arrival->peer, .reason = secure->reason};
    return true;
}

static bool open_packet(Secure *secure, SecureLink *link, Arrival *arrival) {
    if (!cipher_open(&link->cipher, &secure->plain, arrival->data, arrival->size,
                     arrival->reliable))
        return false;
    link->phase = LINK_PROVEN;
    arrival->data = secure->plain.data;
    arrival->size = secure->plain.size;
    return true;
}

/* --- The server's end. Each function that takes an arrival says whether to pass it on. --- */

static const Bytes *write_offer(Secure *secure, const SecureLink *link, bool has_room) {
    Bytes *offer = &secure->sealed;
    offer->size = 0;
    bytes_add_unsigned(offer, PROTOCOL_VERSION);
    bytes_add_unsigned(offer, !has_room          ? TERMS_NO_ROOM
                              : secure->password ? TERMS_PASSWORD
                                                 : TERMS_OPEN);
    bytes_add(offer, secure->key.salt, PASSWORD_SALT_SIZE);
    bytes_add(offer, link->cipher.public_key, CIPHER_KEY_SIZE);
    return offer;
}

static bool make_offer(Secure *secure, double now, Arrival *arrival) {
    SecureLink *link = &secure->links[arrival->peer];
    forget(link);
    *link = (SecureLink){LINK_OPENING, .deadline = now + SILENCE_SECONDS};
    cipher_begin(&link->cipher);
    int count = 0;
    for (int peer = 0; peer < MOST_PEERS; peer++)
        count += secure->links[peer].phase != LINK_CLOSED;
    const Bytes *offer = write_offer(secure, link, count <= MOST_CONNECTIONS);
    secure->inner->send(secure->inner, arrival->peer, offer->data, offer->size, true);
    return count > MOST_CONNECTIONS && refuse(secure, arrival, NO_ROOM);
}

static bool opens_first_packet(Secure *secure, int peer) {
    SecureLink *link = &secure->links[peer];
    const Bytes *offer = write_offer(secure, link, true), *first = &link->first;
    if (first->size < CIPHER_KEY_SIZE ||
        !cipher_agree(&link->cipher,
                      (Agreement){true, first->data, &secure->key, offer->data, offer->size}))
        return false;
    Arrival packet = {ARRIVAL_PACKET, peer, first->data + CIPHER_KEY_SIZE,
                      first->size - CIPHER_KEY_SIZE, .reliable = true};
    if (!open_packet(secure, link, &packet))
        return false;
    secure->owed = packet;
    return true;
}

static bool judge(Secure *secure, int peer, double now, Arrival *arrival) {
    if (now < secure->next_judgement)
        return false;
    *arrival = (Arrival){.kind = ARRIVAL_CONNECTED, .peer = peer};
    if (opens_first_packet(secure, peer))
        return true;
    if (secure->password)
        secure->next_judgement = now + GUESS_SECONDS;
    secure->inner->send(secure->inner, peer, DENIAL, sizeof DENIAL, true);
    return refuse(secure, arrival, secure->password ? WRONG_PASSWORD : ALTERED);
}

static bool hear_client(Secure *secure, double now, Arrival *arrival) {
    SecureLink *link = &secure->links[arrival->peer];
    if (arrival->kind == ARRIVAL_CONNECTED)
        return make_offer(secure, now, arrival);
    if (arrival->kind == ARRIVAL_CLOSED) {
        forget(link);
        return true;
    }
    if (link->phase == LINK_PROVEN)
        return arrival->kind != ARRIVAL_PACKET || open_packet(secure, link, arrival) ||
               (arrival->reliable && refuse(secure, arrival, ALTERED));
    if (link->phase == LINK_CLOSED)
        return false;
    if (link->phase == LINK_UNPROVEN || !arrival->reliable)
        return refuse(secure, arrival, "it sent a packet out of turn");
    link->phase = LINK_UNPROVEN;
    bytes_add(&link->first, arrival->data, arrival->size);
    return !secure->password && judge(secure, arrival->peer, now, arrival);
}

/* Only once all that has come is heard, so that a stall of the server's own times nobody out. Those
   who wait are judged in the order that they came, so that a guesser cannot keep the others out. */
static bool attend_to_waiting(Secure *secure, double now, Arrival *arrival) {
    int first = -1;
    for (int peer = 0; peer < MOST_PEERS; peer++) {
        const SecureLink *link = &secure->links[peer];
        if (link->phase == LINK_OPENING && now > link->deadline) {
            arrival->peer = peer;
            return refuse(secure, arrival, "it timed out");
        }
        if (link->phase == LINK_UNPROVEN &&
            (first < 0 || link->deadline < secure->links[first].deadline))
            first = peer;
    }
    return first >= 0 && judge(secure, first, now, arrival);
}

/* --- The client's end --- */

static bool take_offer(Secure *secure, Arrival *arrival) {
    ByteReader offer = {.data = arrival->data, .size = arrival->size};
    int version = (int)bytes_read_unsigned(&offer, INT32_MAX);
    if (!offer.failed && version != PROTOCOL_VERSION)
        return refuse(secure, arrival,
                      "The server has another version of Riposte (protocol %d; this has %d).",
                      version, PROTOCOL_VERSION);
    Terms terms = (Terms)bytes_read_unsigned(&offer, TERMS_NO_ROOM);
    bool has_password = terms == TERMS_PASSWORD;
    const uint8_t *salt = bytes_read(&offer, PASSWORD_SALT_SIZE);
    const uint8_t *public_key = bytes_read(&offer, CIPHER_KEY_SIZE);
    if (offer.failed)
        return refuse(secure, arrival, "The server sent a malformed packet.");
    if (terms == TERMS_NO_ROOM)
        return refuse(secure, arrival, "The server refused this client: " NO_ROOM ".");
    if (has_password && !secure->password)
        return refuse(secure, arrival,
                      "The server wants a password; give it with --password-file.");
    if (!has_password && secure->password)
        return refuse(secure, arrival,
                      "The server has no password, so it may not be the one that you mean. To join "
                      "it anyway, leave out --password-file.");
    if (has_password)
        secure->key = password_key(secure->password, salt);
    SecureLink *link = &secure->links[0];
    cipher_begin(&link->cipher);
    if (!cipher_agree(&link->cipher,
                      (Agreement){false, public_key, &secure->key, offer.data, offer.size}))
        return refuse(secure, arrival, "The server sent a malformed packet.");
    link->phase = LINK_UNPROVEN;
    *arrival = (Arrival){.kind = ARRIVAL_CONNECTED};
    return true;
}

static bool hear_server(Secure *secure, Arrival *arrival) {
    SecureLink *link = &secure->links[0];
    if (arrival->kind != ARRIVAL_PACKET)
        return arrival->kind != ARRIVAL_CONNECTED;
    if (link->phase == LINK_CLOSED)
        return false;
    if (link->phase == LINK_OPENING)
        return arrival->reliable && take_offer(secure, arrival);
    if (open_packet(secure, link, arrival))
        return true;
    if (!arrival->reliable)
        return false;
    if (link->phase == LINK_UNPROVEN && secure->password && arrival->size == sizeof DENIAL)
        return refuse(secure, arrival, "The server refused this client: " WRONG_PASSWORD ".");
    return refuse(secure, arrival, "The connection has ended: " ALTERED ".");
}

/* --- Both --- */

static bool receive(Transport *transport, double now, Arrival *arrival) {
    Secure *secure = (Secure *)transport;
    if (secure->owed.data) {
        *arrival = secure->owed;
        secure->owed.data = NULL;
        return true;
    }
    for (int passed_over = 0; passed_over < MOST_ARRIVALS_AT_ONCE; passed_over++) {
        if (!secure->inner->receive(secure->inner, now, arrival))
            break;
        if (secure->is_server ? hear_client(secure, now, arrival) : hear_server(secure, arrival))
            return true;
    }
    return secure->is_server && attend_to_waiting(secure, now, arrival);
}

static void send_packet(Transport *transport, int peer, const uint8_t *data, size_t size,
                        bool reliable) {
    Secure *secure = (Secure *)transport;
    SecureLink *link = &secure->links[peer];
    if (link->phase < (secure->is_server ? LINK_PROVEN : LINK_UNPROVEN))
        return;
    Bytes *sealed = &secure->sealed;
    sealed->size = 0;
    if (!secure->is_server && reliable && link->cipher.sent[true] == 0)
        bytes_add(sealed, link->cipher.public_key, CIPHER_KEY_SIZE);
    cipher_seal(&link->cipher, sealed, data, size, reliable);
    secure->inner->send(secure->inner, peer, sealed->data, sealed->size, reliable);
}

static void flush(Transport *transport, double now) {
    Transport *inner = ((Secure *)transport)->inner;
    inner->flush(inner, now);
}

static void destroy(Transport *transport) {
    Secure *secure = (Secure *)transport;
    for (int peer = 0; peer < MOST_PEERS; peer++)
        forget(&secure->links[peer]);
    if (!secure->is_server)
        secure->inner->destroy(secure->inner);
    free(secure->sealed.data);
    free(secure->plain.data);
    free(secure->reason);
    free(secure);
}

static Secure *create(Transport *inner, const char *password) {
    Secure *secure = memory_alloc(sizeof *secure);
    secure->transport = (Transport){receive, send_packet, flush, close_peer, destroy};
    secure->inner = inner;
    secure->password = password;
    return secure;
}

Transport *secure_listen(Transport *inner, const char *password) {
    Secure *secure = create(inner, password);
    secure->is_server = true;
    if (password)
        secure->key = password_key(password, NULL);
    return &secure->transport;
}

Transport *secure_connect(Transport *inner, const char *password) {
    Secure *secure = create(inner, password);
    secure->links[0].phase = LINK_OPENING;
    return &secure->transport;
}
