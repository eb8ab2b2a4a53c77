#include "view/render/world_parts.h"
#include "sim/combat/projectile.h"
#include "view/render/skins.h"
#include "view/render/wall_cuts.h"
#include <assert.h>

#define WEAPON_REACH 150.0 /* how far past its capsule an actor may show */
#define NEARBY 1500.0      /* within this, even an actor out of sight casts a shadow */
#define LEAST_POSED_SIZE 6 /* in the canvas's units; a smaller actor is drawn as its capsule */

/* The camera's distance from the hero's capsule over which the hero fades away. */
#define FADE_START 50.0
#define FADE_END 8.0

static void add_capsule(Parts *parts, const Actor *actor, Transform place, Look look) {
    Shape shape = actor_shape(actor);
    double width = 2 * shape.radius, height = 2 * greater(shape.half_height, shape.radius);
    Part body = {PART_CAPSULE, .place = {{0, 0, height / 2}, QUAT_IDENTITY},
                 .size = {width, width, height}, .tinted = true};
    Part visor = {PART_BOX, .place = {{width * 0.35, 0, height - width / 2}, QUAT_IDENTITY},
                  .size = {width * 0.4, width * 0.6, width * 0.2}, .color = {0.1F, 0.1F, 0.12F, 1},
                  .shine = 0.8};
    look.scale = 1;
    parts_add(parts, &body, place, &look);
    parts_add(parts, &visor, place, &look);
}

static void add_rig(Parts *parts, const Puppet *puppet, bool arms_only, const Look *look) {
    if (puppet->rig->skin && !arms_only)
        skins_add(parts_skins(parts), puppet->rig->skin, puppet->place, &puppet->pose, look,
                  (Color){0});
    for (int i = 0; i < puppet->rig->part_count; i++) {
        const Part *part = &puppet->rig->parts[i];
        if (arms_only && !arms_has_bone(puppet->rig, part->bone))
            continue;
        Transform bone = puppet->pose.bones[part->bone];
        bone.position = vec3_scale(bone.position, puppet->scale);
        parts_add(parts, part, transform_mul(puppet->place, bone), look);
    }
}

static void add_weapon(Parts *parts, const Puppet *puppet, const Actor *actor, const Weapon *weapon,
                       const Look *look) {
    const Attachment *attachment = &weapon->type->attachment;
    Name socket = puppet_weapon_socket(puppet, actor, weapon);
    bool is_in_hand = socket == attachment->hand_socket;
    if (look->layer == LAYER_IN_FRONT && !is_in_hand)
        return;
    Transform place;
    if (puppet_prop(puppet, weapon, socket, &place))
        parts_add_prop(parts, attachment->prop, place, look);
    if (is_in_hand && puppet_prop(puppet, weapon, attachment->mirror_socket, &place))
        parts_add_prop(parts, attachment->prop, place, look);
}

static void add_puppet(Parts *parts, const Puppet *puppet, const Actor *actor, Layer layer,
                       double opacity, WallCuts cuts) {
    const Model *model = &actor->character->model;
    Look look = {puppet->scale, model->color,   puppet->flash,
                 opacity,       .layer = layer, .dye = color_unpacked(actor->entity.tint)};
    look.cut = cuts.body;
    if (!puppet->rig) {
        if (layer != LAYER_IN_FRONT)
            add_capsule(parts, actor, puppet->place, look);
        return;
    }
    add_rig(parts, puppet, layer == LAYER_IN_FRONT && puppet->rig != model->first_person, &look);
    for (int i = 0; i < actor->loadout.weapons.count; i++) {
        const Weapon *weapon = actor->loadout.weapons.items[i];
        assert(weapon);
        look.cut = weapon == actor_weapon(actor) ? cuts.weapon : (Cut){0};
        add_weapon(parts, puppet, actor, weapon, &look);
    }
}

/* Whoever the camera is about to enter fades, so that nobody is seen from within. */
static double opacity_of(const Actor *actor, Vec3 feet, const Camera *camera) {
    Shape shape = actor_shape(actor);
    double top = greater(2 * shape.half_height - shape.radius, shape.radius);
    Vec3 nearest = vec3_raised(feet, clamp(camera->position.z - feet.z, shape.radius, top));
    double gap = vec3_distance(nearest, camera->position) - shape.radius;
    return clamp((gap - FADE_END) / (FADE_START - FADE_END), 0, 1);
}

static void add_actor(const Stage *stage, const World *world, const Actor *actor,
                      const Camera *camera, Parts *parts) {
    Shape shape = actor_shape(actor);
    Vec3 center = actor_center(actor);
    double distance = vec3_distance(center, camera->position);
    double radius = shape.half_height + WEAPON_REACH * actor->character->model.scale;
    if (distance > NEARBY && !camera_sees(camera, center, radius))
        return;
    if (2 * shape.half_height * camera_focal_length(camera) < LEAST_POSED_SIZE * distance) {
        Look look = LOOK_PLAIN;
        look.tint = actor->character->model.color;
        look.dye = color_unpacked(actor->entity.tint);
        add_capsule(parts, actor, transform_upright(actor->entity.position, actor->entity.yaw),
                    look);
        return;
    }
    Puppet puppet;
    stage_body(stage, actor, &puppet);
    bool is_inside = stage_is_inside(stage, actor);
    /* From the eye, an enemy at arm's length must stay solid. */
    double opacity =
        stage->glance.first_person ? !is_inside : opacity_of(actor, puppet.place.position, camera);
    add_puppet(parts, &puppet, actor, opacity > 0 ? LAYER_WORLD : LAYER_SHADOW_ONLY, opacity,
               wall_cuts_find(&puppet, world, actor));
    if (is_inside) {
        stage_own_arms(stage, actor, &puppet);
        add_puppet(parts, &puppet, actor, LAYER_IN_FRONT, 1, (WallCuts){0});
    }
}

static void add_projectile(const Stage *stage, const World *world, const Projectile *projectile,
                           Parts *parts) {
    const Prop *prop =
        projectile->prop ? content_find(world->content->props, projectile->prop) : NULL;
    if (!prop)
        return;
    Vec3 direction = projectile->direction;
    double pitch = atan2_degrees(direction.z, vec3_length(vec3_flat(direction)));
    Transform place = {
        vec3_lerp(projectile->previous_position, projectile->position, stage->glance.blend),
        quat_from_angles(pitch, vec3_yaw(direction), 0)};
    parts_add_prop(parts, prop, place, &LOOK_PLAIN);
}

static void add_object(const Stage *stage, const World *world, const Object *object, Parts *parts,
                       Scenery *scenery) {
    const ObjectEntry *form = &object->form;
    if (!form->prop && !form->skin && !form->has_solid)
        return;
    Transform place = object_place(object, stage->glance.blend);
    Look look = LOOK_PLAIN;
    look.dye = color_unpacked(object->entity.tint);
    const Prop *prop = form->prop ? content_find(world->content->props, form->prop) : NULL;
    Solid solid = form->solid;
    if (prop) {
        parts_add_prop(parts, prop, place, &look);
    } else if (form->skin) {
        skins_add(parts_skins(parts), form->skin, place, NULL, &look, (Color){0});
    } else if (form->has_solid && solid.skin) {
        place = transform_mul(place, transform_upright(solid.form.center, solid.form.yaw));
        skins_add(parts_skins(parts), solid.skin, place, NULL, &look, solid.color);
    } else if (form->has_solid) {
        solid.color = look.dye.a > 0 ? look.dye : solid.color;
        scenery_add(scenery, world->content, &solid, place,
                    transform_upright(form->position, form->yaw));
    }
}

static void add_mesh_solids(const Level *level, Parts *parts) {
    for (int i = 0; i < level->mesh_count; i++) {
        const Solid *solid = level->meshes[i];
        skins_add(parts_skins(parts), solid->skin,
                  transform_upright(solid->form.center, solid->form.yaw), NULL, &LOOK_PLAIN,
                  solid->color);
    }
}

void world_parts_add(const Stage *stage, const World *world, const Camera *camera, Parts *parts,
                     Scenery *scenery) {
    for (int i = 0; i < world->actors.count; i++)
        if (stage_shows(&world->actors.items[i]->entity))
            add_actor(stage, world, world->actors.items[i], camera, parts);
    for (int i = 0; i < world->objects.count; i++)
        if (stage_shows(&world->objects.items[i]->entity))
            add_object(stage, world, world->objects.items[i], parts, scenery);
    for (int i = 0; i < world->projectiles.count; i++)
        if (world->projectiles.items[i])
            add_projectile(stage, world, world->projectiles.items[i], parts);
    add_mesh_solids(world->level, parts);
}
