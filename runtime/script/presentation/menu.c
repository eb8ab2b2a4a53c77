#include "script/presentation/menu.h"
#include "base/text.h"
#include <stdlib.h>

#define GRIP_REACH 14.0 /* a slider's track is caught from this far past its end */

static const HudItem *widget_at(const Menu *menu, int number) {
    return number >= 1 && number <= menu->shown.count ? &menu->shown.items[number - 1] : NULL;
}

static int widget_under(const Menu *menu, double x, double y) {
    for (int number = menu->shown.count; number >= 1; number--) {
        const HudItem *item = widget_at(menu, number);
        if (x >= item->x && x < item->x + item->width && y >= item->y && y < item->y + item->height)
            return item->disabled ? 0 : number;
    }
    return 0;
}

static bool is_slider(const HudItem *item) {
    return item && item->kind == HUD_SLIDER;
}

/* Rounded once more, so that three steps of 0.1 are the 0.3 that a script would write. */
static void choose(Menu *menu, int number, double value) {
    const HudItem *item = widget_at(menu, number);
    if (!item || item->disabled)
        return;
    menu->focus = menu->chosen = number;
    if (!is_slider(item))
        return;
    double stepped = item->min + round((value - item->min) / item->step) * item->step;
    menu->chosen_value =
        value >= item->max ? item->max : clamp(round(stepped * 1e9) / 1e9, item->min, item->max);
}

static void drag(Menu *menu, double x) {
    const HudItem *item = widget_at(menu, menu->held);
    SliderTrack track = hud_slider_track(item);
    choose(menu, menu->held, lerp(item->min, item->max, (x - track.left) / track.width));
}

static void follow_pointer(Menu *menu, MenuEvent event) {
    int under = widget_under(menu, event.x, event.y);
    const HudItem *item = widget_at(menu, under);
    if (event.kind == MENU_PRESS)
        menu->held =
            is_slider(item) && event.x < hud_slider_track(item).left - GRIP_REACH ? 0 : under;
    menu->focus = under ? under : menu->focus;
    if (is_slider(widget_at(menu, menu->held)))
        drag(menu, event.x);
    else if (event.kind == MENU_RELEASE && under == menu->held)
        choose(menu, under, 0);
    if (event.kind == MENU_RELEASE)
        menu->held = 0;
}

/* The nearest that lies that way, where straying aside counts for more; or else, going round, the
   farthest that lies the other way. */
static void move_focus(Menu *menu, double way_x, double way_y) {
    const HudItem *from = widget_at(menu, menu->focus);
    double best = INFINITY;
    for (int number = 1; from && number <= menu->shown.count; number++) {
        const HudItem *to = widget_at(menu, number);
        double x = to->x + to->width / 2 - from->x - from->width / 2;
        double y = to->y + to->height / 2 - from->y - from->height / 2;
        double ahead = x * way_x + y * way_y, aside = fabs(x * way_y + y * way_x);
        double overlap = (way_x ? to->width + from->width : to->height + from->height) / 4;
        double cost = ahead + 3 * aside + (ahead < 0 ? 1e7 : 0);
        if (!to->disabled && fabs(ahead) > overlap && cost < best) {
            best = cost;
            menu->focus = number;
        }
    }
}

static void take_event(Menu *menu, MenuEvent event) {
    const HudItem *focused = widget_at(menu, menu->focus);
    double way = event.kind == MENU_UP || event.kind == MENU_LEFT ? -1 : 1;
    switch (event.kind) {
    case MENU_UP:
    case MENU_DOWN: move_focus(menu, 0, way); break;
    case MENU_LEFT:
    case MENU_RIGHT:
        if (is_slider(focused))
            choose(menu, menu->focus, focused->value + way * focused->step);
        else
            move_focus(menu, way, 0);
        break;
    case MENU_CHOOSE:
        if (!is_slider(focused))
            choose(menu, menu->focus, 0);
        break;
    case MENU_PICK: choose(menu, event.widget, event.value); break;
    default: follow_pointer(menu, event);
    }
}

void menu_begin_frame(Menu *menu, MenuEvents *events) {
    menu->chosen = menu->drawn_count = 0;
    if (!events)
        return;
    int taken = 0;
    while (taken < events->count && !menu->chosen)
        take_event(menu, events->items[taken++]);
    events->count -= taken;
    memmove(events->items, events->items + taken, (size_t)events->count * sizeof(MenuEvent));
}

/* A label may change, a widget may slide, and another may come before it: any one of those leaves
   it the widget that it was. */
static bool is_same(const Menu *menu, int old_number, const HudItem *item, int number) {
    const HudItem *old = widget_at(menu, old_number);
    if (!old || old->kind != item->kind || item->disabled)
        return false;
    bool same_place = old->x == item->x && old->y == item->y;
    return (strcmp(old->text, item->text) == 0) + same_place + (old_number == number) >= 2;
}

bool menu_add(Menu *menu, HudItem *widget) {
    int number = ++menu->drawn_count;
    /* One that is yet to be covered again must not take a choice from its twin on top. */
    const HudItem *seen = widget_at(menu, number);
    if (seen && seen->disabled && strcmp(seen->text, widget->text) == 0)
        return false;
    widget->focused = is_same(menu, menu->focus, widget, number);
    if (!is_same(menu, menu->chosen, widget, number))
        return false;
    menu->chosen = 0;
    if (!is_slider(widget))
        return true;
    double before = widget->value;
    widget->value = clamp(menu->chosen_value, widget->min, widget->max);
    return widget->value != before;
}

/* Whether at least half of the widgets still say what they did. */
static bool is_same_page(const HudItems *old, const HudItems *widgets) {
    int kept = 0;
    for (int i = 0; i < widgets->count; i++) {
        bool was_there = false;
        for (int j = 0; j < old->count && !was_there; j++)
            was_there = strcmp(old->items[(i + j) % old->count].text, widgets->items[i].text) == 0;
        kept += was_there;
    }
    return 2 * kept >= widgets->count;
}

static int find_again(const Menu *menu, int old_number, const HudItems *widgets) {
    for (int i = 0; i < widgets->count; i++)
        if (is_same(menu, old_number, &widgets->items[i], i + 1))
            return i + 1;
    return 0;
}

void menu_end_frame(Menu *menu, HudItems *drawn) {
    HudItems widgets = {0};
    for (int i = 0; i < drawn->count; i++) {
        HudItem widget = drawn->items[i];
        if (!hud_is_widget(&widget))
            continue;
        widget.text = text_copy(widget.text);
        list_push(&widgets, widget);
    }
    int focus = is_same_page(&menu->shown, &widgets) ? find_again(menu, menu->focus, &widgets) : 0;
    int held = find_again(menu, menu->held, &widgets);
    for (int i = 0, number = 0; i < drawn->count; i++) {
        HudItem *item = &drawn->items[i];
        if (!hud_is_widget(item))
            continue;
        number++;
        focus = focus || item->disabled ? focus : number;
        item->focused = number == focus;
    }
    menu_free(menu);
    *menu = (Menu){widgets, focus, .held = held};
}

void menu_free(Menu *menu) {
    hud_clear_items(&menu->shown);
    free(menu->shown.items);
    *menu = (Menu){0};
}
