#include "tools/panels/dock.h"
#include "platform/clock.h"
#include <stdlib.h>

#define TITLE_HEIGHT 32.0
#define NOTICE_SECONDS 5.0
#define NOTICE_RISE 96.0 /* clear of a HUD along the foot of the picture */

/* The room that the panels leave, so that they hide none of the game. */
static Rect picture_area(const ToolFrame *tools, double width) {
    Rect area = {0, 0, width, CANVAS_HEIGHT};
    area.y = tools->title ? TITLE_HEIGHT : 0;
    area.height -= area.y + (tools->shows_bar ? TIME_BAR_HEIGHT : 0);
    if (tools->inspected) {
        area.width -= lesser(FIELD_LIST_WIDTH, width / 2);
        area.height -= LANES_HEIGHT;
    }
    return area;
}

static void draw_title(Widgets *widgets, const ToolFrame *tools, Rect area) {
    widgets_panel(widgets, area, SPOT_PANEL);
    Rect box = rect_inset(area, 14, 7);
    if (tools->has_verdict) {
        double taken = 10 + widgets_badge(widgets, tools->passes ? "PASSES" : "FAILS", box,
                                          tools->passes ? INK_GREEN : INK_RED, INK_WELL);
        box.x += taken;
        box.width -= taken;
    }
    label_draw(widgets->canvas, tools->title, box, (TextStyle){.size = 13, INK_TEXT});
}

static void draw_notice(const Dock *dock, Canvas *canvas, Rect area) {
    double opacity = lesser((dock->notice_time + NOTICE_SECONDS - clock_seconds()) * 3, 1);
    if (!dock->notice || opacity <= 0)
        return;
    TextStyle style = {.size = 14, color_faded(INK_TEXT, opacity), ALIGN_CENTER};
    char *text = canvas_wrap(canvas, dock->notice, area.width - 80, style);
    double width = canvas_text_width(canvas, text, style) + 32;
    double height = text_height(text, style) + 16;
    double foot = area.y + area.height - (dock->console.is_open ? 2 : 1) * NOTICE_RISE;
    Rect plate = {area.x + (area.width - width) / 2, foot - height, width, height};
    canvas_rect(canvas, plate, 8, color_faded(INK_PANEL, 0.94 * opacity));
    canvas_text(canvas, text, (Point){area.x + area.width / 2, plate.y + 8}, style);
    free(text);
}

static void lay_out(void *context, Devices *devices, ProblemPanel *problem, ViewLayout *layout) {
    Dock *dock = context;
    dock_share_devices(dock, devices);
    dock_direct_typing(dock);
    problem->is_folded ^= dock->clicks_problem;
    problem->can_fold = dock->has_tools && !devices->has_mouse;
    dock->clicks_problem = false;
    if (dock->tools)
        *layout = (ViewLayout){picture_area(dock->tools, layout->picture.width), dock->orbit,
                               .hides_help = dock->inspects || dock->tools->title,
                               .stops_time = !dock->hero_listens};
}

static void draw_markers(void *context, Canvas *canvas, const ViewFrame *frame,
                         const Camera *camera) {
    const Dock *dock = context;
    markers_draw(canvas, camera, dock->tools, frame->world, frame->blend);
}

static void draw_panels(void *context, Canvas *canvas, const ViewFrame *frame, const Camera *camera,
                        Rect covered) {
    Dock *dock = context;
    const ToolFrame *tools = dock->tools;
    const World *world = frame->world;
    Widgets *widgets = &dock->widgets;
    double width = canvas_width(canvas);
    Rect picture = picture_area(tools, width);
    double foot = picture.y + picture.height;
    widgets_begin(widgets, canvas);
    if (widgets->has_pointer && !dock->is_dragging && (!dock->hero_listens || dock->inspects))
        picking_add_spots(widgets, camera, world, picture);
    widgets_cover(widgets, covered, SPOT_PROBLEM);
    if (tools->title)
        draw_title(widgets, tools, (Rect){0, 0, width, TITLE_HEIGHT});
    if (dock->console.is_open)
        console_panel_draw(&dock->console, widgets, picture);
    if (tools->inspected) {
        lanes_draw(widgets, tools, (Rect){0, foot, picture.width, LANES_HEIGHT});
        Rect side = {picture.width, picture.y, width - picture.width,
                     picture.height + LANES_HEIGHT};
        field_list_draw(widgets, tools, world, side, &dock->field_scroll);
    }
    if (tools->shows_bar)
        time_bar_draw(widgets, tools,
                      (Rect){0, CANVAS_HEIGHT - TIME_BAR_HEIGHT, width, TIME_BAR_HEIGHT});
    draw_notice(dock, canvas, picture);
    widgets_end(widgets);
}

static void log_line(void *context, const char *line) {
    console_panel_add(&((Dock *)context)->console, VOICE_LOG, line);
}

ViewPlugin dock_plugin(Dock *dock) {
    dock_watch_keyboard();
    return (ViewPlugin){dock, dock_handle, log_line, lay_out, draw_markers, draw_panels};
}

void dock_notify(Dock *dock, const char *text) {
    free(dock->notice);
    dock->notice = text_copy(text);
    dock->notice_time = clock_seconds();
}

void dock_clear_requests(Dock *dock) {
    while (dock->requests.count)
        free(dock->requests.items[--dock->requests.count].text);
}

void dock_free(Dock *dock) {
    dock_unwatch_keyboard();
    dock_clear_requests(dock);
    free(dock->requests.items);
    free(dock->notice);
    console_panel_free(&dock->console);
    widgets_free(&dock->widgets);
    *dock = (Dock){0};
}
