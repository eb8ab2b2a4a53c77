/* Plain data: a table that leaves a Lua state as text, to be saved, logged or sent. It is JSON of
   booleans, finite numbers, UTF-8 text, lists and objects, in which a vec3 is {"$vec3": [x, y, z]}.
   script/values/values.h writes it and reads it. */
#pragma once
#include "base/maths/vec3.h"

struct cJSON;

#define VECTOR_KEY "$vec3"
#define NO_PLAIN_DATA "{}"

enum { DEEPEST_PLAIN_DATA = 16, LARGEST_PROGRESS = 1 << 20 };

/* Safe on any text: whether it is a list or an object of plain data. */
bool plain_data_is_sound(const char *text);

/* A finite number, in the fewest digits that read back as it. */
typedef struct {
    char text[32];
} PlainNumber;

PlainNumber plain_data_number(double number);

/* cJSON's printing, for the caller to free, but with no number rounded. It spoils the tree. */
char *plain_data_print(struct cJSON *json, bool is_formatted);

/* Whether this part of plain data is a vec3. */
bool plain_data_vector(const struct cJSON *json, Vec3 *vector);
