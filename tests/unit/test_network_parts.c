#include "net/client/server_clock.h"
#include "net/shared/input_queue.h"
#include "net/shared/log_stream.h"
#include "support/near.h"
#include "support/network_fixture.h"

enum { FIRE = 1, SWAP = 2 };

static void add(InputQueue *queue, int64_t tick, uint64_t pressed, int32_t yaw) {
    assert_true(input_queue_add(queue, &(TimedFrame){tick, {.pressed = pressed, .yaw = yaw}}));
}

static void assert_takes(InputQueue *queue, int64_t tick, uint64_t pressed, int32_t yaw) {
    InputFrame frame;
    assert_true(input_queue_take(queue, tick, &frame));
    assert_int_equal(frame.pressed, pressed);
    assert_int_equal(frame.yaw, yaw);
}

static void late_presses_keep_their_order_and_their_aim(void **state) {
    (void)state;
    InputQueue queue = {0};
    add(&queue, 1, 0, 10);
    assert_takes(&queue, 1, 0, 10);
    assert_takes(&queue, 2, 0, 10);
    assert_takes(&queue, 3, 0, 10);
    add(&queue, 2, FIRE, 20);
    add(&queue, 3, SWAP, 30);
    add(&queue, 2, FIRE, 20); /* a repeat */
    for (int tick = 4; tick <= 7; tick++)
        add(&queue, tick, 0, 10 * tick);
    assert_takes(&queue, 4, FIRE, 20);
    assert_takes(&queue, 5, SWAP, 30);
    assert_takes(&queue, 6, 0, 60);
    assert_takes(&queue, 7, 0, 70);
}

static void a_silent_player_lets_go_but_keeps_their_aim(void **state) {
    (void)state;
    InputQueue queue = {0};
    InputFrame frame;
    assert_false(input_queue_take(&queue, 1, &frame));
    input_queue_add(&queue, &(TimedFrame){2, {FIRE, FIRE, {AXIS_STEPS}, .yaw = 5}});
    for (int tick = 2; tick <= 2 + STARVED_TICKS; tick++) {
        input_queue_take(&queue, tick, &frame);
        assert_true(frame.held == FIRE && frame.pressed == (tick == 2) && frame.axes[0]);
    }
    input_queue_take(&queue, 3 + STARVED_TICKS, &frame);
    assert_true(!frame.held && !frame.axes[0] && frame.yaw == 5);
}

static void a_press_stays_unconfirmed_until_the_server_has_played_it(void **state) {
    (void)state;
    InputQueue own = {0};
    add(&own, 1, FIRE, 10);
    add(&own, 2, 0, 20);
    add(&own, 3, 0, 30);
    input_queue_confirm(&own, 1, &(InputFrame){0});
    InputQueue guess = own;
    assert_takes(&guess, 2, FIRE, 10);
    input_queue_confirm(&own, 2, &(InputFrame){.pressed = FIRE});
    assert_int_equal(input_queue_presses(&own), 0);
    assert_int_equal(own.presses_taken, guess.presses_taken);
    assert_takes(&own, 3, 0, 30);
}

static void the_pace_allows_for_slow_packets_but_not_for_a_freak(void **state) {
    (void)state;
    ServerClock pace = {0};
    for (int i = 0; i < 100; i++)
        server_clock_add(&pace, i / 60.0, 500 + i + (i == 50 ? 12 : i % 5 == 0 ? 3 : 0));
    assert_near(server_clock_advance(&pace, 2, 1), 500 + 120 + 3 + 1, 1e-3);
    for (int i = 100; i < 220; i++)
        server_clock_add(&pace, i / 60.0, 508 + i);
    assert_near(server_clock_advance(&pace, 2.5, 1), 504 + 150 + 0.08 * 30, 1e-3);
}

static void the_log_is_put_together_from_pieces_in_any_order(void **state) {
    const NetworkFixture *fixture = *state;
    InputLog sent = {0};
    input_log_add_files(&sent, &(Sources){0}, &(Sources){0}, &fixture->files->content->controls);
    input_log_add(&sent, &(LogEntry){ENTRY_START, .start.level = EMPTY_LEVEL});
    InputLog log = input_log_copy(&sent);
    enum { TICKS = 40 };
    LogPiece pieces[TICKS];
    for (int i = 0; i < TICKS; i++) {
        size_t from = sent.bytes.size - i % 3;
        input_log_add(&sent, &(LogEntry){ENTRY_INPUT, .input = {1, 1, {{.yaw = 999 * i}}}});
        pieces[i] = (LogPiece){from, sent.bytes.size - from, .ends_entry = true};
    }
    LogStream *stream = memory_alloc(sizeof *stream);
    for (int i = 1; i <= 2 * TICKS; i++) {
        LogPiece piece = pieces[i * 17 % TICKS];
        piece.data = sent.bytes.data + piece.offset;
        assert_true(log_stream_add(stream, &log, &piece));
        assert_int_equal(log.end.tick, i < TICKS ? 0 : TICKS);
    }
    assert_memory_equal(log.bytes.data, sent.bytes.data, sent.bytes.size);
    assert_false(
        log_stream_add(stream, &log, &(LogPiece){log.bytes.size, 1, (uint8_t[]){255}, true}));
    log_stream_free(stream);
    free(stream);
    input_log_free(&log);
    input_log_free(&sent);
}

static void no_part_of_a_packet_is_a_packet_and_text_cannot_steer_a_terminal(void **state) {
    (void)state;
    Bytes bytes = {0};
    Packet packet = {
        PACKET_INPUT,
        .input = {7, 900, true, true, 2, {{5, {.yaw = -4000}}, {9, {.pressed = SWAP}}}}};
    packet_write(&bytes, &packet);
    Packet read;
    for (size_t size = 0; size < bytes.size; size++)
        assert_false(packet_read(bytes.data, size, &read));
    assert_true(packet_read(bytes.data, bytes.size, &read));
    assert_true(read.input.frames[0].frame.yaw == -4000 && read.input.frames[1].tick == 9 &&
                read.input.frames[1].frame.pressed == SWAP && read.input.received == 900);
    bytes_add(&bytes, "", 1);
    assert_false(packet_read(bytes.data, bytes.size, &read));

    packet_write(&bytes, &(Packet){PACKET_NOTICE, .text = "a\x1b[2J\n검"});
    assert_true(packet_read(bytes.data, bytes.size, &read));
    assert_string_equal(read.text, "a?[2J\n검");
    bytes.data[2] = 0x1b;
    assert_false(packet_read(bytes.data, bytes.size, &read));
    free(bytes.data);
}

static void a_faulty_link_does_what_it_is_told(void **state) {
    (void)state;
    enum { SENT = 4000 };
    Transport *server = local_listen();
    Transport *link = faulty_link(local_connect(server), &BAD_LINK, 1);
    int reliable = 0, unreliable = 0, overtaken = 0, newest = 0;
    for (int step = 0; step < SENT + 600; step++) {
        link->flush(link, step / 60.0);
        for (int kind = 0; kind < 2 && step < SENT; kind++)
            link->send(link, 0, (const uint8_t *)&step, sizeof step, kind);
        for (Arrival arrival; server->receive(server, 0, &arrival);) {
            if (arrival.kind != ARRIVAL_PACKET)
                continue;
            int number = *(const int *)arrival.data;
            assert_true(step - number >= 0.075 * 60);
            if (arrival.reliable) {
                assert_int_equal(number, reliable++);
                continue;
            }
            unreliable++;
            overtaken += number < newest;
            newest = number > newest ? number : newest;
        }
    }
    assert_int_equal(reliable, SENT);
    assert_in_range(unreliable, SENT * 1.05 * 0.9 - 100, SENT * 1.05 * 0.9 + 100);
    assert_in_range(overtaken, SENT * 0.03, SENT * 0.1);
    link->destroy(link);
    server->destroy(server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(late_presses_keep_their_order_and_their_aim),
        cmocka_unit_test(a_silent_player_lets_go_but_keeps_their_aim),
        cmocka_unit_test(a_press_stays_unconfirmed_until_the_server_has_played_it),
        cmocka_unit_test(the_pace_allows_for_slow_packets_but_not_for_a_freak),
        PARTY_TEST(the_log_is_put_together_from_pieces_in_any_order),
        cmocka_unit_test(no_part_of_a_packet_is_a_packet_and_text_cannot_steer_a_terminal),
        cmocka_unit_test(a_faulty_link_does_what_it_is_told),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
