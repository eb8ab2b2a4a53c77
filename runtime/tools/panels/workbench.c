#include "tools/panels/workbench.h"
#include "platform/clock.h"
#include <stdlib.h>

#define TITLE_HEIGHT 32.0
#define NOTICE_SECONDS 5.0
#define NOTICE_RISE 96.0 /* clear of a HUD along the foot of the picture */

Rect workbench_picture_area(const ToolFrame *tools, double width) {
    Rect area = {0, 0, width, CANVAS_HEIGHT};
    if (!tools)
        return area;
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
    widgets_label(widgets, tools->title, box, (TextStyle){.size = 13, INK_TEXT});
}

static void draw_notice(const Workbench *bench, Canvas *canvas, Rect area) {
    double opacity = lesser((bench->notice_time + NOTICE_SECONDS - clock_seconds()) * 3, 1);
    if (!bench->notice || opacity <= 0)
        return;
    TextStyle style = {.size = 14, color_faded(INK_TEXT, opacity), ALIGN_CENTER};
    char *text = canvas_wrap(canvas, bench->notice, area.width - 80, style);
    double width = canvas_text_width(canvas, text, style) + 32;
    double height = text_height(text, style) + 16;
    double foot = area.y + area.height - (bench->console.is_open ? 2 : 1) * NOTICE_RISE;
    Rect plate = {area.x + (area.width - width) / 2, foot - height, width, height};
    canvas_rect(canvas, plate, 8, color_faded(INK_PANEL, 0.94 * opacity));
    canvas_text(canvas, text, (Point){area.x + area.width / 2, plate.y + 8}, style);
    free(text);
}

void workbench_draw(Workbench *bench, Canvas *canvas, const ToolFrame *tools, const World *world,
                    const Camera *camera, Rect covered) {
    Widgets *widgets = &bench->widgets;
    double width = canvas_width(canvas);
    Rect picture = workbench_picture_area(tools, width);
    double foot = picture.y + picture.height;
    widgets_begin(widgets, canvas);
    if (widgets->has_pointer && !bench->is_dragging && (!bench->hero_listens || bench->inspects))
        markers_add_spots(widgets, camera, world, picture);
    widgets_cover(widgets, covered, SPOT_PROBLEM);
    if (tools->title)
        draw_title(widgets, tools, (Rect){0, 0, width, TITLE_HEIGHT});
    if (bench->console.is_open)
        console_panel_draw(&bench->console, widgets, picture);
    if (tools->inspected) {
        lanes_draw(widgets, tools, (Rect){0, foot, picture.width, LANES_HEIGHT});
        Rect side = {picture.width, picture.y, width - picture.width,
                     picture.height + LANES_HEIGHT};
        field_list_draw(widgets, tools, world, side, &bench->field_scroll);
    }
    if (tools->shows_bar)
        time_bar_draw(widgets, tools,
                      (Rect){0, CANVAS_HEIGHT - TIME_BAR_HEIGHT, width, TIME_BAR_HEIGHT});
    draw_notice(bench, canvas, picture);
    widgets_end(widgets);
}

void workbench_notify(Workbench *bench, const char *text) {
    free(bench->notice);
    bench->notice = text_copy(text);
    bench->notice_time = clock_seconds();
}

void workbench_clear_requests(Workbench *bench) {
    while (bench->requests.count)
        free(bench->requests.items[--bench->requests.count].text);
}

void workbench_free(Workbench *bench) {
    workbench_clear_requests(bench);
    free(bench->requests.items);
    free(bench->notice);
    console_panel_free(&bench->console);
    widgets_free(&bench->widgets);
    *bench = (Workbench){0};
}
