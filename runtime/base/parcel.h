/* Work that may crash or never end, such as a library's reading of a damaged file, done in a child
   process. The child builds its result in memory that both processes see at the same address, so
   the result may hold pointers into itself and nothing is copied back. */
#pragma once
#include "base/text.h"

enum { PARCEL_MOST_SECONDS = 30, PARCEL_MOST_MEGABYTES = 1024 };

typedef struct Parcel Parcel;

/* Runs in the child, where it need free nothing. Returns something from parcel_alloc. */
typedef const void *ParcelJob(Parcel *parcel, const void *context);

/* Runs the job and waits for it. NULL if it failed, crashed or passed a limit; `*failure` is then
   the reason, for the caller to free. */
Parcel *parcel_make(ParcelJob *job, const void *context, char **failure);
const void *parcel_result(const Parcel *parcel);

/* Takes a Parcel; its type suits region_adopt and shelf_put. */
void parcel_destroy(void *parcel);

/* For the job: `count` zeroed items; a copy of text; and giving up. */
void *parcel_alloc(Parcel *parcel, size_t count, size_t size) __attribute__((returns_nonnull));
const char *parcel_text(Parcel *parcel, const char *text);
_Noreturn void parcel_fail(Parcel *parcel, const char *format, ...) PRINTF_LIKE(2, 3);
