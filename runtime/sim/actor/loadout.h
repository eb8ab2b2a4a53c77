/* The part of an entity that carries weapons. sim/combat/ draws and fires them. */
#pragma once
#include "sim/world/owner.h"

/* One actor's own copy of a weapon that it carries. A pointer to one is good until the end of the
   tick in which it is taken away. */
typedef struct Weapon {
    const WeaponType *type;
    Owner *equipment, *action; /* `action` is NULL if the type has none */
    Name socket;               /* where the attachment is; NULL hides it */
    int ammo, reserve;
} Weapon;

typedef enum { DRAW_NONE, DRAW_STARTED, DRAW_IN_HAND, DRAW_COMPLETE } DrawPhase;

typedef struct {
    LIST(Weapon *) weapons;
    Owner *unarmed_action; /* or NULL */
    DrawPhase draw;
    Name draw_state; /* the state that `equip` asked for, which must see the draw through */
    bool draw_state_entered, swapping;
    double next_shot; /* by the entity's time */
    int held;         /* an index into `weapons`, or -1 */
} Loadout;
