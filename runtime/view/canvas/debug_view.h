/* What the simulation is doing, drawn over the picture. */
#pragma once
#include "view/canvas/canvas.h"
#include "view/stage/camera.h"
#include "view/stage/stage.h"

typedef struct {
    DebugMark mark;
    int64_t first_tick, last_tick;
} KeptMark;

/* Copies of the world's marks, for as long as each should show. All zero is empty. */
typedef LIST(KeptMark) KeptMarks;

/* Call after each tick. */
void debug_view_keep_marks(KeptMarks *marks, const World *world);
void debug_view_free_marks(KeptMarks *marks);

void debug_view_draw_marks(const KeptMarks *marks, Canvas *canvas, const Camera *camera);

/* Each near actor's capsule, state, montages and open windows. */
void debug_view_draw_actors(const Stage *stage, const World *world, Canvas *canvas,
                            const Camera *camera);
