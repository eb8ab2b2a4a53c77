/* All that the view remembers of the world from tick to tick, and where it puts each thing in a
   frame. It needs no OpenGL. */
#pragma once
#include "script/presentation/presentation.h"
#include "view/stage/arms.h"
#include "view/stage/director.h"
#include "view/stage/follower.h"
#include "view/stage/object_place.h"

/* All zero is empty. */
typedef struct {
    int64_t tick, start_tick;
    double clock; /* the world's, which a pause holds */
    bool started;
    Figures figures;
    Follower follower;
    Director director;
    uintptr_t directed_content; /* only to notice a reload */
    Arms arms;
    EntityId followed; /* an actor, or an object that the inspector has gone to */
    /* Of the frame being drawn, or else of the last tick. */
    Glance glance;
    Transform camera;
    Vec3 aim; /* as in a Vantage */
} Stage;

/* An actor's rig as it is shown. */
typedef struct {
    const Rig *rig; /* NULL for a capsule, which has no `pose` */
    Pose pose;
    Transform place;
    double scale;
    double flash;
} Puppet;

/* Moves on to the world's tick. If that is not the next one, nothing is blended across the gap. */
void stage_step(Stage *stage, const World *world, ActorId followed);

/* Sets `glance`, `camera` and `aim` for a frame, after catching up if a tick was not followed. */
void stage_frame(Stage *stage, const World *world, ActorId followed, Glance glance);

/* After either of those: lets the game's scripts edit the camera of a viewer, which may change
   `glance.first_person`. Returns the sensitivity that they ask for. */
double stage_direct(Stage *stage, const World *world, Presentation *presentation,
                    const Viewer *viewer);

/* Horizontal, at 16:9. */
double stage_field_of_view(const Stage *stage, const World *world);

/* As figures_correct; the camera glides too. */
void stage_correct(Stage *stage, ActorId actor, Vec3 offset);

/* Leaves it empty. */
void stage_free(Stage *stage);

/* Whether the camera is at this actor's eye. */
bool stage_is_inside(const Stage *stage, const Actor *actor);

/* Whether it is drawn. A tint that is wholly see-through hides it too. */
static inline bool stage_shows(const Entity *entity) {
    return !entity->removed && entity->visible && (!entity->tint || entity->tint & 0xff);
}

/* The actor as others see it. */
void stage_body(const Stage *stage, const Actor *actor, Puppet *puppet);

/* What it sees of itself: its first-person arms, or else those of its body. */
void stage_own_arms(const Stage *stage, const Actor *actor, Puppet *puppet);

/* Where a weapon's prop is when it is at a socket. */
bool puppet_prop(const Puppet *puppet, const Weapon *weapon, Name socket, Transform *place);

/* The socket at which the puppet shows one of the actor's weapons, or NULL. */
Name puppet_weapon_socket(const Puppet *puppet, const Actor *actor, const Weapon *weapon);

/* Where a socket of the held weapon's prop, or else of the rig, is on the mesh that is shown. */
bool stage_socket(const Stage *stage, const Actor *actor, const char *socket, Transform *place);
