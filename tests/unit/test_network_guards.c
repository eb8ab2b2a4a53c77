/* A client that breaks the rules is dropped, and an honest one beside it notices nothing. */
#include "platform/clock.h"
#include "support/near.h"
#include "support/network_fixture.h"
#include <arpa/inet.h>
#include <unistd.h>

/* A connection that sends whatever it is told to. */
typedef struct {
    TestNetwork *network;
    Transport *transport;
    uint32_t serial;
    bool connected, welcomed, closed;
    char refusal[200];
} Rogue;

static void rogue_hear(Rogue *rogue) {
    Packet packet;
    for (Arrival arrival; rogue->transport->receive(rogue->transport, 0, &arrival);) {
        rogue->connected |= arrival.kind == ARRIVAL_CONNECTED;
        rogue->closed |= arrival.kind == ARRIVAL_CLOSED || arrival.kind == ARRIVAL_REFUSED;
        if (arrival.reason)
            snprintf(rogue->refusal, sizeof rogue->refusal, "%s", arrival.reason);
        if (arrival.kind != ARRIVAL_PACKET)
            continue;
        assert_true(packet_read(arrival.data, arrival.size, &packet));
        rogue->welcomed |= packet.kind == PACKET_WELCOME;
        if (packet.kind == PACKET_REFUSAL)
            snprintf(rogue->refusal, sizeof rogue->refusal, "%s", packet.text);
        else
            assert_true(rogue->welcomed); /* a stranger learns nothing of the game */
    }
}

static void rogue_step(Rogue *rogue) {
    test_network_step(rogue->network);
    rogue_hear(rogue);
}

static void rogue_send(Rogue *rogue, const Packet *packet) {
    Bytes bytes = {0};
    packet_write(&bytes, packet);
    rogue->transport->send(rogue->transport, 0, bytes.data, bytes.size, true);
    free(bytes.data);
}

static Rogue rogue_connect(TestNetwork *network, const char *password) {
    Rogue rogue = {network,
                   .transport = secure_connect(local_connect(network->listener), password)};
    rogue_step(&rogue);
    return rogue;
}

static void rogue_answer(Rogue *rogue) {
    const Sources *files = &server_game(rogue->network->server)->generation->sources;
    Packet packet = {PACKET_HELLO, .hello.files = manifest_hash(files)};
    rogue_send(rogue, &packet);
}

static Rogue rogue_play(TestNetwork *network) {
    Rogue rogue = rogue_connect(network, NULL);
    rogue_answer(&rogue);
    rogue_step(&rogue);
    rogue_send(&rogue, &(Packet){PACKET_INPUT, .input = {++rogue.serial, .ready = true}});
    rogue_step(&rogue);
    assert_true(rogue.welcomed && !rogue.closed);
    return rogue;
}

static void assert_dropped(Rogue *rogue, const char *reason) {
    rogue_step(rogue);
    assert_true(rogue->closed);
    assert_string_equal(rogue->refusal, reason);
    rogue->transport->destroy(rogue->transport);
    rig_steps(rogue->network, 2);
}

static TestNetwork *serve_one_honest_player(NetworkFixture *fixture, const char *password) {
    TestNetwork *network = fixture_serve(fixture, (ServerSetup){.password = password});
    TestPeer *honest =
        test_network_add(network, (ClientSetup){.password = password, .last_tick = -1},
                         fixture->files, PERFECT_LINK);
    assert_int_equal(rig_wait(network, honest, CLIENT_PLAYING), CLIENT_PLAYING);
    return network;
}

static void malformed_oversized_and_flooding_packets_drop_only_their_sender(void **state) {
    TestNetwork *network = serve_one_honest_player(*state, NULL);
    static const uint8_t junk[LARGEST_CLIENT_PACKET + 1] = {200};
    for (size_t size = 0; size <= 40; size += 20) {
        Rogue rogue = rogue_play(network);
        rogue.transport->send(rogue.transport, 0, junk, size, false);
        assert_dropped(&rogue, "it sent a malformed packet");
    }
    Rogue rogue = rogue_play(network);
    rogue.transport->send(rogue.transport, 0, junk, sizeof junk, true);
    assert_dropped(&rogue, "it sent an oversized packet");
    rogue = rogue_play(network);
    for (int i = 0; i < 3000; i++)
        rogue_send(&rogue, &(Packet){PACKET_INPUT, .input.serial = 1});
    assert_dropped(&rogue, "it sent too many packets");
    assert_all_agree(network);
}

static void a_client_can_add_nothing_to_the_log_but_its_own_input(void **state) {
    TestNetwork *network = serve_one_honest_player(*state, NULL);
    InputLog forged = {0};
    input_log_add(&forged, &(LogEntry){ENTRY_CONSOLE, .console.text = "me.health = 0"});
    LogPiece piece = {0, forged.bytes.size, forged.bytes.data, true};
    const Packet wrong[] = {{PACKET_LOG, .log = piece},
                            {PACKET_UPDATE, .update.tail = piece},
                            {PACKET_WELCOME, .welcome.player = 0},
                            {.kind = PACKET_HELLO},
                            {.kind = PACKET_END}};
    for (int i = 0; i < COUNT_OF(wrong); i++) {
        Rogue rogue = rogue_play(network);
        rogue_send(&rogue, &wrong[i]);
        assert_dropped(&rogue, "it sent a packet out of turn");
    }
    input_log_free(&forged);

    Rogue rogue = rogue_play(network);
    const World *world = server_game(network->server)->world;
    TimedFrame frame = {world->tick + 1, {.yaw = 90 * AIM_STEPS_PER_DEGREE}};
    rogue_send(&rogue, &(Packet){PACKET_INPUT, .input = {9, .frame_count = 1, .frames = {frame}}});
    rogue_step(&rogue);
    assert_near(actor_find(world, world->players[1].actor)->controller.aim_yaw, 90, 0);
    assert_near(actor_find(world, world->players[0].actor)->controller.aim_yaw, 0, 0);
    frame.tick = world->tick + MOST_PREDICTED + 1;
    rogue_send(&rogue, &(Packet){PACKET_INPUT, .input = {10, .frame_count = 1, .frames = {frame}}});
    assert_dropped(&rogue, "it sent an impossible input");
    rogue = rogue_play(network);
    rogue_send(&rogue, &(Packet){PACKET_INPUT, .input = {9, .received = LARGEST_LOG}});
    assert_dropped(&rogue, "it sent an impossible input");
    assert_all_agree(network);
}

static void an_unsound_command_or_name_or_a_flood_of_commands_drops_its_sender(void **state) {
    TestNetwork *network = serve_one_honest_player(*state, NULL);
    char *large = text_format("[\"%*s\"]", LONGEST_COMMAND_FIELDS, "");
    const Command wrong[] = {{0, "", "{}"},
                             {0, "\x1b[2J", "{}"},
                             {0, "buy", "5"},
                             {0, "buy", "{} {}"},
                             {0, "buy", "[null]"},
                             {0, "buy", "[1e999]"},
                             {0, "buy", "[\"\xff\"]"},
                             {0, "buy", "[{\"$vec3\":[1,2]}]"},
                             {0, "buy", "[[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]]"},
                             {0, "buy", large}};
    for (int i = 0; i < COUNT_OF(wrong); i++) {
        Rogue rogue = rogue_play(network);
        rogue_send(&rogue, &(Packet){PACKET_COMMAND, .command = wrong[i]});
        assert_dropped(&rogue, "it sent a malformed packet");
    }
    free(large);
    Rogue rogue = rogue_connect(network, NULL);
    rogue_send(&rogue, &(Packet){PACKET_HELLO, .hello.name = "Ann\nPlayer 1 left."});
    assert_dropped(&rogue, "it sent a malformed packet");
    rogue = rogue_play(network);
    for (int i = 0; i < 1600; i++)
        rogue_send(&rogue, &(Packet){PACKET_COMMAND, .command = {0, "buy", "{}"}});
    assert_dropped(&rogue, "it sent too many commands");
    assert_all_agree(network);
}

static void a_password_keeps_strangers_out_and_slows_their_guesses(void **state) {
    NetworkFixture *fixture = *state;
    TestNetwork *network = serve_one_honest_player(fixture, "swordfish");
    Rogue rogue = rogue_connect(network, "swordfish");
    rogue_send(&rogue, &(Packet){PACKET_INPUT, .input = {1, .ready = true}});
    assert_dropped(&rogue, "it sent a packet out of turn");

    const char *wrong = "The server refused this client: the password is wrong.";
    Rogue first = rogue_connect(network, "guess"), second = rogue_connect(network, "Swordfish");
    rogue_answer(&first);
    rogue_answer(&second);
    assert_dropped(&first, wrong);
    rogue_hear(&second);
    assert_false(second.closed);
    rig_steps(network, TICK_RATE / 4);
    assert_dropped(&second, wrong);

    TestPeer *member =
        test_network_add(network, (ClientSetup){.last_tick = -1}, fixture->files, PERFECT_LINK);
    assert_int_equal(rig_wait(network, member, CLIENT_PLAYING), CLIENT_FAILED);
    assert_int_equal(lines_with(&member->problems, "wants a password"), 1);
    test_network_leave(member);
    assert_all_agree(network);
}

static void a_connection_that_never_joins_does_not_keep_its_place(void **state) {
    TestNetwork *network = serve_one_honest_player(*state, NULL);
    Rogue rogue = rogue_connect(network, NULL);
    rig_steps(network, SILENCE_SECONDS * TICK_RATE);
    assert_dropped(&rogue, ""); /* nothing is said to one who has proved nothing */
    assert_int_equal(lines_with(&network->host.log, "refused: it timed out"), 1);
}

static void random_damage_to_real_packets_never_harms_the_game(void **state) {
    TestNetwork *network = serve_one_honest_player(*state, NULL);
    Random random = {1};
    Bytes bytes = {0};
    Rogue rogue = rogue_play(network);
    int drops = 0;
    for (int i = 0; i < 2000; i++) {
        InputFrame frame = {random_bits(&random), random_bits(&random), {AXIS_STEPS}, .yaw = i};
        packet_write(
            &bytes, &(Packet){PACKET_INPUT, .input = {++rogue.serial, .frame_count = 1,
                                                      .frames = {{rig_tick(network) + 2, frame}}}});
        size_t at = random_below(&random, bytes.size);
        bytes.data[at] ^= 1U << random_below(&random, 8);
        rogue.transport->send(rogue.transport, 0, bytes.data, bytes.size, false);
        rogue_step(&rogue);
        if (rogue.closed) {
            rogue.transport->destroy(rogue.transport);
            rogue = rogue_play(network);
            drops++;
        }
    }
    assert_in_range(drops, 100, 1900);
    rogue.transport->destroy(rogue.transport);
    free(bytes.data);
    assert_int_equal(network->host.problems.count, 0);
    assert_all_agree(network);
}

static void one_connection_too_many_is_told_so(void **state) {
    TestNetwork *network = serve_one_honest_player(*state, NULL);
    Rogue rogues[MOST_CONNECTIONS];
    for (int i = 0; i < MOST_CONNECTIONS; i++)
        rogues[i] = rogue_connect(network, NULL);
    assert_dropped(&rogues[MOST_CONNECTIONS - 1],
                   "The server refused this client: the server is at its limit of 32 connections.");
    for (int i = 0; i < MOST_CONNECTIONS - 1; i++) {
        rogue_hear(&rogues[i]);
        assert_false(rogues[i].closed);
        rogues[i].transport->destroy(rogues[i].transport);
    }
    assert_all_agree(network);
}

/* The server's clock stands still, so nobody can time out. */
static void send_over_udp(Generation *files, size_t size, bool reliable, const char *refusal) {
    int port = 0;
    char *error = NULL;
    Transport *listener = udp_listen("127.0.0.1", &port, &error);
    assert_non_null(listener);
    Server *server = server_create((ServerSetup){.level = EMPTY_LEVEL, .last_tick = -1}, files,
                                   listener, &(Problems){0});
    Rogue rogue = {.transport = secure_connect(udp_connect("127.0.0.1", port, &error), NULL)};
    static const uint8_t zeros[1 << 20];
    bool sent = false;
    for (int i = 0; i < 5000 && !rogue.closed; i++) {
        server_update(server, 0);
        rogue_hear(&rogue);
        if (rogue.connected && rogue.serial++ == 0)
            rogue_send(&rogue,
                       &(Packet){PACKET_HELLO, .hello.files = manifest_hash(&files->sources)});
        if (!sent && rogue.welcomed) {
            rogue.transport->send(rogue.transport, 0, zeros, size, reliable);
            sent = true;
        }
        clock_sleep(0.001);
    }
    assert_true(rogue.closed);
    assert_string_equal(rogue.refusal, refusal);
    rogue.transport->destroy(rogue.transport);
    server_destroy(server);
    listener->destroy(listener);
}

static void an_oversized_packet_over_udp_drops_its_sender(void **state) {
    Generation *files = ((NetworkFixture *)*state)->files;
    send_over_udp(files, LARGEST_CLIENT_PACKET, true, "it sent a malformed packet");
    send_over_udp(files, LARGEST_CLIENT_PACKET + 1, true, "it sent an oversized packet");
    send_over_udp(files, 1 << 20, true, "it sent an oversized packet");
    send_over_udp(files, 70000, false, "it sent an oversized packet");
}

static void datagrams_that_are_not_packets_do_not_hold_up_those_behind_them(void **state) {
    (void)state;
    int port = 0;
    char *error = NULL;
    Transport *listener = udp_listen("127.0.0.1", &port, &error);
    Transport *client = udp_connect("127.0.0.1", port, &error);
    int junk_socket = socket(AF_INET, SOCK_DGRAM, 0);
    struct sockaddr_in to = {AF_INET, htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    static const uint8_t junk[5000];
    Arrival arrival;
    bool connected = false;
    for (int round = 0; round < 6 && !connected; round++) {
        for (size_t size = sizeof junk; size > sizeof junk - 4; size--)
            assert_int_equal(sendto(junk_socket, junk, size, 0, (void *)&to, sizeof to), size);
        client->receive(client, 0, &arrival);
        client->flush(client, 0);
        clock_sleep(0.01);
        connected = listener->receive(listener, 0, &arrival);
        listener->flush(listener, 0);
    }
    assert_true(connected);
    close(junk_socket);
    client->destroy(client);
    listener->destroy(listener);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PARTY_TEST(malformed_oversized_and_flooding_packets_drop_only_their_sender),
        PARTY_TEST(a_client_can_add_nothing_to_the_log_but_its_own_input),
        PARTY_TEST(an_unsound_command_or_name_or_a_flood_of_commands_drops_its_sender),
        PARTY_TEST(a_password_keeps_strangers_out_and_slows_their_guesses),
        PARTY_TEST(a_connection_that_never_joins_does_not_keep_its_place),
        PARTY_TEST(random_damage_to_real_packets_never_harms_the_game),
        PARTY_TEST(one_connection_too_many_is_told_so),
        PARTY_TEST(an_oversized_packet_over_udp_drops_its_sender),
        cmocka_unit_test(datagrams_that_are_not_packets_do_not_hold_up_those_behind_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
