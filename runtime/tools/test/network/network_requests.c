/* The Lua side has checked the type and range of each argument. */
#include "tools/test/network/network_requests.h"
#include "sim/play/player.h"
#include "sim/world/object.h"
#include <stdlib.h>

typedef struct {
    NetworkRequests *test;
    Generation *files;
    Value arguments;
    TestPeer *member; /* whom it is about */
    Game *game;       /* theirs */
} Request;

static double number(const Request *request, const char *key) {
    Value value = value_get(request->arguments, key);
    return value.type == VALUE_INTEGER  ? (double)value.integer
           : value.type == VALUE_NUMBER ? value.number
                                        : 0;
}

static const char *text(const Request *request, const char *key) {
    Value value = value_get(request->arguments, key);
    return value.type == VALUE_TEXT ? value.text : NULL;
}

static Value keep(const Request *request, Value value) {
    return value_copy(value, region_alloc(&request->test->answer, value_size(value), 1));
}

/* Takes over `problem`. */
static Value refuse(const Request *request, char *problem) {
    region_adopt(&request->test->answer, problem, free);
    return keep(request, VALUE_FIELDS({"problem", value_text(problem)}));
}

static ValueField *new_fields(const Request *request, int64_t count) {
    return region_alloc(&request->test->answer, (size_t)count, sizeof(ValueField));
}

static Value start(const Request *request) {
    if (request->test->network)
        return refuse(request, text_copy("a test can have only one network"));
    Problems problems = {0};
    ServerSetup setup = {.level = text(request, "level"),
                         .seed = (uint64_t)number(request, "seed"),
                         .last_tick = -1};
    request->test->network = test_network_create(setup, request->files, &problems);
    Value answer = problems.count ? refuse(request, problems_text(&problems)) : (Value){0};
    problems_clear(&problems);
    return answer;
}

static LinkFaults read_link(const Request *outer) {
    const Request *request = &(Request){.arguments = value_get(outer->arguments, "link")};
    return (LinkFaults){number(request, "delay"), number(request, "jitter"),
                        number(request, "loss"), number(request, "duplicates"),
                        number(request, "reordering")};
}

static Value join(const Request *request) {
    TestNetwork *network = request->test->network;
    const char *name = text(request, "name");
    if (name && !label_is_sound(name, LONGEST_PLAYER_NAME))
        return refuse(request,
                      text_format("a name must be one line of 1 to %d bytes", LONGEST_PLAYER_NAME));
    name = name ? names_intern(request->files->content->names, name) : NULL;
    TestPeer *member = test_network_add(
        network, (ClientSetup){.match.presents = true, .last_tick = -1, .name = name},
        request->files, read_link(request));
    member->keeps_figures = true;
    return value_integer(network->members.count);
}

static Value set_link(const Request *request) {
    request->member->link = read_link(request);
    return (Value){0};
}

static Value send_command(const Request *request) {
    Command command = {.name = text(request, "name"), .fields = text(request, "fields")};
    command_queue_add(presentation_commands(request->game->presentation), &command);
    return (Value){0};
}

static Value leave(const Request *request) {
    test_network_leave(request->member);
    return (Value){0};
}

static Value stall(const Request *request) {
    request->member->stalled_ticks = ticks_covering(number(request, "seconds"));
    return (Value){0};
}

static Value set_view(const Request *request) {
    request->member->first_person = number(request, "first_person") != 0;
    return (Value){0};
}

static Value start_bot(const Request *request) {
    request->member->has_bot = true;
    request->member->bot = (Bot){.random = {(uint64_t)number(request, "seed")}};
    return (Value){0};
}

static Value aim(const Request *request) {
    request->member->aims = true;
    request->member->yaw = number(request, "yaw");
    request->member->pitch = number(request, "pitch");
    return (Value){0};
}

static Value find_shown(const Request *request) {
    Vec3 place;
    return test_network_shown(request->member, (EntityId)number(request, "id"), &place)
               ? value_vector(place)
               : (Value){0};
}

static Value write_input(const Request *request) {
    const char *how = text(request, "how"), *name = text(request, "name");
    bool is_axis = strcmp(how, "set_axis") == 0;
    ControlNames names = control_names(&request->game->world->content->controls);
    Input *input = &request->member->input;
    Suggestion suggestion = {.wanted = name};
    for (int i = 0; i < (is_axis ? names.axis_count : names.action_count); i++) {
        const char *known = is_axis ? names.axes[i] : names.actions[i];
        suggestion_offer(&suggestion, known);
        if (strcmp(known, name) != 0)
            continue;
        if (is_axis)
            input_set_axis(input, i, number(request, "value"));
        else
            (strcmp(how, "tap") == 0     ? input_tap
             : strcmp(how, "press") == 0 ? input_press
                                         : input_release)(input, i);
        return (Value){0};
    }
    return refuse(request, text_format("no %s \"%s\"%s", is_axis ? "axis" : "action", name,
                                       suggestion_text(&suggestion)));
}

static Value run_line(const Request *request) {
    ConsoleLine line = {text(request, "text"), .player = (int)number(request, "player") - 1};
    char *answer = NULL;
    if (!server_console(request->test->network->server, &line, &answer))
        return refuse(request, answer);
    return value_text(region_adopt(&request->test->answer, answer, free));
}

static Value status(const Request *request) {
    Client *client = request->member->client;
    Value tick = value_integer(request->game ? request->game->world->tick : 0);
    if (!client)
        return keep(request, VALUE_FIELDS({"tick", tick}, {"confirmed_tick", tick},
                                          {"playing", value_flag(request->game)}));
    ClientStatus now = client_status(client);
    const Actor *actor = client_actor(client);
    bool pressing = now.presses_unconfirmed || request->member->input.next.pressed;
    return keep(request,
                VALUE_FIELDS({"tick", tick}, {"confirmed_tick", value_integer(now.confirmed_tick)},
                             {"playing", value_flag(client_phase(client) == CLIENT_PLAYING)},
                             {"shown_tick", value_integer(now.shown_tick)},
                             {"player", value_integer(now.player + 1)},
                             {"actor", value_actor(actor ? actor->entity.id : 0)},
                             {"round_trip", value_number(now.round_trip)},
                             {"pressing", value_flag(pressing && !request->member->has_bot)}));
}

static Value list_lines(const Request *request, const Lines *lines) {
    ValueField *items = new_fields(request, lines->count);
    for (int i = 0; i < lines->count; i++)
        items[i].value = value_text(lines->items[i]);
    return value_table(items, lines->count);
}

static Value list_log(const Request *request) {
    return list_lines(request, &request->member->log);
}

static Value list_problems(const Request *request) {
    return list_lines(request, &request->member->problems);
}

/* Adds it to a list, if it is of the kind that is wanted. */
static void offer_event(const Request *request, const Event *event, ValueField *items, int *count) {
    const char *kind = text(request, "kind");
    if (kind && strcmp(kind, event->kind) != 0)
        return;
    int own = event->fields.type == VALUE_TABLE ? event->fields.table.count : 0;
    ValueField *fields = new_fields(request, own + 3);
    for (int i = 0; i < own; i++)
        fields[i] = event->fields.table.fields[i];
    fields[own++] = (ValueField){"kind", value_text(event->kind)};
    fields[own++] = (ValueField){"tick", value_integer(event->tick)};
    fields[own] = (ValueField){"actor", value_actor(event->actor)};
    items[(*count)++].value = value_table(fields, own + (event->actor != 0));
}

static Value list_events(const Request *request) {
    const EventLog *log = &request->game->host.events;
    const Client *client = request->member->client;
    int64_t last = client ? client_status(client).confirmed_tick : request->game->world->tick;
    ValueField *items = new_fields(request, log->kept.count);
    int count = 0;
    for (int i = 0; i < log->kept.count && log->kept.items[i]->tick <= last; i++)
        offer_event(request, log->kept.items[i], items, &count);
    return value_table(items, count);
}

static Value list_effects(const Request *request) {
    const Presentation *presentation = request->game->presentation;
    int calls = presentation ? presentation_call_count(presentation) : 0, count = 0;
    ValueField *items = new_fields(request, calls);
    for (int i = 0; i < calls; i++)
        offer_event(request, presentation_call(presentation, i), items, &count);
    return value_table(items, count);
}

static Value field_of(const Request *request, const Entity *entity, const char *key) {
    FieldRoom room;
    EntityField field = fields_find(entity->kind, key, FOR_SCRIPTS);
    return keep(request, field_get(request->game->world, entity, field, &room));
}

/* Those of its fields, as scripts read them. */
static Value describe_fields(const Request *request, const Entity *entity, const char *const *keys,
                             int count) {
    ValueField *fields = new_fields(request, count);
    for (int i = 0; i < count; i++)
        fields[i] = (ValueField){keys[i], field_of(request, entity, keys[i])};
    return value_table(fields, count);
}

static Value describe_actor(const Request *request, const Actor *actor) {
    const Weapon *weapon = actor_weapon(actor);
    const Playback *body = &actor->animator.slots[SLOT_BODY],
                   *upper = &actor->animator.slots[SLOT_UPPER];
    int player = actor_player(request->game->world, actor);
    return keep(
        request,
        VALUE_FIELDS(
            {"id", value_integer(actor->entity.id)},
            {"character", value_text(actor->character->name)},
            {"player", player < 0 ? (Value){0} : value_integer(player + 1)},
            {"state",
             value_text(actor->controller.state ? actor->controller.state->class_name : NULL)},
            {"position", value_vector(actor->entity.position)},
            {"eye", value_vector(actor_eye(actor))},
            {"velocity", value_vector(actor->walker.velocity)},
            {"yaw", value_number(actor->entity.yaw)},
            {"on_ground", value_flag(actor->walker.on_ground)},
            {"floor", field_of(request, &actor->entity, "floor")},
            {"carrier", field_of(request, &actor->entity, "carrier")},
            {"traits", field_of(request, &actor->entity, "traits")},
            {"time_scale", value_number(actor->entity.time_scale)},
            {"health", value_number(actor->entity.health)},
            {"weapon", value_text(weapon ? weapon->type->name : NULL)},
            {"equipped", value_flag(actor->loadout.draw == DRAW_COMPLETE)},
            {"ammo", weapon && weapon->type->fire ? value_integer(weapon->ammo) : (Value){0}},
            {"montage", value_text(body->serial ? body->montage->name : NULL)},
            {"upper_montage", value_text(upper->serial ? upper->montage->name : NULL)}));
}

static Value list_actors(const Request *request) {
    const World *world = request->game->world;
    ValueField *items = new_fields(request, world->actors.count);
    int count = 0;
    for (int i = 0; i < world->actors.count; i++)
        if (!world->actors.items[i]->entity.removed)
            items[count++].value = describe_actor(request, world->actors.items[i]);
    return value_table(items, count);
}

static Value list_objects(const Request *request) {
    static const char *const keys[] = {"id",  "name",   "type",   "class", "position",
                                       "yaw", "health", "moving", "solid", "visible"};
    const World *world = request->game->world;
    ValueField *items = new_fields(request, world->objects.count);
    int count = 0;
    for (int i = 0; i < world->objects.count; i++)
        if (!world->objects.items[i]->entity.removed)
            items[count++].value =
                describe_fields(request, &world->objects.items[i]->entity, keys, COUNT_OF(keys));
    return value_table(items, count);
}

static const struct {
    const char *name;
    Value (*answer)(const Request *);
    bool needs_game;
} requests[] = {
    {"start", start, false},         {"join", join, false},
    {"run", run_line, false},        {"status", status, false},
    {"log", list_log, false},        {"problems", list_problems, false},
    {"leave", leave, false},         {"link", set_link, true},
    {"stall", stall, true},          {"view", set_view, true},
    {"bot", start_bot, true},        {"aim", aim, true},
    {"input", write_input, true},    {"events", list_events, true},
    {"effects", list_effects, true}, {"actors", list_actors, true},
    {"objects", list_objects, true}, {"shown", find_shown, true},
    {"send", send_command, true},
};

Value network_requests_ask(NetworkRequests *test, Generation *files, const char *name,
                           Value arguments) {
    region_free(&test->answer);
    Request request = {test, files, .arguments = arguments};
    TestNetwork *network = test->network;
    if (network) {
        int peer = (int)number(&request, "peer");
        request.member = peer ? network->members.items[peer - 1] : &network->host;
        request.game = test_network_game(network, request.member);
    }
    int i = 0;
    while (strcmp(requests[i].name, name) != 0)
        i++;
    if (requests[i].needs_game && !request.game)
        return refuse(&request, text_copy("this client has left the game"));
    return requests[i].answer(&request);
}

static char *client_problem(const TestPeer *member, int number) {
    const Game *game = member->client ? client_game(member->client) : NULL;
    if (!game)
        return NULL;
    if (client_status(member->client).desynced)
        return text_format("client %d: %s", number,
                           member->problems.items[member->problems.count - 1]);
    ScriptError error;
    return presentation_take_error(game->presentation, &error) ? script_error_text(&error) : NULL;
}

char *network_requests_step(NetworkRequests *test) {
    TestNetwork *network = test->network;
    if (!network)
        return NULL;
    test_network_step(network);
    char *problem = NULL;
    for (int i = 0; i < network->members.count && !problem; i++)
        problem = client_problem(network->members.items[i], i + 1);
    if (!problem && test->problems_seen < network->host.problems.count)
        problem = text_copy(network->host.problems.items[test->problems_seen++]);
    return problem;
}

char *network_requests_reload(NetworkRequests *test, Generation *files) {
    Problems problems = {0};
    bool refused = test->network && !server_reload(test->network->server, files, &problems);
    char *problem = refused ? problems_text(&problems) : NULL;
    problems_clear(&problems);
    return problem;
}

void network_requests_end(NetworkRequests *test) {
    if (test->network)
        test_network_destroy(test->network);
    region_free(&test->answer);
    *test = (NetworkRequests){0};
}
