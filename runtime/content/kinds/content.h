/* A game's JSON as validated, immutable tables. Every reference in a loaded Content is good,
   except to script classes, which script/ checks from `class_uses`. */
#pragma once
#include "base/sources/sources.h"
#include "content/kinds/character.h"
#include "content/kinds/controls.h"
#include "content/kinds/level.h"
#include "content/schema/class_use.h"
#include "content/schema/tables.h"

/* game.json's "camera". */
typedef struct {
    double arm_length, arm_height; /* the arm starts this far above the feet */
    double shoulder;               /* and this far to the right, so the hero hides no target */
    double lag;                    /* seconds to close most of the way on the actor */
    double field_of_view, first_person_field_of_view; /* horizontal, at 16:9 */
} CameraSettings;

enum { OTHERS_PREDICTED, OTHERS_DELAYED };

typedef struct {
    int others;
    double rewind; /* in seconds */
} NetworkSettings;

/* content/game.json */
typedef struct {
    const char *title;
    const Level *start_level;
    const Character *player;
    Name rules; /* a Rules class, or NULL */
    Name equip_state;
    bool friendly_fire;
    CameraSettings camera;
    NetworkSettings network;
} GameSettings;

/* An entry of content/surfaces.json. "default", "concrete" and "character" always exist. */
typedef struct {
    Name name;
    Color color; /* an alpha below 1 is see-through */
    double shine;
    const Name *materials; /* those of model files that count as this surface */
    int material_count;
} Surface;

/* A .wav or .ogg file in content/sounds/. Its bytes are the Sources'. */
typedef struct {
    Name name; /* the file's stem */
    const Source *source;
} Sound;

/* A picture in content/images/, which is decoded when it is first drawn. */
typedef struct {
    Name name; /* its path in that folder, without the ending */
    const Source *source;
} HudImage;

/* Any JSON file, after `extends` and with defaults filled in. */
typedef struct {
    Name name; /* its path under content/ without ".json": "parkour", "weapons/sword" */
    const struct cJSON *json;
    const char *path;
    bool sound;     /* false only from content_load_anyway */
    bool is_parsed; /* if not, `json` is an empty object */
} ContentFile;

typedef struct Content {
    Names *names;
    const Sources *sources;
    GameSettings game;
    Controls controls;
    CONTENT_TABLE(Surface) surfaces;
    CONTENT_TABLE(Level) levels;
    CONTENT_TABLE(Character) characters;
    CONTENT_TABLE(ObjectEntry) objects;
    CONTENT_TABLE(Montage) montages;
    CONTENT_TABLE(WeaponType) weapons;
    CONTENT_TABLE(Rig) rigs;
    CONTENT_TABLE(Prop) props;
    CONTENT_TABLE(Sound) sounds;
    CONTENT_TABLE(HudImage) images;
    CONTENT_TABLE(ContentFile) files;
    LIST(const Rig *) every_rig; /* `rigs`, and then those of characters with model files */
    ClassUses class_uses;
    Problems warnings;    /* what loads, but is probably a mistake */
    bool has_objects;     /* content/objects/ has been read */
    double hurtbox_reach; /* the greatest of any character */
    Region region;
    bool is_borrowed;
} Content;

/* Loads everything under content/. NULL, with every problem found added, if anything is wrong.
   `sources` and `names` must outlast the result. */
Content *content_load(const Sources *sources, Names *names, Problems *problems);

/* For finding further problems: gives a Content even if files are wrong, unless their format is
   unknown. Then only its names, `files`, `class_uses` and what sound files say are to be trusted.
 */
Content *content_load_anyway(const Sources *sources, Names *names, Problems *problems);

/* What content_load would give, made of the tables of `lender`, which must outlast it. NULL if
   those would differ. */
Content *content_borrow(const Content *lender, const Sources *sources);

void content_destroy(Content *content);

/* Reads a level from JSON that a script made; problems are reported against `label`. The level
   and the JSON, which this takes over, are released with `region`. NULL if it is wrong. */
const Level *content_parse_level(const Content *content, struct cJSON *json, const char *label,
                                 Region *region, Problems *problems);

/* The same, for an entry of a level's "objects", which then has no `data` and needs no region. */
bool content_parse_object(const Content *content, struct cJSON *json, const char *label,
                          ObjectEntry *entry, Problems *problems);
