/* The field tables, written out for people and for their editors. */
#pragma once
#include "content/schema/loader.h"

/* The Markdown of docs/reference/content-reference.md, for the caller to free. `kinds` ends with
 * NULL. */
char *content_reference(const ContentKind *const *kinds);

/* A JSON Schema (draft 7) for one kind of file. It checks keys, types and ranges; only loading
   checks references. */
typedef struct {
    char name[64];    /* "weapons", "game" */
    char pattern[96]; /* a glob of the files that it is for, from the game's folder */
    char *text;       /* for the caller to free */
} ContentSchema;

ContentSchema content_schema(const ContentKind *kind);
