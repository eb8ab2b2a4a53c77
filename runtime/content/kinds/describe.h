/* The field tables, written out for people and for their editors. */
#pragma once

/* The Markdown of docs/reference/content-reference.md, for the caller to free. */
char *content_reference(void);

/* A JSON Schema (draft 7) for one kind of file. It checks keys, types and ranges; only loading
   checks references. */
typedef struct {
    char name[64];    /* "weapons", "game" */
    char pattern[96]; /* a glob of the files that it is for, from the game's folder */
    char *text;       /* for the caller to free */
} ContentSchema;

int content_schema_count(void);
ContentSchema content_schema(int index);
