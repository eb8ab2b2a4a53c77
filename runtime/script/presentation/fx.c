/* The `fx` library. A call draws nothing: it is checked and added to the presentation's list. */
#include "script/presentation/presentation_keys.h"
#include "script/presentation/presentation_private.h"
#include "script/values/arguments.h"
#include "script/values/values.h"
#include <stdlib.h>

enum { MOST_CALLS_FROM_A_HANDLER = 2048, LARGEST_CALL = 8192 };

#define KEY(key, key_type, member, ...)                                                            \
    { .name = (key), .type = (key_type), .offset = offsetof(FxCommand, member), __VA_ARGS__ }
#define NUMBER(member, low, high) KEY(#member, KEY_NUMBER, member, .least = (low), .most = (high))
#define POSITION KEY("position", KEY_VECTOR, position, .required = true)
#define NORMAL KEY("normal", KEY_DIRECTION, direction)
#define COLOR KEY("color", KEY_COLOR, color)
#define SIZE NUMBER(size, 0, 100000)
#define LIFE NUMBER(life, 0, 3600)
#define SOURCE KEY("actor", KEY_ACTOR, actor), KEY("object", KEY_ACTOR, object)
#define RANGE NUMBER(range, 1, 1000000)

static const char *const PARTICLE_STYLES[] = {"dust", "spark", "shard", "drop", "glow", NULL};
static const char *const DECAL_STYLES[] = {"hole", "dent", "crack", "scorch", NULL};

typedef struct {
    const char *function;
    TableKey keys[15];
    FxCommand defaults;
} FxFunction;

/* clang-format off */
static const FxFunction KINDS[FX_KIND_COUNT] = {
    [FX_FLASH] = {"fx.flash",
        {POSITION, KEY("direction", KEY_DIRECTION, direction), COLOR, SIZE, LIFE,
         KEY("actor", KEY_ACTOR, actor), KEY("socket", KEY_TEXT, socket)},
        {.color = {1, 0.75F, 0.4F, 1}, .size = 30, .life = 0.05}},
    [FX_TRACER] = {"fx.tracer",
        {KEY("from", KEY_VECTOR, position, .required = true),
         KEY("to", KEY_VECTOR, to, .required = true), COLOR, SIZE, LIFE,
         NUMBER(speed, 0, 10000000), NUMBER(length, 1, 1000000)},
        {.color = {1, 0.85F, 0.55F, 1}, .size = 2, .life = 0.3, .speed = 24000, .length = 700}},
    [FX_SHELL] = {"fx.shell",
        {POSITION, KEY("velocity", KEY_VECTOR, velocity), COLOR, SIZE, LIFE},
        {.velocity = {0, 0, 150}, .color = {0.85F, 0.65F, 0.25F, 1}, .size = 3, .life = 4}},
    [FX_PARTICLES] = {"fx.particles",
        {POSITION, NORMAL, KEY("style", KEY_CHOICE, style, .choices = PARTICLE_STYLES),
         NUMBER(count, 0, 1024), COLOR, KEY("end_color", KEY_COLOR, end_color), SIZE,
         NUMBER(end_size, 0, 100000), LIFE, NUMBER(speed, -100000, 100000), NUMBER(spread, 0, 180),
         NUMBER(radius, 0, 100000), NUMBER(gravity, -100000, 100000), NUMBER(drag, 0, 1000)},
        {.direction = {0, 0, 1}, .count = 10, .color = {1, 1, 1, 1}, .size = 8, .life = 0.5,
         .speed = 200, .spread = 45, .drag = 2}},
    [FX_DECAL] = {"fx.decal",
        {POSITION, NORMAL, KEY("style", KEY_CHOICE, style, .choices = DECAL_STYLES), COLOR, SIZE,
         LIFE},
        {.direction = {0, 0, 1}, .color = {0.1F, 0.1F, 0.1F, 1}, .size = 12, .life = 30}},
    [FX_SOUND] = {"fx.sound",
        {KEY("name", KEY_TEXT, name, .required = true), KEY("position", KEY_VECTOR, position),
         KEY("volume", KEY_SHARE, volume), NUMBER(pitch, 0.25, 4), NUMBER(variation, 0, 0.5),
         RANGE, KEY("loop", KEY_FLAG, loop), SOURCE},
        {.volume = 1, .pitch = 1, .range = 5000}},
    [FX_SHAKE] = {"fx.shake",
        {NUMBER(strength, 0, 45), LIFE, KEY("position", KEY_VECTOR, position), RANGE},
        {.strength = 0.5, .life = 0.2, .range = 1500}},
    [FX_TRAIL] = {"fx.trail",
        {KEY("actor", KEY_ACTOR, actor, .required = true), KEY("window", KEY_TEXT, window),
         KEY("socket", KEY_TEXT, socket), NUMBER(duration, 0, 3600), COLOR, SIZE,
         NUMBER(life, 0, 2)},
        {.duration = 0.3, .color = {1, 1, 1, 0.6F}, .size = 10, .life = 0.15}},
    [FX_RING] = {"fx.ring",
        {POSITION, NORMAL, KEY("radius", KEY_NUMBER, size, .most = 100000),
         KEY("end_radius", KEY_NUMBER, end_size, .most = 100000), NUMBER(thickness, 0, 100000),
         COLOR, LIFE},
        {.direction = {0, 0, 1}, .size = 50, .thickness = 6, .color = {1, 1, 1, 1}, .life = 0.3}},
    [FX_MUSIC] = {"fx.music",
        {KEY("name", KEY_TEXT_OR_FALSE, name, .required = true), KEY("volume", KEY_SHARE, volume),
         NUMBER(fade, 0, 3600)},
        {.volume = 1, .fade = 1}},
    [FX_STOP_SOUND] = {"fx.stop_sound",
        {KEY("name", KEY_TEXT, name), KEY("position", KEY_VECTOR, position), SOURCE},
        {0}},
};
/* clang-format on */

static FxCall *call_at(const Presentation *presentation, int index) {
    return &presentation->calls[(presentation->first_call + index) % MOST_FX_CALLS];
}

int presentation_call_count(const Presentation *presentation) {
    return presentation->call_count;
}

const Event *presentation_call(const Presentation *presentation, int index) {
    return call_at(presentation, index)->event;
}

const FxCommand *presentation_command(const Presentation *presentation, int index) {
    return &call_at(presentation, index)->command;
}

void presentation_clear_calls(Presentation *presentation) {
    for (int i = 0; i < presentation->call_count; i++)
        free(call_at(presentation, i)->event);
    presentation->first_call = presentation->call_count = 0;
}

static void keep_call(Presentation *presentation, const Event *event, const FxCommand *command) {
    if (presentation->call_count == MOST_FX_CALLS) {
        free(call_at(presentation, 0)->event);
        presentation->first_call = (presentation->first_call + 1) % MOST_FX_CALLS;
        presentation->call_count--;
    }
    FxCall *call = call_at(presentation, presentation->call_count++);
    *call = (FxCall){event_copy(event), *command};
    for (const TableKey *key = KINDS[command->kind].keys; key->name; key++) {
        Value kept = value_get(call->event->fields, key->name);
        if ((key->type == KEY_TEXT || key->type == KEY_TEXT_OR_FALSE) && kept.type == VALUE_TEXT)
            *(const char **)((char *)&call->command + key->offset) = kept.text;
    }
}

static void anchor_flash(lua_State *L, const Occasion *occasion, FxCommand *flash) {
    if (!flash->actor && occasion->shooter && vec3_equal(flash->position, occasion->muzzle))
        flash->actor = occasion->shooter;
    if (flash->socket && !flash->actor)
        luaL_error(L, "fx.flash needs \"actor\" with \"socket\"");
    if (!flash->socket)
        flash->socket = "muzzle";
}

/* A script may pass on an event's fields with a position of its own, and that is then the place. */
static void choose_source(lua_State *L, FxCommand *sound) {
    if (sound->placed && !sound->loop && sound->kind == FX_SOUND)
        sound->actor = sound->object = 0;
    if (sound->placed + (sound->actor != 0) + (sound->object != 0) > 1)
        luaL_error(L, "%s takes only one of \"position\", \"actor\" and \"object\"",
                   KINDS[sound->kind].function);
}

/* Fills in the defaults that depend on other keys, and checks what depends on the world. */
static void complete(lua_State *L, const Occasion *occasion, FxCommand *command) {
    command->placed = table_keys_given(L, "position");
    if (!table_keys_given(L, "end_color"))
        command->end_color = command->color;
    if (!table_keys_given(L, command->kind == FX_RING ? "end_radius" : "end_size"))
        command->end_size = command->size;
    if (command->name && option_push(L, 1, "name"))
        (void)check_content(L, -1, occasion->world->content->sounds, "sound");
    if (command->kind == FX_SOUND || command->kind == FX_STOP_SOUND)
        choose_source(L, command);
    if (command->kind == FX_FLASH)
        anchor_flash(L, occasion, command);
}

static int fx_call(lua_State *L) {
    const FxFunction *kind = &KINDS[lua_tointeger(L, lua_upvalueindex(1))];
    Occasion *occasion = presentation_occasion(L, kind->function);
    if ((occasion->screen && kind != &KINDS[FX_MUSIC]) || occasion->camera)
        return luaL_error(L, "%s cannot be used in %s, which runs for every frame", kind->function,
                          occasion->screen ? "draw_hud" : "update_camera");
    if (++occasion->call_count > MOST_CALLS_FROM_A_HANDLER)
        return luaL_error(L, "%s: one handler may start at most %d effects", kind->function,
                          MOST_CALLS_FROM_A_HANDLER);
    FxCommand command = kind->defaults;
    command.kind = (FxKind)(kind - KINDS);
    table_keys_read(L, kind->function, kind->keys, &command);
    complete(L, occasion, &command);
    Event event = {.tick = occasion->world->tick,
                   .kind = strchr(kind->function, '.') + 1,
                   .fields = check_value(L, 1)};
    if (value_size(event.fields) > LARGEST_CALL)
        return luaL_error(L, "%s: the table holds more than %d bytes", kind->function,
                          LARGEST_CALL);
    keep_call(vm_host(L), &event, &command);
    return 0;
}

const char *fx_kind_name(FxKind kind) {
    return strchr(KINDS[kind].function, '.') + 1;
}

void fx_push_library(lua_State *L) {
    lua_newtable(L);
    for (int kind = 0; kind < FX_KIND_COUNT; kind++) {
        lua_pushinteger(L, kind);
        lua_pushcclosure(L, fx_call, 1);
        lua_setfield(L, -2, fx_kind_name((FxKind)kind));
    }
}
