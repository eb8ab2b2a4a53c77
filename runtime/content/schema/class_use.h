/* The script classes that content names. Loading only notes them; script/ checks them. */
#pragma once
#include "base/memory.h"
#include "base/names.h"

typedef enum {
    CLASS_STATE,
    CLASS_EQUIPMENT,
    CLASS_ACTION,
    CLASS_BRAIN,
    CLASS_RULES,
    CLASS_EFFECTS,
    CLASS_KIND_COUNT
} ClassKind;

/* Somewhere that content names a script class. */
typedef struct {
    ClassKind kind;
    Name name;
    const char *place; /* "content/weapons/sword.json: action.class" */
} ClassUse;

typedef LIST(ClassUse) ClassUses;
