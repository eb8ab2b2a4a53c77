/* Turns the effects into triangles for one frame. effects.glsl paints the shapes on them. */
#include "sim/sight/sight.h"
#include "view/effects/effects_private.h"
#include "view/stage/stage.h"

/* The least width of a thin thing, in the canvas's units, so that it does not flicker far away. */
#define THINNEST 2.2
/* A spark or a drop is stretched by how far it goes in this many seconds. */
#define SPARK_EXPOSURE 0.03
#define DROP_EXPOSURE 0.012
#define DECAL_LIFT 0.1
#define RING_LIFT 1.5

typedef struct {
    EffectMesh *mesh;
    const World *world;
    const Camera *camera;
    double blend;
} EffectBuilder;

typedef struct {
    Sprite sprite;
    Color color;
    double detail;
} Paint;

typedef struct {
    Vec3 point;
    double u, v;
} Corner;

/* The corners go around it. */
static void add_quad(const EffectBuilder *builder, const Corner corners[4], Paint paint) {
    static const int ORDER[] = {0, 1, 2, 0, 2, 3};
    if (paint.color.a <= 0)
        return;
    for (int i = 0; i < COUNT_OF(ORDER); i++) {
        Corner corner = corners[ORDER[i]];
        Vec3 point = vec3_sub(corner.point, builder->camera->position);
        EffectVertex vertex = {{(float)point.x, (float)point.y, (float)point.z},
                               (float)corner.u,
                               (float)corner.v,
                               (float)paint.sprite,
                               (float)paint.detail,
                               paint.color};
        list_push(&builder->mesh->vertices, vertex);
    }
}

/* `along` and `across` reach from the centre to the edges. */
static void add_card(const EffectBuilder *builder, Vec3 center, Vec3 along, Vec3 across,
                     Paint paint) {
    Corner corners[4] = {
        {.u = -1, .v = -1}, {.u = 1, .v = -1}, {.u = 1, .v = 1}, {.u = -1, .v = 1}};
    for (int i = 0; i < 4; i++)
        corners[i].point =
            vec3_add_scaled(vec3_add_scaled(center, along, corners[i].u), across, corners[i].v);
    add_quad(builder, corners, paint);
}

static void add_disc(const EffectBuilder *builder, Vec3 center, Vec3 normal, double radius,
                     Paint paint) {
    Vec3 along, across;
    effect_tangents(normal, paint.detail * 360, &along, &across);
    add_card(builder, center, vec3_scale(along, radius), vec3_scale(across, radius), paint);
}

static double visible_radius(const EffectBuilder *builder, Vec3 point, double size) {
    double unit = camera_depth(builder->camera, point) / camera_focal_length(builder->camera);
    return size > 0 ? greater(size, THINNEST * unit) / 2 : 0;
}

/* How far it is clear from a point that may lie on a surface, up to `most`. */
static double clear_length(const EffectBuilder *builder, Vec3 point, Vec3 direction, double most) {
    Hit hit = sight_trace(sight_of_picture(builder->world),
                          (Trace){MEETS_SOLIDS, vec3_add(point, direction),
                                  .to = vec3_add_scaled(point, direction, most)});
    return hit.blocked && most > 1 ? hit.distance + 1 : most;
}

/* It is drawn nearer and smaller, which looks the same but keeps it from cutting into a wall. Just
   behind a wall it is drawn further and larger, so that none of it comes through. */
static void add_billboard(const EffectBuilder *builder, Vec3 center, double size, Paint paint) {
    const Camera *camera = builder->camera;
    double depth = camera_depth(camera, center), radius = visible_radius(builder, center, size);
    if (depth < CAMERA_NEAR || !camera_sees(camera, center, radius))
        return;
    Vec3 back = vec3_normalized(vec3_sub(camera->position, center));
    double reach = lesser(4 * radius, depth);
    double nearer = clear_length(builder, center, back, reach) < reach
                        ? 1 + reach / depth
                        : greater(0.5, 1 - radius * 0.7 / depth);
    double sine = sin_degrees(paint.detail * 360), cosine = cos_degrees(paint.detail * 360);
    Vec3 right = vec3_scale(camera->right, radius * nearer);
    Vec3 up = vec3_scale(camera->up, radius * nearer);
    add_card(builder, vec3_lerp(camera->position, center, nearer),
             vec3_add_scaled(vec3_scale(right, cosine), up, sine),
             vec3_add_scaled(vec3_scale(up, cosine), right, -sine), paint);
}

/* Half a width, square both to `direction` and to the line of sight. */
static Vec3 sideways(const EffectBuilder *builder, Vec3 point, Vec3 direction, double width) {
    Vec3 side = vec3_normalized(vec3_cross(direction, vec3_sub(point, builder->camera->position)));
    return vec3_scale(side, visible_radius(builder, point, width));
}

static void add_streak(const EffectBuilder *builder, Vec3 tail, Vec3 head, double width,
                       Paint paint) {
    Vec3 direction = vec3_sub(head, tail);
    Vec3 at_tail = sideways(builder, tail, direction, width);
    Vec3 at_head = sideways(builder, head, direction, width);
    add_quad(builder,
             (Corner[]){{vec3_sub(tail, at_tail), -1, -1},
                        {vec3_sub(head, at_head), 1, -1},
                        {vec3_add(head, at_head), 1, 1},
                        {vec3_add(tail, at_tail), -1, 1}},
             paint);
}

static double detail_of(const Effect *effect) {
    return random_unit(&(Random){effect->seed});
}

static void add_decal(const EffectBuilder *builder, const Effect *effect) {
    const FxCommand *decal = &effect->command;
    const Object *object = object_find(builder->world, effect->object);
    if (effect->object && (!object || !stage_shows(&object->entity)))
        return;
    Transform frame = object ? object_place(object, builder->blend) : TRANSFORM_IDENTITY;
    Vec3 along, across;
    effect_tangents(decal->direction, detail_of(effect) * 360, &along, &across);
    double left = 5 * (1 - effect_progress(effect, builder->blend));
    add_card(builder,
             transform_point(frame, vec3_add_scaled(decal->position, decal->direction, DECAL_LIFT)),
             quat_rotate(frame.rotation, vec3_scale(along, decal->size / 2)),
             quat_rotate(frame.rotation, vec3_scale(across, decal->size / 2)),
             (Paint){(Sprite)decal->style, color_faded(decal->color, left), detail_of(effect)});
}

static void add_ring(const EffectBuilder *builder, const Effect *effect) {
    const FxCommand *ring = &effect->command;
    double left = 1 - effect_progress(effect, builder->blend);
    double radius = lerp(ring->end_size, ring->size, left * left);
    if (radius > 0)
        add_disc(
            builder, vec3_add_scaled(ring->position, ring->direction, RING_LIFT), ring->direction,
            radius,
            (Paint){SPRITE_RING, color_faded(ring->color, 2 * left), ring->thickness / radius});
}

static void add_tracer(const EffectBuilder *builder, const Effect *effect) {
    const FxCommand *tracer = &effect->command;
    double distance = vec3_distance(tracer->position, tracer->to), tail = 0, head = 1;
    if (tracer->speed > 0 && distance > 0) {
        double flown = tracer->speed * effect_age(effect, builder->blend);
        tail = clamp((flown - tracer->length) / distance, 0, 1);
        head = lesser(1, flown / distance);
    }
    double left = 1 - effect_progress(effect, builder->blend);
    if (tail < head)
        add_streak(builder, vec3_lerp(tracer->position, tracer->to, tail),
                   vec3_lerp(tracer->position, tracer->to, head), tracer->size,
                   (Paint){SPRITE_STREAK, color_faded(tracer->color, 2 * left), 0});
}

/* Evenly over the cap of a cone. */
static Vec3 scatter(Random *random, Vec3 axis, double half_angle) {
    double cosine = random_range(random, cos_degrees(half_angle), 1);
    Vec3 along, across;
    effect_tangents(axis, random_range(random, 0, 360), &along, &across);
    return vec3_add_scaled(vec3_scale(axis, cosine), along, sqrt(greater(0, 1 - cosine * cosine)));
}

/* The exact path under gravity and a drag in proportion to speed. */
static Vec3 flight(const Effect *effect, Vec3 origin, Vec3 velocity, double seconds) {
    double drag = greater(effect->command.drag, 1e-3), coasted = (1 - exp(-drag * seconds)) / drag;
    Vec3 point = vec3_add_scaled(origin, velocity, coasted);
    point.z -= effect->command.gravity * (seconds - coasted) / drag;
    if (point.z < effect->floor + 1)
        point.z = effect->floor + 1;
    return point;
}

static Color color_between(Color from, Color to, double share) {
    return (Color){(float)lerp(from.r, to.r, share), (float)lerp(from.g, to.g, share),
                   (float)lerp(from.b, to.b, share), (float)lerp(from.a, to.a, share)};
}

/* A flake that tumbles, and glints as it faces the sky. */
static void add_shard(const EffectBuilder *builder, Vec3 point, double size, double seconds,
                      Paint paint) {
    double turn = paint.detail * 3600;
    Vec3 normal = vec3_from_angles(turn + seconds * 500, turn * 7 + seconds * 800);
    paint.color = color_between(paint.color, (Color){1, 1, 1, paint.color.a},
                                0.3 * normal.z * normal.z * (paint.color.r + paint.color.b));
    add_disc(builder, point, normal, visible_radius(builder, point, size) * 1.2, paint);
}

static void add_particle(const EffectBuilder *builder, const Effect *effect, Random random) {
    const FxCommand *burst = &effect->command;
    double seconds = effect_age(effect, builder->blend);
    double gone = effect_progress(effect, builder->blend) / random_range(&random, 0.55, 1);
    if (gone >= 1)
        return;
    Vec3 heading = scatter(&random, burst->direction, burst->spread);
    Vec3 velocity = vec3_scale(heading, burst->speed * random_range(&random, 0.25, 1));
    Vec3 offset = scatter(&random, burst->direction, 180);
    Vec3 origin =
        vec3_add_scaled(burst->position, offset, burst->radius * sqrt(random_unit(&random)));
    Vec3 point = flight(effect, origin, velocity, seconds);
    double size = lerp(burst->end_size, burst->size, (1 - gone) * (1 - gone)) *
                  random_range(&random, 0.65, 1.15);
    Color color = color_between(burst->color, burst->end_color, gone);
    Paint paint = {SPRITE_PUFF, color_faded(color, 3 * (1 - gone)), random_unit(&random)};
    switch ((ParticleStyle)burst->style) {
    case PARTICLE_DUST:
    case PARTICLE_GLOW:
        paint.sprite = burst->style == PARTICLE_DUST ? SPRITE_PUFF : SPRITE_GLOW;
        paint.color = color_faded(color, 1.3 * (1 - gone));
        add_billboard(builder, point, size, paint);
        break;
    case PARTICLE_SHARD:
        paint.sprite = SPRITE_SHARD;
        add_shard(builder, point, size, seconds, paint);
        break;
    case PARTICLE_SPARK:
    case PARTICLE_DROP: {
        bool is_spark = burst->style == PARTICLE_SPARK;
        double before = greater(0, seconds - (is_spark ? SPARK_EXPOSURE : DROP_EXPOSURE));
        Vec3 tail = flight(effect, origin, velocity, before);
        paint.sprite = is_spark ? SPRITE_STREAK : SPRITE_DROP;
        add_streak(builder, tail,
                   vec3_add_scaled(point, vec3_normalized(vec3_sub(point, tail)), size), size,
                   paint);
    }
    }
}

static void add_burst(const EffectBuilder *builder, const Effect *effect) {
    Random seeds = {effect->seed};
    for (int i = 0; i < effect->command.count; i++)
        add_particle(builder, effect, (Random){random_bits(&seeds)});
}

static TrailSample sample_at(TrailSample before, TrailSample after, double time) {
    double share = (time - before.time) / (after.time - before.time);
    return (TrailSample){vec3_lerp(before.base, after.base, share),
                         vec3_lerp(before.tip, after.tip, share), time};
}

/* The edges of a ribbon at a sample: those of the blade, or else about the path of its tip. */
static TrailSample ribbon_edges(const EffectBuilder *builder, const Effect *effect, Sprite sprite,
                                int index) {
    const Trail *trail = effect->trail;
    TrailSample sample = trail->samples[index];
    if (sprite == SPRITE_BLADE)
        return sample;
    Vec3 direction = vec3_sub(trail->samples[index + (index + 1 < trail->count)].tip,
                              trail->samples[index - (index > 0)].tip);
    Vec3 side = sideways(builder, sample.tip, direction, effect->command.size);
    return (TrailSample){vec3_sub(sample.tip, side), vec3_add(sample.tip, side), sample.time};
}

static void add_ribbon(const EffectBuilder *builder, const Effect *effect, Sprite sprite) {
    const Trail *trail = effect->trail;
    double now = trail->clock - trail->pace * (1 - builder->blend);
    double oldest = greater(now - effect->command.life * TICK_RATE, trail->samples[0].time);
    for (int i = 1; i < trail->count; i++) {
        double from = greater(trail->samples[i - 1].time, oldest);
        double to = lesser(trail->samples[i].time, now);
        if (from >= to)
            continue;
        TrailSample before = ribbon_edges(builder, effect, sprite, i - 1);
        TrailSample after = ribbon_edges(builder, effect, sprite, i);
        TrailSample start = sample_at(before, after, from), end = sample_at(before, after, to);
        double start_u = lerp(-1, 1, (from - oldest) / (now - oldest));
        double end_u = lerp(-1, 1, (to - oldest) / (now - oldest));
        add_quad(builder,
                 (Corner[]){{start.base, start_u, -1},
                            {end.base, end_u, -1},
                            {end.tip, end_u, 1},
                            {start.tip, start_u, 1}},
                 (Paint){sprite, effect->command.color, 0});
    }
}

/* The sheet that a blade sweeps is often seen edge on, so its tip has a ribbon that faces the
   camera. */
static void add_trail(const EffectBuilder *builder, const Effect *effect) {
    if (!vec3_equal(effect->trail->base, effect->trail->tip))
        add_ribbon(builder, effect, SPRITE_BLADE);
    add_ribbon(builder, effect, SPRITE_RIBBON);
}

static void add_flash(const EffectBuilder *builder, const Effect *effect, const Viewer *viewer) {
    const World *world = builder->world;
    const FxCommand *flash = &effect->command;
    Vec3 position = flash->position, direction = flash->direction;
    const Actor *actor = flash->socket ? actor_find(world, flash->actor) : NULL;
    Transform place;
    if (actor && viewer_socket(viewer, world, actor, flash->socket, &place)) {
        position = place.position;
        direction = quat_rotate(place.rotation, (Vec3){1, 0, 0});
    }
    double gone = effect_progress(effect, builder->blend), detail = detail_of(effect);
    double size = flash->size * (0.85 + 0.3 * detail) * (1 - 0.3 * gone);
    Color color = color_faded(flash->color, 1.2 * (1 - gone * gone));
    if (!vec3_is_zero(flash->direction)) {
        double length = size * 1.5;
        if (!viewer_looks_through(viewer, flash->actor))
            length = clear_length(builder, position, direction, length);
        add_streak(builder, position, vec3_add_scaled(position, direction, length),
                   lesser(size * 0.55, length), (Paint){SPRITE_FLAME, color, detail});
        position = vec3_add_scaled(position, direction, length * 0.08);
    }
    add_billboard(builder, position, size, (Paint){SPRITE_STAR, color, detail});
}

/* The first-person gun is drawn over the world, even where it is in a wall; so is its flash. */
static void add_flashes(const EffectBuilder *builder, const EffectList *flashes,
                        const Viewer *viewer, bool in_front) {
    for (int i = 0; i < flashes->count; i++) {
        if (viewer_looks_through(viewer, flashes->items[i].command.actor) == in_front)
            add_flash(builder, &flashes->items[i], viewer);
    }
}

void effects_build_mesh(Effects *effects, const World *world, const Viewer *viewer,
                        const Camera *camera, double blend) {
    static const struct {
        FxKind kind;
        void (*add)(const EffectBuilder *builder, const Effect *effect);
    } LAYERS[] = {{FX_DECAL, add_decal},
                  {FX_RING, add_ring},
                  {FX_TRAIL, add_trail},
                  {FX_PARTICLES, add_burst},
                  {FX_TRACER, add_tracer}};
    EffectBuilder builder = {&effects->mesh, world, camera, effects_blend(effects, blend)};
    effects->mesh.vertices.count = 0;
    for (int layer = 0; layer < COUNT_OF(LAYERS); layer++) {
        const EffectList *list = &effects->lists[LAYERS[layer].kind];
        for (int i = 0; i < list->count; i++)
            LAYERS[layer].add(&builder, &list->items[i]);
    }
    add_flashes(&builder, &effects->lists[FX_FLASH], viewer, false);
    effects->mesh.first_in_front = effects->mesh.vertices.count;
    add_flashes(&builder, &effects->lists[FX_FLASH], viewer, true);
}
