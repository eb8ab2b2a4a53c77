#include "support/rough_mesh.h"
#include "base/hash.h"
#include "support/course.h"

enum { PIECES = 16, GROUND_CELLS = 8 };

static bool chance(RoughMesh *mesh, double share) {
    return random_unit(&mesh->random) < share;
}

static double between(RoughMesh *mesh, double low, double high) {
    return random_range(&mesh->random, low, high);
}

/* The warp depends only on the place, so that it parts no faces. */
static Vec3 placed(RoughMesh *mesh, Vec3 corner) {
    Random of_place = {hash_vec3(0, corner)};
    corner = vec3_add(corner, course_random_vector(&of_place, mesh->flaws.warp));
    corner = vec3_add(corner, course_random_vector(&mesh->random, mesh->flaws.gaps));
    return vec3_add(mesh->origin, vec3_turned(corner, mesh->yaw));
}

static void push(RoughMesh *mesh, Vec3 a, Vec3 b, Vec3 c) {
    list_push(&mesh->triangles,
              (MeshTriangle){{{a.x, a.y, a.z}, {b.x, b.y, b.z}, {c.x, c.y, c.z}}, 0});
}

static void add_triangle(RoughMesh *mesh, Vec3 a, Vec3 b, Vec3 c) {
    if (chance(mesh, mesh->flaws.cut)) {
        Vec3 middle = vec3_lerp(a, b, chance(mesh, 0.5) ? 1e-5 : between(mesh, 0, 1));
        push(mesh, a, middle, c);
        a = middle;
    }
    push(mesh, a, b, c);
    if (chance(mesh, mesh->flaws.repeated))
        push(mesh, b, c, a);
    if (chance(mesh, mesh->flaws.collapsed))
        push(mesh, a, b, chance(mesh, 0.5) ? a : vec3_lerp(a, b, 0.3));
}

void rough_add_face(RoughMesh *mesh, Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    if (chance(mesh, mesh->flaws.missing))
        return;
    bool flipped = chance(mesh, mesh->flaws.flipped);
    Vec3 at[] = {a, flipped ? d : b, c, flipped ? b : d};
    for (int i = 0; i < 4; i++)
        at[i] = placed(mesh, at[i]);
    add_triangle(mesh, at[0], at[1], at[2]);
    add_triangle(mesh, at[2], at[3], at[0]);
    if (mesh->flaws.two_sided) {
        add_triangle(mesh, at[3], at[2], at[1]);
        add_triangle(mesh, at[1], at[0], at[3]);
    }
}

void rough_add_box(RoughMesh *mesh, Vec3 low, Vec3 high, int faces) {
    static const int corners[6][4] = {{1, 3, 7, 5}, {0, 4, 6, 2}, {2, 6, 7, 3},
                                      {0, 1, 5, 4}, {4, 5, 7, 6}, {0, 2, 3, 1}};
    Box box = {low, high};
    for (int face = 0; face < 6; face++)
        if (faces >> face & 1)
            rough_add_face(mesh, box_corner(box, corners[face][0]),
                           box_corner(box, corners[face][1]), box_corner(box, corners[face][2]),
                           box_corner(box, corners[face][3]));
}

void rough_add_hut(RoughMesh *mesh, double half_width, double height) {
    double x = -half_width, door = 75, lintel = height - 50;
    rough_add_box(mesh, (Vec3){x, x, 0}, (Vec3){-x, -x, height},
                  FACES_ALL & ~FACE_BACK & ~FACE_BOTTOM);
    Vec3 outer[] = {{x, x, 0}, {x, x, height}, {x, -x, height}, {x, -x, 0}};
    Vec3 inner[] = {{x, -door, 0}, {x, -door, lintel}, {x, door, lintel}, {x, door, 0}};
    for (int i = 0; i < 3; i++)
        rough_add_face(mesh, outer[i], outer[i + 1], inner[i + 1], inner[i]);
}

static void add_hut(RoughMesh *mesh) {
    double half_width = between(mesh, 120, 350);
    rough_add_hut(mesh, half_width, between(mesh, 250, 400));
}

static void add_block(RoughMesh *mesh) {
    SolidForm form = course_random_solid(&mesh->random, 0);
    Vec3 half = vec3_scale(form.size, 0.5);
    rough_add_box(mesh, vec3_sub(form.center, half), vec3_add(form.center, half),
                  chance(mesh, 0.5) ? FACES_ALL : FACES_ALL & ~FACE_BOTTOM);
}

/* Two walls at any angle, which may lean in or out by a little or a lot. */
static void add_corner(RoughMesh *mesh) {
    static const double leans[] = {0, 0, 1e-4, 0.01, 1, 30, 250};
    double angle = between(mesh, 10, 170), height = between(mesh, 30, 500);
    double lean = leans[random_below(&mesh->random, COUNT_OF(leans))];
    Vec3 top = vec3_raised(vec3_flat(course_random_vector(&mesh->random, lean)), height);
    for (int side = 0; side < 2; side++) {
        Vec3 end = vec3_turned((Vec3){400, 0, 0}, side * angle);
        rough_add_face(mesh, (Vec3){0}, end, vec3_add(end, top), top);
    }
}

static void add_stairs(RoughMesh *mesh) {
    double rise = between(mesh, 8, 50), run = between(mesh, 15, 90);
    int faces = chance(mesh, 0.5) ? FACES_ALL : FACES_ALL & ~FACE_FRONT & ~FACE_BOTTOM;
    for (int step = 0; step < 6; step++)
        rough_add_box(mesh, (Vec3){step * run, -100, step * rise},
                      (Vec3){(step + 1) * run, 100, (step + 1) * rise}, faces);
}

/* A lumpy mound, or upside down a funnel, with no base. */
static void add_rock(RoughMesh *mesh) {
    enum { SIDES = 7, RINGS = 3 };
    double width = between(mesh, 20, 120), height = between(mesh, 10, 120);
    bool funnel = chance(mesh, 0.3);
    Vec3 at[RINGS][SIDES];
    for (int ring = 0; ring < RINGS; ring++)
        for (int side = 0; side < SIDES; side++) {
            Vec3 even = {ring * width, 0, (funnel ? ring : RINGS - 1 - ring) * height};
            at[ring][side] = vec3_add(vec3_turned(even, side * 360.0 / SIDES),
                                      course_random_vector(&mesh->random, ring ? width / 3 : 0));
        }
    for (int ring = 1; ring < RINGS; ring++)
        for (int side = 0, last = SIDES - 1; side < SIDES; last = side++)
            rough_add_face(mesh, at[ring - 1][last], at[ring][last], at[ring][side],
                           at[ring - 1][side]);
}

/* A slope or an overhang of no thickness. */
static void add_sheet(RoughMesh *mesh) {
    double slope = chance(mesh, 0.3) ? 45 : between(mesh, 5, 90);
    Vec3 up = {350 * cos_degrees(slope), 0, 350 * sin_degrees(slope)};
    Vec3 left = {0, -150, 0}, right = {0, 150, 0};
    rough_add_face(mesh, right, left, vec3_add(left, up), vec3_add(right, up));
}

/* A passage about as wide as a walker, which narrows. */
static void add_passage(RoughMesh *mesh) {
    for (int side = -1; side <= 1; side += 2) {
        Vec3 mouth = {0, side * between(mesh, 34, 70), 0};
        Vec3 end = {400, side * (chance(mesh, 0.5) ? 34 : between(mesh, 5, 40)), 0};
        rough_add_face(mesh, mouth, end, vec3_raised(end, 300), vec3_raised(mouth, 300));
    }
}

static void choose_flaws(RoughMesh *mesh) {
    static const double errors[] = {0, 1e-5, 1e-4, 1e-3, 0.01, 0.1, 1, 4};
    Flaws *flaws = &mesh->flaws;
    flaws->warp = errors[random_below(&mesh->random, COUNT_OF(errors))];
    flaws->gaps = chance(mesh, 0.7) ? 0 : errors[random_below(&mesh->random, COUNT_OF(errors) - 1)];
    double *shares[] = {&flaws->flipped, &flaws->missing, &flaws->repeated, &flaws->cut,
                        &flaws->collapsed};
    for (int i = 0; i < COUNT_OF(shares); i++)
        *shares[i] = chance(mesh, 0.3) ? 0.25 : 0;
    flaws->two_sided = chance(mesh, 0.15);
}

static void add_ground(RoughMesh *mesh, double reach) {
    double cell = 2 * reach / GROUND_CELLS;
    choose_flaws(mesh);
    mesh->flaws.missing = 0;
    for (int row = 0; row < GROUND_CELLS; row++)
        for (int column = 0; column < GROUND_CELLS; column++) {
            double x = column * cell - reach, y = row * cell - reach;
            rough_add_face(mesh, (Vec3){x, y, 0}, (Vec3){x + cell, y, 0},
                           (Vec3){x + cell, y + cell, 0}, (Vec3){x, y + cell, 0});
        }
}

void rough_add_level(RoughMesh *mesh, double reach) {
    static void (*const pieces[])(RoughMesh *) = {add_hut,    add_block, add_corner, add_corner,
                                                  add_stairs, add_rock,  add_sheet,  add_passage};
    add_ground(mesh, reach);
    for (int i = 0; i < PIECES; i++) {
        choose_flaws(mesh);
        mesh->origin = vec3_flat(course_random_vector(&mesh->random, reach * 0.75));
        mesh->yaw = chance(mesh, 0.5) ? 90.0 * i : between(mesh, 0, 360);
        pieces[random_below(&mesh->random, COUNT_OF(pieces))](mesh);
    }
}

Mesh *rough_mesh_create(const Triangles *triangles) {
    size_t size = (size_t)triangles->count * sizeof *triangles->items;
    return mesh_create(memcpy(memory_alloc(size), triangles->items, size), triangles->count);
}
