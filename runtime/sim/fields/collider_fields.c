#include "sim/fields/fields.h"

static void write_solid(FieldWrite at) {
    if (field_store(at))
        at.entity->kind->refit(at.world, at.entity);
}

const PartField collider_fields[] = {{"solid", HOLDS_FLAG, FOR_PROPERTY, STORED_IN(Collider, solid),
                                      .initial = true, .write = write_solid,
                                      .doc = "Whether actors, traces and weapons meet it."},
                                     {0}};
