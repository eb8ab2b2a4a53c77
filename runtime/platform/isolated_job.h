/* Work that may crash or never end, such as a library's reading of a damaged file, done in a child
   process. The child builds its result in memory that both processes see at the same address, so
   the result may hold pointers into itself and nothing is copied back. */
#pragma once
#include "base/text.h"

typedef struct IsolatedJob IsolatedJob;

/* Runs in the child, where it need free nothing. Returns something from isolated_alloc. */
typedef const void *IsolatedWork(IsolatedJob *job, const void *context);

/* Runs the job and waits for it. NULL if it failed, crashed or passed a limit on time or memory;
   `*failure` is then the reason, safe to show, for the caller to free. */
IsolatedJob *isolated_run(IsolatedWork *work, const void *context, char **failure);
const void *isolated_result(const IsolatedJob *job);

/* Takes a IsolatedJob; its type suits region_adopt and asset_cache_put. */
void isolated_destroy(void *job);

/* The rest are for the job. This gives `count` zeroed items. */
void *isolated_alloc(IsolatedJob *job, size_t count, size_t size) __attribute__((returns_nonnull));

/* A copy of text from the file, which may hold any bytes, as text_printable spells it. */
const char *isolated_text(IsolatedJob *job, const char *text);

_Noreturn void isolated_fail(IsolatedJob *job, const char *format, ...) PRINTF_LIKE(2, 3);
_Noreturn void isolated_fail_for_memory(IsolatedJob *job);
