/* A sweep's settings: each --set is an axis, and a point of the grid has one value on each. Points
   are numbered with the last axis changing fastest. */
#pragma once
#include "content/kinds/content.h"

enum { MOST_SETTINGS = 16, MOST_POINTS = 10000 };

typedef struct {
    const char *path;    /* as it was given */
    LIST(char *) values; /* likewise */
    const ContentFile *file;
    LIST(char *) steps;        /* within the file: "fire", "[2]" */
    const struct cJSON *usual; /* what the game has there */
} GridAxis;

typedef struct {
    LIST(GridAxis) axes;
    int point_count;
    Region region;
} Grid;

/* Reads arguments such as "weapons/rifle.fire.damage=8,10", and adds a problem for each that names
   nothing in `content`, which must outlast the grid, or has a value of another type. */
Grid grid_read(const char *const *arguments, int count, const Content *content, Problems *problems);
void grid_free(Grid *grid);

/* The content files that a point changes, as it has them. */
Sources grid_files(const Grid *grid, int point, const Sources *sources, Problems *problems);

/* The options that give just this point, each after a space, for the caller to free. */
char *grid_options(const Grid *grid, int point);
