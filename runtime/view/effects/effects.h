/* The effects that are under way. Each kind has a fixed budget, and a new one replaces the oldest.
   They move on by ticks and have a random stream of their own, so a picture of a tick is always the
   same. Only effects_draw needs OpenGL. */
#pragma once
#include "script/presentation/presentation.h"
#include "view/render/parts.h"

typedef struct Effects Effects;

Effects *effects_create(void);
void effects_destroy(Effects *effects);

/* Call after each tick, before starting that tick's effects. Everything is cleared if time has gone
   back or the level is another, and a tick of a pause moves nothing. */
void effects_step(Effects *effects, const World *world);

void effects_clear(Effects *effects);

/* Does nothing for a sound. */
void effects_start(Effects *effects, const World *world, const FxCommand *command);

/* `camera`, turned by the shakes. `blend` is as in ViewFrame, here and below. */
Transform effects_shake(const Effects *effects, Transform camera, double blend);

/* Queues the solid things: shells. */
void effects_add_parts(const Effects *effects, Parts *parts, double blend);

/* Draws the rest, after the world and its glass, with culling off. The viewer's shown_socket should
   answer for this frame's blend. Leaves blending off and depth on. */
void effects_draw(Effects *effects, const World *world, const Viewer *viewer, const Camera *camera,
                  double blend);
