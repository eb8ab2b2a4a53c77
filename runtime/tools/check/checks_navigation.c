#include "tools/check/checks_navigation.h"
#include "sim/navigation/meshes.h"
#include "sim/world/object.h"
#include <cjson/cJSON.h>
#include <stdlib.h>

/* Something that a level places, and the character who should be able to stand there. */
typedef struct {
    const char *list, *key;
    int index; /* or -1 for one that is known by its name */
    Name name;
    Vec3 point;
    const Character *character;
    bool is_link, is_checked;
} Standpoint;

typedef LIST(Standpoint) Standpoints;

static bool uses_navigation(const Sources *sources) {
    static const char *const calls[] = {"world.path", "world.walkable", "world.random_walkable"};
    for (int i = 0; i < sources->count; i++) {
        const Source *source = sources->items[i];
        for (int j = 0; j < COUNT_OF(calls); j++)
            if (text_starts_with(source->path, "scripts/") && strstr(source->bytes, calls[j]))
                return true;
    }
    return false;
}

static Standpoints spots_of(const Content *content, const Level *level) {
    const Character *player = content->game.player;
    Standpoints spots = {0};
    for (int i = 0; i < level->actor_count; i++)
        list_push(&spots, (Standpoint){"actors", "position", i, .point = level->actors[i].position,
                                       .character = content_find(content->characters,
                                                                 level->actors[i].character)});
    for (int i = 0; player && i < level->marker_count; i++) {
        const Marker *marker = &level->markers[i];
        /* It is in `data` so that an empty in Blender can have it too. */
        if (!cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(marker->data, "off_ground")))
            list_push(&spots, (Standpoint){"markers", NULL, -1, marker->name, marker->position,
                                           .character = player});
    }
    for (int i = 0; player && i < 2 * level->link_count; i++) {
        const LevelLink *link = &level->links[i / 2];
        list_push(&spots, (Standpoint){"links", i % 2 ? "to" : "from", i / 2, NULL,
                                       i % 2 ? link->to : link->from, player, .is_link = true});
    }
    return spots;
}

/* With each object where it starts. */
static NavSolids solids_of(const Content *content, const Level *level) {
    NavSolids solids = {0};
    for (int i = 0; i < level->solid_count; i++)
        list_push(&solids, meshes_solid(&level->solids[i], level->solids[i].form));
    for (int i = 0; i < level->object_count; i++) {
        const ObjectEntry *entry = &level->objects[i];
        const ObjectEntry *file = entry->type ? content_find(content->objects, entry->type) : NULL;
        Object object = {.form = object_entry_filled(entry, file)};
        SolidForm form = object_solid_at(&object, entry->position, entry->yaw).solid;
        if (object.form.has_solid)
            list_push(&solids, meshes_solid(&object.form.solid, form));
    }
    return solids;
}

static void warn_of(const Level *level, const Standpoint *spot, Problems *warnings) {
    char *place = spot->name ? text_format("%s: \"%s\"", spot->list, spot->name)
                             : text_format("%s[%d].%s: this", spot->list, spot->index, spot->key);
    problems_add(warnings,
                 "content/levels/%s.json: %s is not on ground that \"%s\" can walk on, so no path "
                 "%s%s",
                 level->name, place, spot->character->name,
                 spot->is_link ? "uses the link" : "starts or ends there",
                 spot->name ? "; if that is meant, put \"off_ground\": true in its data" : "");
    free(place);
}

static bool has_body(const Standpoint *spot, const NavBody *body) {
    NavBody own = meshes_body(spot->character, spot->character->movement);
    return own.radius == body->radius && own.height == body->height &&
           own.step_height == body->step_height && own.max_slope == body->max_slope;
}

/* Checks every spot that is for a character of the source's size. */
static void check_size(const Level *level, NavSource source, Scene scene, Standpoints *spots,
                       Problems *warnings) {
    BoxTree near = box_tree_create(spots->count);
    for (int i = 0; i < spots->count; i++) {
        Vec3 point = spots->items[i].point;
        if (has_body(&spots->items[i], &source.body))
            *box_tree_item(&near, i) = box_grown((Box){point, point}, 8 * source.body.radius);
    }
    box_tree_finish(&near);
    source.only = &near;
    NavMesh *mesh = nav_bake(&source, NULL, 0);
    for (int i = 0; i < spots->count; i++) {
        Standpoint *spot = &spots->items[i];
        if (!has_body(spot, &source.body))
            continue;
        spot->is_checked = true;
        if (mesh->is_too_large)
            problems_add(warnings,
                         "content/levels/%s.json: solids: these are past the limit of navigation "
                         "for \"%s\", so each of its paths is refused",
                         level->name, spot->character->name);
        else if (spot->is_link
                     ? nav_link_end(mesh, spot->point).polygon < 0
                     : !meshes_foothold(mesh, scene, spot->point, source.body.height, true)
                            .is_joined)
            warn_of(level, spot, warnings);
    }
    nav_mesh_destroy(mesh);
    box_tree_free(&near);
}

static void check_level(const Content *content, const Level *level, Problems *warnings) {
    Standpoints spots = spots_of(content, level);
    if (spots.count == 0)
        return;
    NavSolids solids = solids_of(content, level);
    NavSource source = {.solids = solids.items, .solid_count = solids.count};
    Geometry *geometry = nav_source_geometry(&source);
    for (int i = 0; i < spots.count; i++) {
        source.body = meshes_body(spots.items[i].character, spots.items[i].character->movement);
        if (!spots.items[i].is_checked)
            check_size(level, source, (Scene){.geometry = geometry}, &spots, warnings);
    }
    geometry_destroy(geometry);
    free(solids.items);
    free(spots.items);
}

void checks_navigation(const Sources *sources, const Content *content, Problems *warnings) {
    if (!uses_navigation(sources))
        return;
    for (int i = 0; i < content->levels.count; i++)
        check_level(content, &content->levels.items[i], warnings);
}
