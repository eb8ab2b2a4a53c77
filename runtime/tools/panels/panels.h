/* The live tools' panels, each of which fills the area that it is given. */
#pragma once
#include "tools/panels/widgets.h"
#include "view/stage/camera.h"

#define TIME_BAR_HEIGHT 66.0
#define LANES_HEIGHT 196.0
#define FIELD_LIST_WIDTH 300.0

/* The scrub bar with its marks, the time, and the buttons. */
void time_bar_draw(Widgets *widgets, const ToolFrame *tools, Rect area);

/* What the inspected actor or object did, over time. */
void lanes_draw(Widgets *widgets, const ToolFrame *tools, Rect area);

/* Its live fields. `*scroll` is in rows, and is brought within range. */
void field_list_draw(Widgets *widgets, const ToolFrame *tools, const World *world, Rect area,
                     int *scroll);

/* The ghost, and a mark on what is inspected. `canvas` is the picture's. */
void markers_draw(Canvas *canvas, const Camera *camera, const ToolFrame *tools, const World *world,
                  double blend);

/* Makes spots of the actors and objects in the picture, which is shown in `area`. */
void picking_add_spots(Widgets *widgets, const Camera *camera, const World *world, Rect area);

/* The name of the key that asks for this. */
const char *tool_key_name(Tool tool, int amount);
