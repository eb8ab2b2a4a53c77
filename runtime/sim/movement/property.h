/* What a script may write or override on an actor. The newest live override wins; a plain write
   changes the value underneath. */
#pragma once
#include "sim/world/owner.h"

/* The first MOVEMENT_COUNT are the MovementNumbers. */
typedef enum {
    PROPERTY_CAN_MOVE = MOVEMENT_COUNT,
    PROPERTY_USE_CONTROL_ROTATION,
    PROPERTY_INVULNERABLE,
    PROPERTY_SOLID,       /* whether other actors, traces and weapons meet it */
    PROPERTY_LOOK_LOCKED, /* whether its player's aim is ignored */
    PROPERTY_MOVEMENT_MODE,
    PROPERTY_LOCOMOTION,
    PROPERTY_COUNT
} Property;

/* Only flying is chosen; the ground decides between the others. */
typedef enum { MODE_WALKING, MODE_FALLING, MODE_FLYING } MovementMode;

typedef union {
    double number; /* a flag is 0 or 1, and the mode is a MovementMode */
    Name name;     /* PROPERTY_LOCOMOTION */
} PropertyValue;

typedef struct {
    Owner *owner;
    int property;
    PropertyValue value;
} Override;

typedef struct {
    PropertyValue current[PROPERTY_COUNT], underneath[PROPERTY_COUNT];
    LIST(Override) overrides; /* the oldest first */
} Properties;

/* As scripts spell it. */
const char *property_key(int property);

void properties_init(Properties *properties, const Character *character);

void property_write(World *world, Actor *actor, int property, PropertyValue value);

/* On the owner's actor. Replaces the owner's earlier override, and becomes the newest. */
void property_override(World *world, Owner *owner, int property, PropertyValue value);
void property_release(World *world, Owner *owner, int property);
void properties_release_all(World *world, Owner *owner);
