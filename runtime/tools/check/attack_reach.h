/* The space that an attack's windows sweep, worked out from its clips with no play. */
#pragma once
#include "base/maths/box.h"
#include "content/kinds/character.h"

typedef struct {
    const Montage *montage;
    int section;              /* where it starts; it goes on through those that are linked */
    const char *window;       /* or NULL for every one that sweeps */
    const WeaponType *weapon; /* in hand, or NULL */
} AttackSweep;

/* About all that it sweeps, from where the character stood as it began, with X forward. Root motion
   counts, and the aim is level. Empty if it sweeps nothing, or needs a weapon and has none. */
Box attack_reach(AttackSweep attack, const Character *character);
