/* Weapons: content/weapons/NAME.json, joined with content/weapon_montages.json. */
#pragma once
#include "content/kinds/montage.h"
#include "content/rig/rig.h"

struct cJSON;

/* A script class and what it reads as `self.params`: its JSON object, with defaults filled in. */
typedef struct {
    Name class_name; /* NULL for none; an equipment then has the default hooks */
    const struct cJSON *params;
} Behaviour;

typedef struct {
    const Prop *prop;    /* or NULL */
    Name holster_socket; /* NULL hides it while it is put away */
    Name hand_socket;
    Name mirror_socket; /* optional: a second copy shows here while it is in hand, as for gloves */
    Transform place;    /* "offset" and "rotation": the prop in its socket's frame */
    /* "shape": the capsule that a "weapon" window sweeps, in the socket's frame. */
    Vec3 shape_from, shape_to;
    double shape_radius;
    /* Looping clips, each optional, for while it is in hand: on the upper body, and on the arms. */
    Name hold, first_person_hold;
} Attachment;

typedef enum { FIRE_SEMI, FIRE_AUTO } FireType;

typedef struct {
    FireType type;
    double time; /* between shots, at least 0.001 */
    double trace_length, trace_radius;
    double spread; /* the cone's half angle */
    int pellets;
    double damage;    /* of each pellet */
    double knockback; /* passed on in the damage */
    int magazine, reserve;
    bool auto_reload;
    int trigger, reload; /* "trigger" and "reload_action": indices into the input's actions */
} Fire;

/* Each may be NULL. */
typedef struct {
    const Montage *equip, *reload, *fire;
} WeaponMontages;

typedef struct {
    Name name;
    Name tag;
    const Name *carriers; /* "carried_by": characters, whose `weapons` it has been added to */
    int carrier_count;
    Attachment attachment;
    Behaviour equipment;
    Behaviour action;
    Name effects;     /* an Effects class, or NULL */
    const Fire *fire; /* NULL unless it is a gun */
    /* From the tag, each one falling back through the tag's parents. The weapon's own
       equipment.montage, even false, wins over third_person.equip, and whichever results is also
       written into the equipment's params as "montage". */
    WeaponMontages third_person, first_person;
} WeaponType;
