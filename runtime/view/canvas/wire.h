/* Outlines of things in the world, drawn on the canvas and so in front of everything. */
#pragma once
#include "collision/trace/geometry.h"
#include "view/canvas/canvas.h"
#include "view/stage/camera.h"

typedef struct {
    Canvas *canvas;
    const Camera *camera;
    Color color;
} Wire;

void wire_line(Wire wire, Vec3 from, Vec3 to);

/* About the segment from `from` to `to`. One too thin to see is drawn as that segment. */
void wire_capsule(Wire wire, Vec3 from, Vec3 to, double radius);

/* Three great circles, which show from inside too. */
void wire_ball(Wire wire, Vec3 center, double radius);

/* The edges of a box or a ramp. */
void wire_solid(Wire wire, SolidForm solid);
