#include "view/canvas/network_graph.h"
#include "base/maths/maths.h"
#include <stdio.h>

#define MARGIN 20.0
#define PADDING 8.0
#define PLOT_HEIGHT 34.0
#define TALLEST_BAR 30.0     /* in ticks */
#define WORRYING_SILENCE 0.5 /* in seconds */

static const Color PLATE = {0.05F, 0.06F, 0.09F, 0.7F}, WHITE = {1, 1, 1, 1};
static const Color GOOD = {0.35F, 0.8F, 0.55F, 1}, BAD = {1, 0.35F, 0.3F, 1};

void network_graph_add(NetworkGraph *graph, NetworkSample sample) {
    graph->samples[graph->next] = sample;
    graph->next = (graph->next + 1) % GRAPH_TICKS;
}

static void draw_progress(const NetworkGraph *graph, Canvas *canvas) {
    Rect bar = {canvas_width(canvas) / 2 - 220, CANVAS_HEIGHT / 2.0, 440, 12};
    canvas_text(canvas, graph->joining, (Point){bar.x + bar.width / 2, bar.y - 40},
                (TextStyle){20, WHITE, .align = ALIGN_CENTER});
    canvas_rect(canvas, bar, 6, PLATE);
    bar.width = lerp(bar.height, bar.width, graph->progress);
    canvas_rect(canvas, bar, 6, GOOD);
}

static void draw_plot(const NetworkGraph *graph, Canvas *canvas, Rect plot) {
    double width = plot.width / GRAPH_TICKS;
    for (int i = 0; i < GRAPH_TICKS; i++) {
        NetworkSample sample = graph->samples[(graph->next + i) % GRAPH_TICKS];
        double share = sample.lost ? 1 : lesser(sample.predicted_ticks / TALLEST_BAR, 1);
        Rect bar = {plot.x + i * width, plot.y + (1 - share) * plot.height, width,
                    share * plot.height};
        canvas_rect(canvas, bar, 0, sample.lost ? BAD : GOOD);
    }
}

static void draw_graph(const NetworkGraph *graph, Canvas *canvas) {
    Rect plate = {.y = MARGIN, .width = GRAPH_TICKS + 2 * PADDING, .height = PLOT_HEIGHT + 52};
    plate.x = canvas_width(canvas) - MARGIN - plate.width;
    canvas_rect(canvas, plate, 6, PLATE);
    draw_plot(graph, canvas, (Rect){plate.x + PADDING, plate.y + 44, GRAPH_TICKS, PLOT_HEIGHT});
    char text[128];
    bool silent = graph->silence > WORRYING_SILENCE;
    if (silent)
        snprintf(text, sizeof text, "Nothing from the server\nfor %.1f s", graph->silence);
    else
        snprintf(text, sizeof text, "ping %.0f ms   loss %.0f%%\nin %.1f   out %.1f kB/s",
                 graph->round_trip * 1000, graph->loss * 100, graph->bytes_in / 1000,
                 graph->bytes_out / 1000);
    canvas_text(canvas, text, (Point){plate.x + PADDING, plate.y + 6},
                (TextStyle){13, .color = silent ? BAD : WHITE});
}

void network_graph_draw(const NetworkGraph *graph, Canvas *canvas) {
    (graph->joining ? draw_progress : draw_graph)(graph, canvas);
}
