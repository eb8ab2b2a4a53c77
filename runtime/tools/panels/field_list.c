#include "tools/panels/panels.h"
#include <stdlib.h>

#define MARGIN 14.0
#define HEADING_HEIGHT 40.0
#define ROW_HEIGHT 17.0
#define NAME_SHARE 0.55 /* the most of a row that a name may take */

static void draw_heading(Widgets *widgets, EntityId inspected, const World *world, Rect box) {
    const Entity *entity = entity_find(world, inspected);
    Rect next = {box.x + box.width - 72, box.y + 7, 76, box.height - 14};
    char *title = entity ? text_format("%s %u", inspect_label(entity), inspected)
                         : text_format("Number %u is not here", inspected);
    label_draw(widgets->canvas, title, (Rect){box.x, box.y, box.width - next.width, box.height},
               (TextStyle){.size = 15, entity ? INK_TEXT : INK_DIM, .bold = true});
    free(title);
    list_push(&widgets->spots, (Spot){.kind = SPOT_BUTTON, next, {.tool = TOOL_NEXT_ACTOR, 1}});
    if (widgets_hover(widgets, next))
        canvas_rect(widgets->canvas, next, 5, INK_RULE);
    next.x += 11 + widgets_badge(widgets, tool_key_name(TOOL_NEXT_ACTOR, 1), rect_inset(next, 5, 4),
                                 INK_RAISED, INK_TEXT);
    label_draw(widgets->canvas, "Next", next, (TextStyle){.size = 12, INK_DIM});
}

static Color value_color(const char *value) {
    if (value[0] == '"')
        return INK_GREEN;
    return strcmp(value, "nil") == 0 || strcmp(value, "false") == 0 ? INK_DIM : INK_TEXT;
}

static void draw_field(Widgets *widgets, const LiveField *field, Rect row) {
    if (widgets_hover(widgets, row)) {
        canvas_rect(widgets->canvas, rect_inset(row, -6, 0), 3, INK_RULE);
        widgets_set_tip(widgets, text_format("%s = %s", field->name, field->value));
    }
    double taken = 10 + label_draw(widgets->canvas, field->name,
                                   (Rect){row.x, row.y, row.width * NAME_SHARE, row.height},
                                   (TextStyle){.size = 12, INK_DIM});
    label_draw(widgets->canvas, field->value,
               (Rect){row.x + taken, row.y, row.width - taken, row.height},
               (TextStyle){.size = 11, value_color(field->value), ALIGN_RIGHT, .monospace = true});
}

static void draw_group(Widgets *widgets, const char *group, Rect row) {
    double taken = 8 + label_draw(widgets->canvas, group, row,
                                  (TextStyle){.size = 11, INK_BLUE, .bold = true});
    canvas_rect(widgets->canvas, (Rect){row.x + taken, row.y + 8, row.width - taken, 1}, 0,
                INK_RULE);
}

static bool starts_group(const LiveFields *fields, int index) {
    return index == 0 || strcmp(fields->items[index].group, fields->items[index - 1].group) != 0;
}

void field_list_draw(Widgets *widgets, const ToolFrame *tools, const World *world, Rect area,
                     int *scroll) {
    widgets_panel(widgets, area, SPOT_FIELDS);
    canvas_rect(widgets->canvas, (Rect){area.x, area.y, 1, area.height}, 0, INK_RULE);
    Rect inner = rect_inset(area, MARGIN, 0);
    draw_heading(widgets, tools->inspected, world,
                 (Rect){inner.x, inner.y, inner.width, HEADING_HEIGHT});

    const LiveFields *fields = &tools->fields;
    double top = area.y + HEADING_HEIGHT, height = area.height - HEADING_HEIGHT - 4;
    int room = (int)(height / ROW_HEIGHT), rows = fields->count;
    for (int i = 0; i < fields->count; i++)
        rows += starts_group(fields, i);
    *scroll = (int)clamp(*scroll, 0, greater(rows - room, 0));
    for (int i = 0, row = -*scroll; i < fields->count && row < room; i++, row++) {
        Rect box = {inner.x, top + row * ROW_HEIGHT, inner.width, ROW_HEIGHT};
        if (starts_group(fields, i)) {
            if (row++ >= 0)
                draw_group(widgets, fields->items[i].group, box);
            box.y += ROW_HEIGHT;
        }
        if (row >= 0 && row < room)
            draw_field(widgets, &fields->items[i], box);
    }
    if (rows > room)
        canvas_rect(
            widgets->canvas,
            (Rect){area.x + area.width - 7, top + height * *scroll / rows, 4, height * room / rows},
            2, INK_RAISED);
}
