/* What the screen shows of a network game: a bar while joining, and then a small graph. */
#pragma once
#include "view/canvas/canvas.h"

enum { GRAPH_TICKS = 180 };

typedef struct {
    int predicted_ticks; /* how far the picture was ahead of what the server had confirmed */
    bool lost;           /* a packet from the server */
} NetworkSample;

/* All zero is empty. */
typedef struct {
    const char *joining; /* what it is waiting for; NULL once it plays */
    double progress;     /* from 0 to 1 */

    double round_trip, loss, silence; /* in seconds, a share, and seconds */
    double bytes_in, bytes_out;       /* a second */
    NetworkSample samples[GRAPH_TICKS];
    int next; /* the oldest */
} NetworkGraph;

void network_graph_add(NetworkGraph *graph, NetworkSample sample);
void network_graph_draw(const NetworkGraph *graph, Canvas *canvas);
