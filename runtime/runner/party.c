#include "runner/party.h"
#include "sim/player.h"
#include <stdlib.h>

static void keep_line(void *member, const char *line) {
    list_push(&((Member *)member)->log, text_copy(line));
}

static void keep_problem(void *member, const char *problem) {
    list_push(&((Member *)member)->problems, text_copy(problem));
}

static void listen_to(MatchSetup *setup, Member *member) {
    setup->log = keep_line;
    setup->report = keep_problem;
    setup->context = member;
}

static void lines_free(Lines *lines) {
    for (int i = 0; i < lines->count; i++)
        free(lines->items[i]);
    free(lines->items);
}

static void member_free(Member *member) {
    party_leave(member);
    lines_free(&member->log);
    lines_free(&member->problems);
}

Party *party_create(ServerSetup setup, Generation *files, Problems *problems) {
    Party *party = memory_alloc(sizeof *party);
    party->listener = local_listen();
    party->random = (Random){setup.seed};
    listen_to(&setup.match, &party->host);
    party->server = server_create(setup, files, party->listener, problems);
    if (party->server)
        return party;
    party_destroy(party);
    return NULL;
}

void party_destroy(Party *party) {
    for (int i = 0; i < party->members.count; i++) {
        member_free(party->members.items[i]);
        free(party->members.items[i]);
    }
    free(party->members.items);
    if (party->server)
        server_destroy(party->server);
    party->listener->destroy(party->listener);
    member_free(&party->host);
    free(party);
}

Member *party_add(Party *party, ClientSetup setup, Generation *files, LinkFaults link) {
    Member *member = memory_alloc(sizeof *member);
    list_push(&party->members, member);
    member->link = link;
    member->clock = random_range(&party->random, 0, 1000);
    listen_to(&setup.match, member);
    Transport *transport =
        faulty_link(local_connect(party->listener), &member->link, random_bits(&party->random));
    member->client = client_create(setup, files, transport);
    return member;
}

void party_leave(Member *member) {
    if (member->client)
        client_destroy(member->client);
    member->client = NULL;
}

static InputFrame take_frame(Member *member) {
    const Actor *actor = client_actor(member->client);
    if (member->has_bot)
        return bot_next(&member->bot, &client_game(member->client)->world->content->controls,
                        actor);
    InputFrame frame = player_resting_frame(member->aims ? NULL : actor);
    if (member->aims)
        player_turn_frame(&frame, member->yaw, member->pitch);
    member->aims = false;
    input_latch(&member->input, 0);
    frame.held = member->input.now.held;
    frame.pressed = member->input.now.pressed;
    memcpy(frame.axes, member->input.now.axes, sizeof frame.axes);
    return frame;
}

static void present(Member *member) {
    const Actor *actor = client_actor(member->client);
    client_present(member->client,
                   &(Viewer){.actor = actor ? actor->id : 0, .first_person = member->first_person});
}

void party_step_client(Member *member) {
    Client *client = member->client;
    member->clock += TICK_SECONDS * (1 + member->clock_error);
    if (!client || member->stalled_ticks-- > 0)
        return;
    client_receive(client, member->clock);
    while (client_tick_due(client) ||
           (member->input.next.pressed && !member->has_bot && client_can_step(client))) {
        client_step(client, take_frame(member));
        present(member);
    }
    present(member);
    client_send(client);
}

void party_step_server(Party *party) {
    server_update(party->server, (double)party->steps++ * TICK_SECONDS);
}

void party_step(Party *party) {
    for (int i = 0; i < party->members.count; i++)
        party_step_client(party->members.items[i]);
    party_step_server(party);
}

Game *party_game(const Party *party, const Member *member) {
    if (member == &party->host)
        return server_game(party->server);
    return member->client ? client_game(member->client) : NULL;
}
