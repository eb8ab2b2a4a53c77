/* A client's course from connecting to leaving, its ticks, and all that it sends. */
#include "net/client/client_private.h"
#include "sim/sight/sight.h"
#include <inttypes.h>
#include <stdlib.h>

enum { MOST_CONFIRMED_AT_ONCE = 300, NEARLY_CAUGHT_UP = 30 };

/* When it is later than this, the ticks that it missed get no input. */
enum { MOST_TICKS_OWED = MOST_NEW_FRAMES - 1 };

/* A gap in the log that is younger than this may be only a packet out of order. */
#define GAP_SECONDS 0.04

/* A batch of ticks may be slow to fill, in slow motion or when the server stands still. */
#define LONGEST_BATCH_SECONDS 0.1

#define DOWNLOAD_SHARE 0.2 /* of the progress bar */

Client *client_create(ClientSetup setup, Generation *files, Transport *transport) {
    Client *client = memory_alloc(sizeof *client);
    client->setup = setup;
    client->files = generation_retain(files);
    client->transport = secure_connect(transport, setup.password);
    client->heard = NAN;
    client->replica.match.setup = setup.match;
    client->replica.match.silent = true;
    client->replica.last_tick = setup.last_tick;
    return client;
}

bool client_destroy(Client *client) {
    client->transport->destroy(client->transport);
    bool recorded = replica_free(&client->replica);
    log_stream_free(&client->stream);
    generation_release(client->files);
    free(client->desync.report);
    free(client->desync.listing.data);
    free(client->packet.data);
    free(client);
    return recorded;
}

void client_send_packet(Client *client, const Packet *packet) {
    packet_write(&client->packet, packet);
    client->transport->send(client->transport, 0, client->packet.data, client->packet.size,
                            packet_is_reliable(packet->kind));
    client->status.packets_out++;
    client->status.bytes_out += (int64_t)client->packet.size;
}

static void hang_up(Client *client, ClientPhase phase) {
    client->phase = phase;
    client->transport->close(client->transport, 0);
    client->transport->flush(client->transport, client->now);
}

void client_fail(Client *client, const char *format, ...) {
    hang_up(client, CLIENT_FAILED);
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    match_report(&client->replica.match, "%s", text);
    free(text);
}

static void confirm(Client *client) {
    char *problem = NULL;
    client->confirm_time = client->now;
    if (!replica_confirm(&client->replica, MOST_CONFIRMED_AT_ONCE, &problem))
        client_begin_desync(client, problem);
}

static void load_game(Client *client) {
    Problems problems = {0};
    if (!replica_start(&client->replica, client->files, client->has_first_files, &problems)) {
        char *text = problems_text(&problems);
        client_fail(client, "%s\nThe server's game could not be started here.", text);
        free(text);
    } else if (client->setup.last_tick >= 0 &&
               client->setup.last_tick < client->replica.first_tick) {
        client_fail(client,
                    "The server's game can be joined only from tick %" PRId64
                    ", when its level was loaded.",
                    client->replica.first_tick);
    }
    problems_clear(&problems);
}

static void catch_up(Client *client) {
    Match *match = &client->replica.match;
    if (!match->game && match->log.end.started)
        load_game(client);
    if (client_is_catching_up(client))
        confirm(client);
    if (client->phase != CLIENT_JOINING || !match->game || client->desync.report)
        return;
    bool present = match->cursor.input.present >> client->replica.player & 1;
    if (client->ready && present)
        client->phase = CLIENT_PLAYING;
    if (!client->ready && client->pace.count > 0 && !replica_is_behind(&client->replica) &&
        match->cursor.tick + NEARLY_CAUGHT_UP >= client->status.server_tick) {
        client->ready = true;
        replica_go_live(&client->replica);
    }
}

static int64_t shown_tick(const Client *client) {
    return client->replica.match.game->world->tick;
}

static double due_tick(const Client *client) {
    return greater(match_tick_at(&client->replica.match, client->due_clock),
                   client->least_due_tick);
}

/* A client that hears late of slow motion has run ahead, and goes at half speed until it is due. */
static void hold_least_pace(Client *client, double before, double passed) {
    double speed = match_speed(&client->replica.match);
    client->least_due_tick = speed < 1 ? before + passed * speed / 2 : 0;
}

/* The world changes only when a tick is due, so that the view has one step to smooth at a time. */
static void keep_up(Client *client) {
    double margin = client->status.loss > 0.02 ? 2 : 1;
    double shown = (double)shown_tick(client), before = clamp(due_tick(client), shown, shown + 1);
    double passed = client->pace.started ? (client->now - client->pace.time) * TICK_RATE : 0;
    client->due_clock = server_clock_advance(&client->pace, client->now, margin);
    hold_least_pace(client, before, passed);
    bool waits = fabs(due_tick(client) - shown) < 1 ||
                 (client->now - client->confirm_time < LONGEST_BATCH_SECONDS &&
                  replica_awaits_batch(&client->replica));
    if ((!waits || client->game_over) && replica_is_behind(&client->replica))
        confirm(client);
    hold_least_pace(client, before, passed);
}

static void check_for_end(Client *client) {
    Match *match = &client->replica.match;
    int64_t tick = match->cursor.tick;
    if (match->game && tick == client->setup.last_tick) {
        hang_up(client, CLIENT_ENDED);
    } else if (client->game_over) {
        if (match->game && replica_is_behind(&client->replica))
            return;
        if (client->setup.last_tick >= 0 || client->phase != CLIENT_PLAYING) {
            client_fail(client, "The server ended the game at tick %" PRId64 ".",
                        client->status.server_tick);
        } else {
            match_log(match, "The server ended the game at tick %" PRId64 ".", tick);
            hang_up(client, CLIENT_ENDED);
        }
    } else if (client->closed ||
               client->now - client->heard >
                   (client->answered ? SERVER_SILENCE_SECONDS : SILENCE_SECONDS)) {
        client_fail(client, !client->answered
                                ? "No server answered. One with another version of Riposte may not."
                            : client->closed ? "The server closed the connection."
                                             : "The server timed out.");
    }
}

void client_receive(Client *client, double now) {
    if (isnan(client->heard) || now - client->now > OWN_STALL_SECONDS)
        client->heard = now;
    client->now = now;
    client_hear(client);
    if (log_stream_received(&client->stream, &client->replica.match.log) >=
        client->stream.known_end)
        client->whole_time = now;
    if (client->phase == CLIENT_JOINING)
        catch_up(client);
    if (client->phase == CLIENT_PLAYING && !client->desync.report)
        keep_up(client);
    if (client->phase < CLIENT_ENDED)
        (client->desync.report ? client_attend_to_desync : check_for_end)(client);
}

bool client_is_catching_up(const Client *client) {
    return client->phase == CLIENT_JOINING && client_game(client) && !client->desync.report &&
           replica_is_behind(&client->replica);
}

bool client_can_step(const Client *client) {
    const Replica *replica = &client->replica;
    return client->phase == CLIENT_PLAYING && !client->desync.report &&
           shown_tick(client) < replica_horizon(replica) &&
           shown_tick(client) >= replica->unconfirmed.newest &&
           replica->match.cursor.tick + MOST_PREDICTED > replica->match.log.end.tick;
}

bool client_tick_due(const Client *client) {
    return client_can_step(client) && due_tick(client) >= (double)shown_tick(client) + 1;
}

/* Every press is marked as one, since those are what is never lost. */
static void mark_presses(Client *client, InputFrame *frame) {
    frame->pressed |= (frame->held & ~client->held) | client->presses_held_back;
    client->held = frame->held;
    client->presses_held_back = 0;
    if (input_queue_presses(&client->replica.unconfirmed) == MOST_UNCONFIRMED_PRESSES) {
        client->presses_held_back = frame->pressed;
        frame->pressed = 0;
    }
}

void client_step(Client *client, InputFrame frame) {
    TickInput tidy = {.present = 1, .driven = 1, .frames = {frame}};
    tick_input_tidy(&tidy);
    TimedFrame timed = {shown_tick(client) + 1, tidy.frames[0]};
    mark_presses(client, &timed.frame);
    int64_t due = (int64_t)lesser(due_tick(client), (double)replica_horizon(&client->replica));
    if (due - timed.tick > MOST_TICKS_OWED ||
        (due > timed.tick && !client->replica.unconfirmed.newest))
        timed.tick = due;
    view_delay_mark(&client->view, &client_game(client)->world->content->game.network,
                    client->replica.match.cursor.tick, timed.tick, &timed.frame);
    replica_predict(&client->replica, &timed);
}

/* Returns the tick of the first that has never been sent, or 0. */
static int64_t add_frames(Client *client, InputPacket *input) {
    const InputQueue *queue = &client->replica.unconfirmed;
    int64_t first_new = 0;
    for (int i = 0; i < queue->count; i++) {
        const TimedFrame *timed = &queue->frames[i];
        if (!first_new && timed->tick > client->sent_tick)
            first_new = timed->tick;
        int wanted = timed->tick > client->sent_tick ? MOST_NEW_FRAMES : REPEATED_FRAMES;
        if (timed->tick > client->acknowledged_tick &&
            (timed->frame.pressed || i >= queue->count - wanted))
            input->frames[input->frame_count++] = *timed;
    }
    client->sent_tick = queue->newest;
    return first_new;
}

static void send_input(Client *client) {
    Packet packet;
    packet.kind = PACKET_INPUT;
    InputPacket *input = &packet.input;
    input->serial = ++client->serial;
    input->received = log_stream_received(&client->stream, &client->replica.match.log);
    input->lacking = !client->ready || client->now - client->whole_time > GAP_SECONDS;
    input->ready = client->ready;
    input->frame_count = 0;
    int64_t first_new = add_frames(client, input);
    /* Slow frames make inputs late just as a slow link does, so the pace must allow for both; but
       not for a stall. */
    double late = 0;
    if (first_new)
        late = client->due_clock - match_clock_at(&client->replica.match, (double)first_new);
    late = late > 0 && late < MOST_NEW_FRAMES ? late : 0;
    client->sendings[client->serial % REMEMBERED_SENDINGS] =
        (Sending){client->serial, client->now, client->now - late * TICK_SECONDS};
    client_send_packet(client, &packet);
}

static void send_commands(Client *client) {
    Presentation *presentation = client_game(client)->presentation;
    Packet packet = {PACKET_COMMAND, .command.player = 0};
    while (presentation && command_queue_take(presentation_commands(presentation),
                                              client->replica.match.cursor.tick, &packet.command))
        client_send_packet(client, &packet);
}

void client_send(Client *client) {
    if (client->phase == CLIENT_PLAYING)
        send_commands(client);
    double idle = client->now - client->sendings[client->serial % REMEMBERED_SENDINGS].time;
    bool has_news = client->replica.unconfirmed.newest > client->sent_tick || !client->serial;
    bool admitted = client->phase == CLIENT_JOINING || client->phase == CLIENT_PLAYING;
    if (admitted && (has_news || idle > 1.5 * TICK_SECONDS))
        send_input(client);
    client->transport->flush(client->transport, client->now);
}

/* Of the others, in ticks. */
static double shown_moment(const Client *client) {
    const World *world = client_game(client)->world;
    return (double)world->tick - sight_of_player(world, client->replica.player).lag;
}

void client_note_drawn(Client *client, double blend) {
    client->view.drawn_moment = shown_moment(client) - 1 + blend;
}

void client_present(Client *client, const Viewer *viewer) {
    Cues *cues = &client->replica.cues;
    const Game *game = client_game(client);
    if (!game)
        return;
    cues_release(cues, (int64_t)ceil(shown_moment(client)));
    const World *shown = cues->waiting.count ? game_shown_world(game) : NULL;
    for (int i = 0; i < cues->waiting.count; i++)
        presentation_observe(game->presentation, shown, viewer, cues->waiting.items[i]);
    if (game->presentation && presentation_wants_ticks(game->presentation))
        presentation_end_tick(game->presentation, game_shown_world(game), viewer);
    cues_clear_waiting(cues);
    client->replica.corrections.count = 0;
}

bool client_take_correction(Client *client, Correction *correction) {
    if (client->replica.corrections.count == 0)
        return false;
    *correction = client->replica.corrections.items[--client->replica.corrections.count];
    return true;
}

ClientPhase client_phase(const Client *client) {
    return client->phase;
}

Game *client_game(const Client *client) {
    return client->replica.match.game;
}

const Actor *client_actor(const Client *client) {
    const Game *game = client_game(client);
    return game && client->ready
               ? actor_find(game->world, game->world->players[client->replica.player].actor)
               : NULL;
}

bool client_has_met_error(const Client *client) {
    return client->replica.match.has_met_error;
}

Hash client_confirmed_hash(Client *client) {
    return replica_confirmed_hash(&client->replica);
}

ClientStatus client_status(const Client *client) {
    const Match *match = &client->replica.match;
    ClientStatus status = client->status;
    double received = (double)log_stream_received(&client->stream, &match->log);
    double downloaded = lesser(received / greater((double)client->stream.known_end, 1), 1);
    double first = (double)client->replica.first_tick;
    double played =
        clamp(((double)match->cursor.tick - first) / greater((double)status.server_tick - first, 1),
              0, 1);
    status.progress = client->stream.known_end ? lerp(played, downloaded, DOWNLOAD_SHARE) : 0;
    status.confirmed_tick = match->cursor.tick;
    status.shown_tick = client->ready ? (int64_t)ceil(shown_moment(client)) : 0;
    status.ticks_guessed = client->replica.ticks_guessed;
    status.silence = client->now - client->heard;
    status.presses_unconfirmed = input_queue_presses(&client->replica.unconfirmed) > 0;
    status.blend = client->phase == CLIENT_PLAYING
                       ? clamp(due_tick(client) - (double)shown_tick(client), 0, 1)
                       : 1;
    return status;
}
