/* The half of the `hud` library that knows the screen. */
#include "script/presentation/presentation_keys.h"
#include "script/presentation/presentation_private.h"
#include "script/values/arguments.h"
#include "script/values/values.h"
#include "script/vm/userdata.h"
#include "sim/sight/sight.h"
#include <stdlib.h>

enum { MOST_ITEMS = 8192, LONGEST_TEXT = 1024, LARGEST_TEXT_SIZE = 200, SLIDER_STEPS = 20 };

/* Nearer than this to the camera's plane, in centimetres, a point counts as behind it. */
#define NEAREST_DEPTH 1

#define KEY(member, key_type, ...)                                                                 \
    { .name = #member, .type = (key_type), .offset = offsetof(HudItem, member), __VA_ARGS__ }
#define PLACE(member) KEY(member, KEY_NUMBER, .least = -1e12, .most = 1e12, .required = true)
#define LENGTH(member, ...) KEY(member, KEY_NUMBER, .most = 1e6, __VA_ARGS__)
#define PAINT KEY(color, KEY_COLOR), KEY(alpha, KEY_SHARE)
#define WHITE .color = {1, 1, 1, 1}, .alpha = 1
#define BOX PLACE(x), PLACE(y), LENGTH(width, .required = true), LENGTH(height, .required = true)
#define TEXT_SIZE KEY(size, KEY_NUMBER, .least = 1, .most = LARGEST_TEXT_SIZE)
#define AMOUNT(member, ...) KEY(member, KEY_NUMBER, .least = -1e6, .most = 1e6, __VA_ARGS__)
#define WIDGET                                                                                     \
    BOX, TEXT_SIZE, LENGTH(radius), PAINT, KEY(text_color, KEY_COLOR),                             \
        KEY(focus_color, KEY_COLOR), KEY(disabled, KEY_FLAG)
#define WIDGET_LOOK                                                                                \
    .text = "", .size = 18, .radius = 6, .alpha = 1, .color = {0.16F, 0.19F, 0.24F, 0.92F},        \
    .text_color = {1, 1, 1, 1}, .focus_color = {1, 0.81F, 0.36F, 1}

static const char *const ALIGNMENTS[] = {"left", "center", "right", NULL};

typedef struct {
    const char *function;
    TableKey keys[18];
    HudItem defaults;
} HudFunction;

/* clang-format off */
static const HudFunction KINDS[HUD_KIND_COUNT] = {
    [HUD_TEXT] = {"hud.text",
        {KEY(text, KEY_TEXT, .required = true), PLACE(x), PLACE(y), TEXT_SIZE, PAINT,
         KEY(align, KEY_CHOICE, .choices = ALIGNMENTS), KEY(bold, KEY_FLAG), KEY(shadow, KEY_FLAG)},
        {WHITE, .size = 16}},
    [HUD_RECT] = {"hud.rect",
        {PLACE(x), PLACE(y), PLACE(width), PLACE(height), LENGTH(radius), PAINT},
        {WHITE}},
    [HUD_LINE] = {"hud.line",
        {PLACE(x), PLACE(y), PLACE(to_x), PLACE(to_y), LENGTH(thickness), PAINT},
        {WHITE, .thickness = 2}},
    [HUD_CIRCLE] = {"hud.circle",
        {PLACE(x), PLACE(y), LENGTH(radius, .required = true), LENGTH(thickness),
         KEY(fraction, KEY_SHARE), PAINT},
        {WHITE, .fraction = 1}},
    [HUD_IMAGE] = {"hud.image",
        {{"name", KEY_TEXT, offsetof(HudItem, text), .required = true}, BOX, PAINT},
        {WHITE}},
    [HUD_BUTTON] = {"hud.button",
        {KEY(text, KEY_TEXT, .required = true), WIDGET},
        {WIDGET_LOOK}},
    [HUD_SLIDER] = {"hud.slider",
        {AMOUNT(value, .required = true), AMOUNT(min), AMOUNT(max),
         KEY(step, KEY_NUMBER, .least = 1e-6, .most = 1e6), KEY(text, KEY_TEXT), WIDGET},
        {WIDGET_LOOK, .max = 1}},
};
/* clang-format on */

static const char *kind_name(HudKind kind) {
    return strchr(KINDS[kind].function, '.') + 1;
}

static const HudScreen *check_screen(lua_State *L, const char *function) {
    const HudScreen *screen = presentation_occasion(L, function)->screen;
    if (!screen)
        luaL_error(L, "%s can be used only in draw_hud; keep what it needs in self until then",
                   function);
    return screen;
}

static void check_text_length(lua_State *L, const char *function, const char *text) {
    if (strlen(text) > LONGEST_TEXT)
        luaL_error(L, "%s: the text is longer than %d bytes", function, LONGEST_TEXT);
}

static const Source *check_picture(lua_State *L, const char *name) {
    const Content *content = presentation_occasion(L, "hud.image")->world->content;
    lua_pushstring(L, name);
    return check_content(L, -1, content->images, "image")->source;
}

/* Pushes what its function returns. */
static int add_widget(lua_State *L, const char *function, HudItem *item) {
    Menu *menu = &((Presentation *)vm_host(L))->menu;
    if (menu->drawn_count == MOST_WIDGETS)
        raise_error(L, "%s: a frame may have at most %d buttons and sliders", function,
                    MOST_WIDGETS);
    if (item->kind == HUD_BUTTON) {
        lua_pushboolean(L, menu_add(menu, item));
        lua_pushboolean(L, item->focused);
        return 2;
    }
    if (item->max <= item->min)
        raise_error(L, "%s: max must be more than min", function);
    if (item->step == 0)
        item->step = (item->max - item->min) / SLIDER_STEPS;
    bool is_moved = menu_add(menu, item);
    push_number(L, item->value);
    lua_pushboolean(L, is_moved);
    lua_pushboolean(L, item->focused);
    return 3;
}

static int hud_draw_item(lua_State *L) {
    HudKind kind = (HudKind)lua_tointeger(L, lua_upvalueindex(1));
    const char *function = KINDS[kind].function;
    check_screen(L, function);
    HudItems *items = &((Presentation *)vm_host(L))->hud;
    if (items->count == MOST_ITEMS)
        return luaL_error(L, "%s: a frame may have at most %d things", function, MOST_ITEMS);
    HudItem item = KINDS[kind].defaults;
    table_keys_read(L, function, KINDS[kind].keys, &item);
    item.kind = kind;
    if (item.text)
        check_text_length(L, function, item.text);
    if (kind == HUD_IMAGE)
        item.picture = check_picture(L, item.text);
    int results = hud_is_widget(&item) ? add_widget(L, function, &item) : 0;
    item.text = item.text ? text_copy(item.text) : NULL;
    item.color.a *= (float)item.alpha;
    list_push(items, item);
    return results;
}

static int hud_cover(lua_State *L) {
    check_screen(L, "hud.cover");
    HudItems *items = &((Presentation *)vm_host(L))->hud;
    for (int i = 0; i < items->count; i++)
        items->items[i].disabled = hud_is_widget(&items->items[i]);
    return 0;
}

/* Events are heard again after a rewind and by every player, so their handlers may not send. */
static int hud_send(lua_State *L) {
    check_screen(L, "hud.send");
    return presentation_send(L);
}

static double estimate_width(const char *text, double size) {
    double width = 0;
    for (; *text; text++)
        width += (*text & 0xc0) == 0x80 ? 0 : 0.55 * size;
    return width;
}

static int hud_measure(lua_State *L) {
    const HudScreen *screen = check_screen(L, "hud.measure");
    const char *text = luaL_checkstring(L, 1);
    check_text_length(L, "hud.measure", text);
    double size = luaL_optnumber(L, 2, KINDS[HUD_TEXT].defaults.size);
    luaL_argcheck(L, size >= 1 && size <= LARGEST_TEXT_SIZE, 2, "a size is from 1 to 200");
    lua_pushnumber(L, screen->measure
                          ? screen->measure(screen->context, text, size, lua_toboolean(L, 3))
                          : estimate_width(text, size));
    return 1;
}

static int hud_project(lua_State *L) {
    const HudScreen *screen = check_screen(L, "hud.project");
    Vec3 offset = vec3_sub(check_vec3(L, 1), screen->camera);
    Vec3 seen = {vec3_dot(offset, screen->forward), vec3_dot(offset, screen->right),
                 vec3_dot(offset, vec3_cross(screen->forward, screen->right))};
    if (seen.x < NEAREST_DEPTH) {
        lua_pushnil(L);
        return 1;
    }
    lua_pushnumber(L, screen->width / 2 + screen->focal_length * seen.y / seen.x);
    lua_pushnumber(L, HUD_HEIGHT / 2.0 - screen->focal_length * seen.z / seen.x);
    lua_pushnumber(L, seen.x);
    return 3;
}

static int hud_visible(lua_State *L) {
    Vec3 camera = check_screen(L, "hud.visible")->camera, point = check_vec3(L, 1);
    const World *world = presentation_occasion(L, "hud.visible")->world;
    lua_pushboolean(L,
                    vec3_in_world(point) && !sight_trace(sight_of_picture(world),
                                                         (Trace){MEETS_SOLIDS, camera, .to = point})
                                                 .blocked);
    return 1;
}

void hud_push_library(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"measure", hud_measure}, {"project", hud_project},
                                         {"visible", hud_visible}, {"send", hud_send},
                                         {"cover", hud_cover},     {0}};
    luaL_newlib(L, FUNCTIONS);
    for (int kind = 0; kind < HUD_KIND_COUNT; kind++) {
        lua_pushinteger(L, kind);
        lua_pushcclosure(L, hud_draw_item, 1);
        lua_setfield(L, -2, kind_name(kind));
    }
    hud_add_readers(L);
    hud_add_player(L);
}

void hud_push_screen(lua_State *L, const Occasion *occasion) {
    const HudScreen *screen = occasion->screen;
    push_value(
        L,
        VALUE_FIELDS({"width", value_number(screen->width)}, {"height", value_number(HUD_HEIGHT)},
                     {"camera", value_vector(screen->camera)},
                     {"first_person", value_flag(occasion->viewer->first_person)},
                     {"help", value_flag(screen->help)}, {"debug", value_flag(screen->debug)},
                     {"exported", value_flag(screen->exported)},
                     {"online", value_flag(screen->online)},
                     {"console_key", value_text(screen->console_key ? screen->console_key : "`")}),
        NULL);
}

void hud_push_items(lua_State *L, const HudItems *items) {
    lua_createtable(L, items->count, 0);
    for (int i = 0; i < items->count; i++) {
        const HudItem *item = &items->items[i];
        table_keys_push(L, KINDS[item->kind].keys, item);
        lua_pushstring(L, kind_name(item->kind));
        lua_setfield(L, -2, "kind");
        if (hud_is_widget(item)) {
            lua_pushboolean(L, item->focused);
            lua_setfield(L, -2, "focused");
        }
        lua_rawseti(L, -2, i + 1);
    }
}

void hud_clear_items(HudItems *items) {
    for (int i = 0; i < items->count; i++)
        free((char *)items->items[i].text);
    items->count = 0;
}
