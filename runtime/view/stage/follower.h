/* The camera that follows an actor: at its eye, or on a lagging arm that shortens at walls. When
   that would lose the actor, it steps clear of the body and turns toward it. */
#pragma once
#include "script/presentation/camera_shot.h"
#include "view/stage/figure.h"
#include "view/stage/object_place.h"

/* How far the game's scripts have taken the camera from its own. All zero is nowhere. */
typedef struct {
    Vec3 shift; /* of the pivot */
    double yaw, pitch, arm_length, shoulder, field_of_view;
    double placed, aimed; /* how much the next two count, from 0 to 1 */
    Vec3 position, look_at;
    bool through_walls;
} Framing;

/* All zero has followed nobody. */
typedef struct {
    EntityId subject;
    Framing framing;
    double extra_length;        /* of the arm, to take in an object */
    double rise;                /* of the object that the actor rides, in the last tick */
    Vec3 feet;                  /* the actor's, at the last tick */
    Vec3 anchor_before, anchor; /* the same, lagging */
    Tween eye_height;
    Tween shoulder, reach; /* the shares of the offset and of the arm that walls allow */
    bool has_settled;      /* until then, nothing below is eased */
    int way_out;           /* the direction in which it last stepped clear */
    Vec3 sidestep_before, sidestep;
    Tween yaw_to_actor, pitch_to_actor;
    double yaw, pitch; /* the actor's aim */
    /* How far something other than the player turned it in the last tick. */
    double yaw_turn, pitch_turn;
    bool has_input; /* whether the player has given the coming tick this aim: */
    double input_yaw, input_pitch;
} Follower;

/* Looking around a game that is not live, which no script can lock. All zero is none. */
typedef struct {
    double yaw, pitch;
    double stretch; /* the share of its length that is added to the arm */
} Orbit;

/* What a frame adds to the last tick. */
typedef struct {
    double blend;
    double yaw, pitch; /* the player's looking that no tick has had yet */
    bool first_person;
    Orbit orbit;
} Glance;

/* Tells it what the coming tick has been given. */
void follower_note_input(Follower *follower, const InputFrame *frame);

/* Moves on by a tick. With no `actor` it stays where it was, or else at the level's start. A pause
   holds its lag. */
void follower_step(Follower *follower, const World *world, const Actor *actor, const Figure *figure,
                   bool is_paused);

/* In place of that: looks at an object, from the side on which it already is. */
void follower_visit(Follower *follower, const World *world, const Object *object);

/* What it would show with no `framing` and no orbit, before it meets any wall. Its `position` and
   `look_at` are the actor's feet. */
CameraShot follower_plain_shot(const Follower *follower, const World *world, const Actor *actor,
                               Glance glance);

typedef struct {
    Transform camera; /* looking along its +X; never inside a solid unless the actor is */
    Vec3 aim;         /* the way that it would look, had no wall or script turned it */
} Vantage;

Vantage follower_place(const Follower *follower, const World *world, const Actor *actor,
                       const Figure *figure, Glance glance);
