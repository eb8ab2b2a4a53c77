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
    CLASS_TRAIT,
    CLASS_OBJECT,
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

/* "State" and so on, as scripts spell it. */
static inline const char *class_kind_name(ClassKind kind) {
    static const char *const names[CLASS_KIND_COUNT] = {
        [CLASS_STATE] = "State",   [CLASS_EQUIPMENT] = "Equipment", [CLASS_ACTION] = "Action",
        [CLASS_BRAIN] = "Brain",   [CLASS_RULES] = "Rules",         [CLASS_TRAIT] = "Trait",
        [CLASS_OBJECT] = "Object", [CLASS_EFFECTS] = "Effects"};
    return names[kind];
}
