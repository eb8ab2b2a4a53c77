/* Shared by the files that run and draw effects. */
#pragma once
#include "view/effects/effects.h"

enum { MOST_TRAIL_SAMPLES = 256 };

typedef struct {
    Vec3 base, tip;
    double time; /* by its trail's clock */
} TrailSample;

typedef struct {
    Name socket;    /* of the body */
    Vec3 base, tip; /* in its frame; the same for a trail that always faces the camera */
    MontageSlot slot;
    uint32_t serial, pass; /* of the play that `frame` is in */
    double frame;
    bool in_window; /* whether it ends with these frames, or after its duration */
    double from, to;
    bool growing;
    double clock, pace; /* the actor's own time in ticks, and how much of it the last tick was */
    int count;
    TrailSample samples[MOST_TRAIL_SAMPLES]; /* the oldest first */
} Trail;

/* Most effects are a function of their command, seed and age; even each particle of a burst is. */
typedef struct {
    FxCommand command; /* its texts are Names; a shell's position and velocity change */
    uint64_t seed;
    int age;         /* in ticks */
    double floor;    /* the height at which particles come to rest */
    Vec3 previous;   /* a shell's position a tick ago */
    int rest_age;    /* at which a shell stopped, or 0 */
    EntityId object; /* that a shell lies on; or a decal, whose command is then in its frame */
    Trail *trail;
} Effect;

/* The oldest first. */
typedef LIST(Effect) EffectList;

/* As effects.glsl numbers them. */
typedef enum {
    SPRITE_HOLE, /* the first four are the DecalStyles */
    SPRITE_DENT,
    SPRITE_CRACK,
    SPRITE_SCORCH,
    SPRITE_RING,
    SPRITE_PUFF,
    SPRITE_SHARD,
    SPRITE_DROP,
    SPRITE_GLOW,
    SPRITE_STAR,
    SPRITE_FLAME,
    SPRITE_STREAK,
    SPRITE_BLADE,
    SPRITE_RIBBON,
} Sprite;

typedef struct {
    float position[3]; /* relative to the camera */
    float u, v;        /* across the sprite, from -1 to 1 */
    float sprite;
    float detail; /* a ring's thickness, as a share of its radius; else a random number below 1 */
    Color color;
} EffectVertex;

/* Triangles, back to front. */
typedef struct {
    LIST(EffectVertex) vertices;
    int first_in_front; /* from this vertex on, they belong with LAYER_IN_FRONT */
} EffectMesh;

struct Effects {
    EffectList lists[FX_KIND_COUNT];
    Random random;
    int64_t tick;
    double clock; /* the world's, which a pause holds */
    bool is_paused;
    int64_t start_tick; /* the world's, as last seen */
    Name level;
    EffectMesh mesh;
    unsigned program, vertex_array, buffer; /* OpenGL's; made by the first effects_draw */
};

/* A pause holds every effect at the end of the last tick that it had. */
static inline double effects_blend(const Effects *effects, double blend) {
    return effects->is_paused ? 1 : blend;
}

/* In seconds. An effect starts at the beginning of the tick that caused it. */
static inline double effect_age(const Effect *effect, double blend) {
    return (effect->age + blend) * TICK_SECONDS;
}

/* How much of its life has gone, from 0 to 1. One with no life shows in full for a tick. */
static inline double effect_progress(const Effect *effect, double blend) {
    double life = effect->command.life;
    return life > 0 ? lesser(1, effect_age(effect, blend) / life) : 0;
}

/* Two unit vectors square to the unit vector `normal` and to each other, turned about it. */
void effect_tangents(Vec3 normal, double degrees, Vec3 *along, Vec3 *across);

/* For the caller to free. NULL if the actor, its window or its socket is not there. */
Trail *trail_create(const World *world, const FxCommand *command);

/* Follows the actor through a tick. False once nothing is left to show. */
bool trail_step(Trail *trail, const World *world, const FxCommand *command);

/* Fills effects->mesh. */
void effects_build_mesh(Effects *effects, const World *world, const Viewer *viewer,
                        const Camera *camera, double blend);

void effects_release_drawing(Effects *effects);
