#include "tools/test/network/test_network.h"
#include "sim/play/player.h"
#include <stdlib.h>

static void keep_line(void *member, const char *line) {
    list_push(&((TestPeer *)member)->log, text_copy(line));
}

static void keep_problem(void *member, const char *problem) {
    list_push(&((TestPeer *)member)->problems, text_copy(problem));
}

static void listen_to(MatchSetup *setup, TestPeer *member) {
    setup->log = keep_line;
    setup->report = keep_problem;
    setup->context = member;
}

static void lines_free(Lines *lines) {
    for (int i = 0; i < lines->count; i++)
        free(lines->items[i]);
    free(lines->items);
}

static void member_free(TestPeer *member) {
    test_network_leave(member);
    free(member->figures.items);
    lines_free(&member->log);
    lines_free(&member->problems);
}

TestNetwork *test_network_create(ServerSetup setup, Generation *files, Problems *problems) {
    TestNetwork *network = memory_alloc(sizeof *network);
    network->listener = local_listen();
    network->random = (Random){setup.seed};
    listen_to(&setup.match, &network->host);
    network->server = server_create(setup, files, network->listener, problems);
    if (network->server)
        return network;
    test_network_destroy(network);
    return NULL;
}

void test_network_destroy(TestNetwork *network) {
    for (int i = 0; i < network->members.count; i++) {
        member_free(network->members.items[i]);
        free(network->members.items[i]);
    }
    free(network->members.items);
    if (network->server)
        server_destroy(network->server);
    network->listener->destroy(network->listener);
    member_free(&network->host);
    free(network);
}

TestPeer *test_network_add(TestNetwork *network, ClientSetup setup, Generation *files,
                           LinkFaults link) {
    TestPeer *member = memory_alloc(sizeof *member);
    list_push(&network->members, member);
    member->link = link;
    member->clock = random_range(&network->random, 0, 1000);
    listen_to(&setup.match, member);
    Transport *transport =
        faulty_link(local_connect(network->listener), &member->link, random_bits(&network->random));
    member->client = client_create(setup, files, transport);
    return member;
}

void test_network_leave(TestPeer *member) {
    if (member->client)
        client_destroy(member->client);
    member->client = NULL;
}

static InputFrame take_frame(TestPeer *member) {
    const Actor *actor = client_actor(member->client);
    const World *world = client_game(member->client)->world;
    int player = client_status(member->client).player;
    if (member->has_bot)
        return player_look_frame(world, player,
                                 bot_next(&member->bot, &world->content->controls, actor));
    InputFrame frame = player_resting_frame(member->aims ? NULL : actor);
    if (member->aims)
        player_turn_frame(&frame, member->yaw, member->pitch);
    else
        frame = player_look_frame(world, player, frame);
    member->aims = false;
    input_latch(&member->input, 0);
    frame.held = member->input.now.held;
    frame.pressed = member->input.now.pressed;
    memcpy(frame.axes, member->input.now.axes, sizeof frame.axes);
    return frame;
}

static void follow_figures(TestPeer *member, bool after_tick) {
    for (Correction moved; client_take_correction(member->client, &moved);)
        figures_correct(&member->figures, moved.actor, moved.offset);
    const Game *game = client_game(member->client);
    if (after_tick)
        figures_step(&member->figures, game_shown_world(game), game->world->paused);
}

static void present(TestPeer *member, bool after_tick) {
    if (member->keeps_figures)
        follow_figures(member, after_tick);
    const Actor *actor = client_actor(member->client);
    client_present(member->client, &(Viewer){.actor = actor ? actor->entity.id : 0,
                                             .first_person = member->first_person});
}

void test_network_step_client(TestPeer *member) {
    Client *client = member->client;
    member->clock += TICK_SECONDS * (1 + member->clock_error);
    if (!client || member->stalled_ticks-- > 0)
        return;
    client_receive(client, member->clock);
    while (client_tick_due(client) ||
           (member->input.next.pressed && !member->has_bot && client_can_step(client))) {
        client_step(client, take_frame(member));
        present(member, true);
    }
    present(member, false);
    if (client_game(client))
        client_note_drawn(client, 1);
    client_send(client);
}

void test_network_step_server(TestNetwork *network) {
    server_update(network->server, (double)network->steps++ * TICK_SECONDS);
}

void test_network_step(TestNetwork *network) {
    for (int i = 0; i < network->members.count; i++)
        test_network_step_client(network->members.items[i]);
    test_network_step_server(network);
}

Game *test_network_game(const TestNetwork *network, const TestPeer *member) {
    if (member == &network->host)
        return server_game(network->server);
    return member->client ? client_game(member->client) : NULL;
}

bool test_network_shown(const TestPeer *member, EntityId id, Vec3 *place) {
    const Entity *entity = entity_find(game_shown_world(client_game(member->client)), id);
    if (!entity)
        return false;
    const Actor *actor = entity->kind->is_actor ? actor_of(entity) : NULL;
    Figure room;
    *place = actor ? figure_place(figures_find(&member->figures, actor, &room), actor, 1).position
                   : entity->position;
    return true;
}
