/* What one call of the `fx` library asks for, checked and with its defaults filled in.
   docs/guides/effects.md says which members each kind uses. */
#pragma once
#include "base/maths/color.h"
#include "sim/data/value.h"

typedef enum {
    FX_FLASH,
    FX_TRACER,
    FX_SHELL,
    FX_PARTICLES,
    FX_DECAL,
    FX_SOUND,
    FX_SHAKE,
    FX_TRAIL,
    FX_RING,
    FX_MUSIC,
    FX_STOP_SOUND,
    FX_KIND_COUNT
} FxKind;

typedef enum {
    PARTICLE_DUST,
    PARTICLE_SPARK,
    PARTICLE_SHARD,
    PARTICLE_DROP,
    PARTICLE_GLOW
} ParticleStyle;

typedef enum { DECAL_HOLE, DECAL_DENT, DECAL_CRACK, DECAL_SCORCH } DecalStyle;

/* Every number is finite. The texts, each of which may be NULL, last as long as the call. */
typedef struct {
    FxKind kind;
    bool placed;    /* whether it has a position; a sound or a shake need not */
    Vec3 position;  /* also a tracer's `from` */
    Vec3 to;        /* a tracer's */
    Vec3 direction; /* also `normal`; of unit length, or zero for a flash that points nowhere */
    Vec3 velocity;
    int style; /* a ParticleStyle or a DecalStyle */
    Color color, end_color;
    double size, end_size; /* across, in centimetres; a ring's radius */
    double length, thickness, life, duration;
    double count, speed, spread, radius, gravity, drag;
    double volume, pitch, variation, strength, range, fade;
    bool loop;
    ActorId actor, object;
    const char *socket, *window, *name;
} FxCommand;

/* "tracer", for fx.tracer. */
const char *fx_kind_name(FxKind kind);
