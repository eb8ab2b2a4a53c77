/* The field table of each part, and the kinds of entity that are made of them. To add a field, add
   its row; sim/world/field.h says what a row holds. */
#pragma once
#include "sim/actor/actor.h"

extern const PartField entity_fields[], collider_fields[], walker_fields[], controller_fields[],
    loadout_fields[], animator_fields[];

extern const EntityKind actor_kind, object_entity_kind;
