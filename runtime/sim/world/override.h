/* Setting, overriding and multiplying an entity's fields. */
#pragma once
#include "sim/world/field.h"

/* The newest override of a field wins, and a plain write changes the value underneath. Every factor
   applies on top of that, within the field's range. */
typedef struct {
    Owner *owner; /* NULL for the value underneath, which is kept here while it is covered */
    EntityField field;
    Value value;
    bool is_factor;
} Override;

/* What a field would hold with no override. */
Value field_underneath(const Entity *entity, EntityField field);

/* Any text in the value must be a Name, or one of the field's `choices`. */
void field_set(World *world, Entity *entity, EntityField field, Value value);

/* On the owner's entity. Replaces the owner's earlier override, and becomes the newest. */
void field_override(World *world, Owner *owner, EntityField field, Value value);

/* The same, for a number's factor. */
void field_multiply(World *world, Owner *owner, EntityField field, double factor);

/* Ends the owner's override and its factor. */
void field_release(World *world, Owner *owner, EntityField field);
void fields_release_all(World *world, Owner *owner);
