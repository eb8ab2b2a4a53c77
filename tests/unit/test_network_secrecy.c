/* A secure server and client, with the test between them to see and spoil all that passes. */
#include "base/memory.h"
#include "net/transport/cipher.h"
#include "net/transport/transport.h"
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

#define SECRET "local SECRET = 'the butler did it'"

typedef struct {
    Transport *listener;
    Transport *server, *client;
    Transport *to_server, *to_client; /* the relay's two ends */
} Path;

/* If nothing has come, its kind is ARRIVAL_CLOSED. */
static Arrival next(Transport *transport) {
    Arrival arrival;
    return transport->receive(transport, 0, &arrival) ? arrival : (Arrival){.kind = ARRIVAL_CLOSED};
}

static bool is_silent(Transport *transport) {
    return !transport->receive(transport, 0, &(Arrival){0});
}

static Bytes capture(Transport *end) {
    Arrival arrival = next(end);
    assert_int_equal(arrival.kind, ARRIVAL_PACKET);
    Bytes bytes = {0};
    bytes_add(&bytes, arrival.data, arrival.size);
    assert_null(bytes_find(bytes.data, bytes.size, "butler", 6));
    return bytes;
}

static void put(Transport *end, Bytes bytes, bool reliable) {
    end->send(end, 0, bytes.data, bytes.size, reliable);
}

static Bytes say(Transport *from, Transport *relay_end, bool reliable) {
    from->send(from, 0, (const uint8_t *)SECRET, sizeof SECRET, reliable);
    return capture(relay_end);
}

static void assert_hears(Transport *transport) {
    Arrival arrival = next(transport);
    assert_int_equal(arrival.kind, ARRIVAL_PACKET);
    assert_string_equal((const char *)arrival.data, SECRET);
}

static void assert_refuses(Transport *transport, const char *words) {
    Arrival arrival = next(transport);
    assert_int_equal(arrival.kind, ARRIVAL_REFUSED);
    assert_true(arrival.reason && strstr(arrival.reason, words));
}

/* The offer has been passed on, and the client has yet to read it. */
static Path path_open(const char *servers, const char *clients, int flipped_offer_byte) {
    Path path = {local_listen(), .to_client = local_listen()};
    path.server = secure_listen(path.listener, servers);
    path.to_server = local_connect(path.listener);
    path.client = secure_connect(local_connect(path.to_client), clients);
    assert_int_equal(next(path.to_server).kind, ARRIVAL_CONNECTED);
    assert_int_equal(next(path.to_client).kind, ARRIVAL_CONNECTED);
    assert_true(is_silent(path.server));
    Bytes offer = capture(path.to_server);
    if (flipped_offer_byte >= 0)
        offer.data[flipped_offer_byte] ^= 1;
    put(path.to_client, offer, true);
    free(offer.data);
    return path;
}

/* Returns the client's first packet, which has been passed on. */
static Bytes answer(Path *path) {
    assert_int_equal(next(path->client).kind, ARRIVAL_CONNECTED);
    Bytes first = say(path->client, path->to_client, true);
    put(path->to_server, first, true);
    return first;
}

static Path path_join(const char *password) {
    Path path = path_open(password, password, -1);
    free(answer(&path).data);
    assert_int_equal(next(path.server).kind, ARRIVAL_CONNECTED);
    assert_hears(path.server);
    return path;
}

static void path_close(Path *path) {
    Transport *all[] = {path->client, path->to_client, path->to_server, path->server,
                        path->listener};
    for (int i = 0; i < COUNT_OF(all); i++)
        all[i]->destroy(all[i]);
}

static void check_unreliable(Transport *from, Transport *near, Transport *far, Transport *to) {
    Bytes early = say(from, near, false), late = say(from, near, false);
    for (size_t bit = 0; bit < late.size * 8; bit++) {
        late.data[bit / 8] ^= 1U << bit % 8;
        put(far, late, false);
        late.data[bit / 8] ^= 1U << bit % 8;
        put(far, (Bytes){late.data, .size = bit / 8}, false);
    }
    put(near, late, false);
    assert_true(is_silent(to) && is_silent(from));
    for (int again = 0; again < 3; again++) {
        put(far, late, false);
        put(far, early, false);
    }
    assert_hears(to);
    assert_hears(to);
    for (int i = 0; i < 200; i++) {
        assert_true(is_silent(to));
        Bytes more = say(from, near, false);
        put(far, more, false);
        assert_hears(to);
        put(far, early, false);
        free(more.data);
    }
    free(early.data);
    free(late.data);
}

static void a_packet_that_is_altered_cut_repeated_or_sent_back_is_lost(void **state) {
    (void)state;
    Path path = path_join("swordfish");
    check_unreliable(path.client, path.to_client, path.to_server, path.server);
    check_unreliable(path.server, path.to_server, path.to_client, path.client);
    path_close(&path);
}

static void any_change_to_the_reliable_packets_ends_the_connection(void **state) {
    (void)state;
    enum { ALTERED, DROPPED, REPEATED, MADE_OF_UNRELIABLE, FAULT_COUNT };
    for (int test = 0; test < 2 * FAULT_COUNT; test++) {
        Path path = path_join(NULL);
        int fault = test / 2;
        Transport *from = test % 2 ? path.client : path.server,
                  *to = test % 2 ? path.server : path.client,
                  *near = test % 2 ? path.to_client : path.to_server,
                  *far = test % 2 ? path.to_server : path.to_client;
        if (fault == DROPPED)
            free(say(from, near, true).data);
        Bytes packet = say(from, near, fault != MADE_OF_UNRELIABLE);
        packet.data[3] ^= fault == ALTERED;
        put(far, packet, true);
        if (fault == REPEATED) {
            assert_hears(to);
            put(far, packet, true);
        }
        assert_refuses(to, "altered on the way");
        free(packet.data);
        path_close(&path);
    }
}

static void an_altered_offer_is_found_out(void **state) {
    (void)state;
    enum { VERSION_AT, TERMS_AT, SALT_AT, KEY_AT = SALT_AT + PASSWORD_SALT_SIZE };
    Path path = path_open(NULL, NULL, VERSION_AT);
    assert_refuses(path.client, "another version");
    path_close(&path);
    path = path_open("swordfish", "swordfish", TERMS_AT);
    assert_refuses(path.client, "The server has no password");
    path_close(&path);
    for (int at = SALT_AT; at < KEY_AT + CIPHER_KEY_SIZE; at++) {
        path = path_open(NULL, NULL, at);
        free(answer(&path).data);
        assert_refuses(path.server, "altered on the way");
        path_close(&path);
    }
}

static void an_overheard_answer_admits_nobody_and_draws_nothing_sealed(void **state) {
    (void)state;
    Path path = path_open("swordfish", "swordfish", -1);
    Bytes overheard = answer(&path);
    assert_int_equal(next(path.server).kind, ARRIVAL_CONNECTED);
    assert_hears(path.server);

    Transport *stranger = local_connect(path.listener);
    put(stranger, overheard, true);
    assert_refuses(path.server, "the password is wrong");
    assert_int_equal(next(stranger).kind, ARRIVAL_CONNECTED);
    assert_int_equal(next(stranger).size, 2 + PASSWORD_SALT_SIZE + CIPHER_KEY_SIZE);
    assert_int_equal(next(stranger).size, 1);
    assert_int_equal(next(stranger).kind, ARRIVAL_CLOSED);
    stranger->destroy(stranger);
    free(overheard.data);
    path_close(&path);
}

/* Even if it ignores its own failure to open the client's packet. */
static void a_server_without_the_password_cannot_speak_to_a_client(void **state) {
    (void)state;
    PasswordKey keys[] = {{.key = {1}}, {.key = {1}}, {.key = {2}}};
    for (int other = 1; other < COUNT_OF(keys); other++) {
        Cipher client, server;
        cipher_begin(&client);
        cipher_begin(&server);
        const uint8_t offer[] = {1};
        assert_true(cipher_agree(&client, (Agreement){false, server.public_key, keys, offer, 1}));
        assert_true(
            cipher_agree(&server, (Agreement){true, client.public_key, &keys[other], offer, 1}));
        Bytes sealed = {0}, plain = {0};
        cipher_seal(&server, &sealed, offer, 1, true);
        assert_int_equal(cipher_open(&client, &plain, sealed.data, sealed.size, true), other == 1);
        free(sealed.data);
        free(plain.data);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_packet_that_is_altered_cut_repeated_or_sent_back_is_lost),
        cmocka_unit_test(any_change_to_the_reliable_packets_ends_the_connection),
        cmocka_unit_test(an_altered_offer_is_found_out),
        cmocka_unit_test(an_overheard_answer_admits_nobody_and_draws_nothing_sealed),
        cmocka_unit_test(a_server_without_the_password_cannot_speak_to_a_client),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
