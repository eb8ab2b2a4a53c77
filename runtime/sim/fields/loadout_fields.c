#include "sim/combat/gun.h"
#include "sim/fields/fields.h"
#include <assert.h>

static Weapon *weapon_of(const Entity *entity) {
    return actor_weapon(actor_of(entity));
}

/* NULL unless the weapon in hand is one. */
static Weapon *gun_of(const Entity *entity) {
    return weapon_of(entity) && weapon_of(entity)->type->fire ? weapon_of(entity) : NULL;
}

static Value read_weapon(FieldRead at) {
    return value_text(weapon_of(at.entity) ? weapon_of(at.entity)->type->name : NULL);
}

static Value read_weapon_tag(FieldRead at) {
    return value_text(weapon_of(at.entity) ? weapon_of(at.entity)->type->tag : NULL);
}

static Value read_weapons(FieldRead at) {
    const Loadout *loadout = &actor_of(at.entity)->loadout;
    assert(loadout->weapons.count <= MOST_FIELD_ITEMS);
    for (int i = 0; i < loadout->weapons.count; i++)
        at.room->items[i] = (ValueField){NULL, value_text(loadout->weapons.items[i]->type->name)};
    return value_table(at.room->items, loadout->weapons.count);
}

static Value read_equipped(FieldRead at) {
    return value_flag(actor_of(at.entity)->loadout.draw == DRAW_COMPLETE);
}

static Value read_ammo(FieldRead at) {
    return gun_of(at.entity) ? value_integer(gun_of(at.entity)->ammo) : (Value){0};
}

static Value read_reserve(FieldRead at) {
    return gun_of(at.entity) ? value_integer(gun_of(at.entity)->reserve) : (Value){0};
}

static Value read_magazine(FieldRead at) {
    return gun_of(at.entity) ? value_integer(gun_of(at.entity)->type->fire->magazine) : (Value){0};
}

static Value read_spread(FieldRead at) {
    return gun_of(at.entity) ? value_number(gun_of(at.entity)->type->fire->spread) : (Value){0};
}

static Value read_reloading(FieldRead at) {
    return value_flag(gun_reload_playback(actor_of(at.entity)) != NULL);
}

static const char *limit_reserve(const Entity *entity, double *most) {
    *most = LARGEST_NUMBER;
    return gun_of(entity) ? NULL : "holds no gun";
}

static const char *limit_ammo(const Entity *entity, double *most) {
    const char *refusal = limit_reserve(entity, most);
    if (!refusal)
        *most = gun_of(entity)->type->fire->magazine;
    return refusal;
}

static void write_ammo(FieldWrite at) {
    weapon_of(at.entity)->ammo = (int)at.value.integer;
}

static void write_reserve(FieldWrite at) {
    weapon_of(at.entity)->reserve = (int)at.value.integer;
}

static Hash hash_weapons(const Entity *entity) {
    const Loadout *loadout = &actor_of(entity)->loadout;
    Hash hash = hash_integer(hash_integer(0, loadout->held), loadout->draw);
    for (int i = 0; i < loadout->weapons.count; i++) {
        const Weapon *weapon = loadout->weapons.items[i];
        hash = hash_text(hash_text(hash, weapon->type->name), weapon->socket);
        hash = hash_integer(hash_integer(hash, weapon->ammo), weapon->reserve);
    }
    return hash;
}

const PartField loadout_fields[] = {
    {"weapons", HOLDS_OTHER, FOR_SCRIPTS | FOR_HUD | FOR_HASH, .read = read_weapons,
     .hash = hash_weapons, .lua_type = "string[]", .doc = "Every weapon that it carries."},
    {"weapon", HOLDS_NAME, FOR_SHOWING | FOR_OUTCOME, .read = read_weapon,
     .doc = "The weapon in hand, or being drawn."},
    {"weapon_tag", HOLDS_NAME, FOR_SCRIPTS | FOR_HUD, .read = read_weapon_tag,
     .doc = "That weapon's tag."},
    {"equipped", HOLDS_FLAG, FOR_SCRIPTS | FOR_HUD, .read = read_equipped,
     .doc = "Whether the draw is complete."},
    {"equipment", HOLDS_OTHER, FOR_SCRIPTS, .lua_type = "Equipment?",
     .doc = "The instance for the weapon in hand."},
    {"ammo", HOLDS_INTEGER, FOR_SHOWING | FOR_WRITING | FOR_OUTCOME, .read = read_ammo,
     .write = write_ammo, .limit = limit_ammo, .lua_type = "integer?",
     .doc = "Rounds in the magazine; nil unless it holds a gun."},
    {"reserve", HOLDS_INTEGER, FOR_SHOWING | FOR_WRITING, .read = read_reserve,
     .write = write_reserve, .limit = limit_reserve, .lua_type = "integer?",
     .doc = "Rounds left for reloading."},
    {"magazine", HOLDS_INTEGER, FOR_HUD, .read = read_magazine, .lua_type = "integer?",
     .doc = "The rounds that its gun holds."},
    {"spread", HOLDS_NUMBER, FOR_HUD, .read = read_spread, .lua_type = "number?",
     .doc = "The half angle of its gun's cone."},
    {"reloading", HOLDS_FLAG, FOR_SCRIPTS | FOR_HUD, .read = read_reloading,
     .doc = "Whether the reload montage is playing."},
    {"next_shot", HOLDS_NUMBER, FOR_HASH, STORED_IN(Loadout, next_shot)},
    {0}};
