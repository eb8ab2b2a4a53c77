/* From a game's files to Documents: parsing, naming and `extends`. */
#pragma once
#include "content/schema/loader.h"

enum { MOST_EXTENDS = 32 }; /* the files that one can build on, each extending the next */
enum { MOST_EXTENDED_MEGABYTES = 512 }; /* of memory, for all the copies of bases */

/* Fills in the loader's documents. `kinds` ends with NULL, and each that is a single file gets a
 * document even if there is no file. */
void documents_load(Loader *loader, const ContentKind *const *kinds);

/* A file's name without its folder and ending. */
Name documents_stem(Names *names, const char *path);

/* Reports that the files at two paths claim one name. */
void documents_report_clash(Loader *loader, const char *first, const char *second);
