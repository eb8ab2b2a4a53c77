/* Field tables. Each part of an entity is described once, as rows, in sim/fields/. Those rows are
   what scripts read, write and override, what the hash and a recording's outcome cover, what the
   inspector and the HUD's copy show, and what api/ and the reference page say. */
#pragma once
#include "sim/world/owner.h"

typedef struct EntityKind EntityKind;
typedef struct PartField PartField;

/* What a field's values are, with the C type of one that is stored. */
typedef enum {
    HOLDS_OTHER,   /* whatever its `read`, its `hash` or its binding makes of it */
    HOLDS_FLAG,    /* bool */
    HOLDS_INTEGER, /* int */
    HOLDS_NUMBER,  /* double */
    HOLDS_ANGLE,   /* double; what is written is wrapped to within half a turn */
    HOLDS_VECTOR,  /* Vec3 */
    HOLDS_PLACE,   /* Vec3: a point that moves with the entity */
    HOLDS_NAME,    /* Name, or NULL */
    HOLDS_CLIP,    /* Name, of a clip */
    HOLDS_COLOR,   /* uint32_t, as an integer; it reads as "#rrggbb", or nil for 0 */
    HOLDS_CHOICE,  /* int: one of `choices` */
} FieldHolds;

typedef enum {
    FOR_SCRIPTS = 1 << 0,
    FOR_WRITING = 1 << 1,
    FOR_OVERRIDING = 1 << 2,
    FOR_HUD = 1 << 3,
    FOR_INSPECTOR = 1 << 4,
    FOR_HASH = 1 << 5,    /* never for what only the eye sees */
    FOR_OUTCOME = 1 << 6, /* a replay names it when it differs */

    FOR_SHOWING = FOR_SCRIPTS | FOR_HUD | FOR_INSPECTOR,
    FOR_PROPERTY = FOR_SCRIPTS | FOR_WRITING | FOR_OVERRIDING | FOR_INSPECTOR | FOR_HASH,
} FieldUse;

/* A row, with the place of its part in entities of one kind. */
typedef struct {
    const PartField *row;
    size_t part;
} EntityField;

enum { MOST_ENTITY_FIELDS = 128, MOST_FIELD_ITEMS = 64 };

/* Where a field that reads as a table keeps its items, and a colour its text. It needs no initial
 * value. */
typedef struct {
    ValueField items[MOST_FIELD_ITEMS];
    char text[sizeof "#rrggbbaa"];
} FieldRoom;

typedef struct {
    const World *world;
    const Entity *entity;
    FieldRoom *room;
} FieldRead;

typedef struct {
    World *world;
    Entity *entity;
    EntityField field;
    Value value; /* of the field's type, and within its range */
} FieldWrite;

struct PartField {
    const char *key;
    FieldHolds holds;
    unsigned uses; /* FieldUses */
    bool is_stored;
    size_t offset;      /* in the part, if it is stored */
    double initial;     /* of a stored flag or number */
    double least, most; /* what may be written; both 0 is any */
    const char *const *choices;

    /* Each is optional. `read` is what is shown, where that is not simply what is stored; `write`
       takes the place of storing; and `hash`, for what no Value holds, gives 0 for "nothing". */
    Value (*read)(FieldRead at);
    void (*write)(FieldWrite at);
    Hash (*hash)(const Entity *entity);
    /* NULL, with `*most` lowered if need be; or why it cannot be written now: "holds no gun". */
    const char *(*limit)(const Entity *entity, double *most);

    const char *lua_type; /* for editors, where `holds` does not say enough */
    const char *hud_type; /* the same for the HUD's copy, where an entity is its id */
    const char *doc;
};

/* In a row: the field is this member of its part. */
#define STORED_IN(Part, member) .is_stored = true, .offset = offsetof(Part, member)

/* Lists the fields that have all of `uses`, in the order of the tables, and returns how many. */
int fields_list(const EntityKind *kind, unsigned uses, EntityField fields[MOST_ENTITY_FIELDS]);

/* The first with this key and all of `uses`. Its `row` is NULL if there is none. */
EntityField fields_find(const EntityKind *kind, const char *key, unsigned uses);

/* For entity_begin. */
void fields_set_initial(Entity *entity);

/* Adds each field that is FOR_HASH and is not at its initial value. So a new field leaves the hash
   of a game that does not use it as it was, and that game's recordings can still be checked. */
Hash fields_hash(Hash hash, const World *world, const Entity *entity);

/* Nil for one that only its binding can give. The result may borrow from `room`. */
Value field_get(const World *world, const Entity *entity, EntityField field, FieldRoom *room);

/* What the part holds, which for a field with a `read` may not be what is shown. */
Value field_stored(const Entity *entity, EntityField field);

/* For a `write`: stores the value, and says whether that was a change. */
bool field_store(FieldWrite at);
