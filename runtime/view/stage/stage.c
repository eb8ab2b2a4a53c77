#include "view/stage/stage.h"
#include "sim/animation/grip.h"
#include <stdlib.h>

static void place_camera(Stage *stage, const World *world) {
    const Actor *actor = actor_find(world, stage->followed);
    Figure room;
    const Figure *figure = actor ? figures_find(&stage->figures, actor, &room) : NULL;
    Vantage vantage = follower_place(&stage->follower, world, actor, figure, stage->glance);
    stage->camera = vantage.camera;
    stage->aim = vantage.aim;
}

static void follow(Stage *stage, const World *world, EntityId followed, bool is_paused) {
    const Actor *actor = actor_find(world, followed);
    if (followed != stage->followed)
        stage->arms = (Arms){0};
    stage->followed = followed;
    Figure room;
    const Figure *figure = actor ? figures_find(&stage->figures, actor, &room) : NULL;
    if (object_find(world, followed))
        follower_visit(&stage->follower, world, object_find(world, followed));
    else
        follower_step(&stage->follower, world, actor, figure, is_paused);
    if (actor)
        arms_step(&stage->arms, actor);
}

void stage_step(Stage *stage, const World *world, ActorId followed) {
    bool is_cut =
        !stage->started || world->tick != stage->tick + 1 || world->start_tick != stage->start_tick;
    bool is_paused = !is_cut && world->clock.now == stage->clock;
    if (is_cut) {
        stage->figures.count = 0;
        stage->follower = (Follower){0};
        stage->director = (Director){0};
        stage->arms = (Arms){0};
    }
    stage->started = true;
    stage->tick = world->tick;
    stage->start_tick = world->start_tick;
    stage->clock = world->clock.now;
    figures_step(&stage->figures, world, is_paused);
    follow(stage, world, followed, is_paused);
    stage->glance = (Glance){.blend = 1, .first_person = stage->glance.first_person};
    place_camera(stage, world);
}

void stage_frame(Stage *stage, const World *world, ActorId followed, Glance glance) {
    if (!stage->started || world->tick != stage->tick)
        stage_step(stage, world, followed);
    else if (followed != stage->followed)
        follow(stage, world, followed, false);
    stage->glance = glance;
    place_camera(stage, world);
}

static double usual_field_of_view(const World *world, bool first_person) {
    const CameraSettings *settings = &world->content->game.camera;
    return first_person ? settings->first_person_field_of_view : settings->field_of_view;
}

double stage_field_of_view(const Stage *stage, const World *world) {
    return clamp(usual_field_of_view(world, stage->glance.first_person) +
                     stage->follower.framing.field_of_view,
                 1, 170);
}

double stage_direct(Stage *stage, const World *world, Presentation *presentation,
                    const Viewer *viewer) {
    Glance *glance = &stage->glance;
    glance->first_person = viewer->first_person;
    CameraShot plain =
        follower_plain_shot(&stage->follower, world, actor_find(world, stage->followed), *glance);
    plain.field_of_view = usual_field_of_view(world, plain.first_person);
    plain.sensitivity = 1;
    plain.blend = USUAL_BLEND;
    CameraShot wanted = plain;
    if (!object_find(world, stage->followed))
        presentation_update_camera(presentation, world, viewer, glance->blend, &wanted);
    /* Whoever looks around a stopped game is to see more than one fixed shot. */
    if (glance->orbit.yaw != 0 || glance->orbit.pitch != 0 || glance->orbit.stretch != 0)
        wanted.has_position = wanted.has_look_at = false, wanted.blend = 0;
    glance->first_person = wanted.first_person && !wanted.has_position;
    double usual = usual_field_of_view(world, glance->first_person);
    if (wanted.field_of_view == plain.field_of_view)
        wanted.field_of_view = usual;
    plain.field_of_view = usual;
    double time = (double)world->tick - 1 + glance->blend;
    /* A save shows at once while time stands still. */
    if (time == stage->director.time && (uintptr_t)world->content != stage->directed_content)
        wanted.blend = 0;
    stage->directed_content = (uintptr_t)world->content;
    stage->follower.framing = director_blend(&stage->director, &plain, &wanted, time);
    place_camera(stage, world);
    return wanted.sensitivity;
}

void stage_correct(Stage *stage, ActorId actor, Vec3 offset) {
    if (figures_correct(&stage->figures, actor, offset) && actor == stage->follower.subject)
        stage->follower.feet = vec3_sub(stage->follower.feet, offset);
}

void stage_free(Stage *stage) {
    free(stage->figures.items);
    *stage = (Stage){.glance.first_person = stage->glance.first_person};
}

bool stage_is_inside(const Stage *stage, const Actor *actor) {
    return stage->glance.first_person && actor->entity.id == stage->followed;
}

/* A model file's arms cannot be cut from its body, so from the eye its lender's are shown. */
static const Rig *rig_with_arms(const Actor *actor) {
    const Rig *rig = actor->character->model.rig;
    return rig && rig->lender ? rig->lender : rig;
}

static Transform scaled_within(const Puppet *puppet, Transform outer, Transform inner) {
    inner.position = vec3_scale(inner.position, puppet->scale);
    return transform_mul(outer, inner);
}

static bool puppet_socket(const Puppet *puppet, Name socket, Transform *place) {
    const Socket *found = puppet->rig ? rig_socket(puppet->rig, socket) : NULL;
    if (found)
        *place = scaled_within(puppet, puppet->place, pose_socket(&puppet->pose, found));
    return found;
}

/* On its carrier's socket as that is shown, cross-fades and all. */
static void place_carried(const Stage *stage, const Grip *grip, Transform *place) {
    Puppet carrier;
    Transform socket;
    stage_body(stage, actor_of(grip->owned.owner->entity), &carrier);
    if (puppet_socket(&carrier, grip->socket, &socket))
        *place = transform_mul(socket, transform_upright(grip->offset, grip->yaw));
}

static void pose_body(const Stage *stage, const Actor *actor, bool aims, Puppet *puppet) {
    Figure room;
    const Figure *figure = figures_find(&stage->figures, actor, &room);
    double blend = stage->glance.blend;
    puppet->rig = aims ? actor->character->model.rig : rig_with_arms(actor);
    puppet->scale = actor->character->model.scale;
    puppet->place = figure_place(figure, actor, blend);
    if (actor->walker.grip)
        place_carried(stage, actor->walker.grip, &puppet->place);
    puppet->flash = tween_at(figure->flash, blend);
    if (puppet->rig)
        figure_pose(figure, puppet->rig, blend, aims ? tween_at(figure->pitch, blend) : 0,
                    &puppet->pose);
}

void stage_body(const Stage *stage, const Actor *actor, Puppet *puppet) {
    pose_body(stage, actor, true, puppet);
}

void stage_own_arms(const Stage *stage, const Actor *actor, Puppet *puppet) {
    const Rig *rig = arms_rig(actor);
    if (rig) {
        puppet->rig = rig;
        puppet->scale = 1;
        arms_pose(&stage->arms, rig, stage->glance.blend, &puppet->pose);
    } else {
        pose_body(stage, actor, false, puppet);
        double eye_height = tween_at(stage->follower.eye_height, stage->glance.blend);
        if (puppet->rig)
            arms_borrow(&puppet->pose, puppet->rig, eye_height / puppet->scale);
    }
    puppet->flash = 0;
    puppet->place = transform_mul(stage->camera, arms_sway(&stage->arms, stage->glance.blend));
}

bool puppet_prop(const Puppet *puppet, const Weapon *weapon, Name socket, Transform *place) {
    if (!weapon->type->attachment.prop || !puppet_socket(puppet, socket, place))
        return false;
    *place = scaled_within(puppet, *place, weapon->type->attachment.place);
    return true;
}

Name puppet_weapon_socket(const Puppet *puppet, const Actor *actor, const Weapon *weapon) {
    if (puppet->rig == actor->character->model.rig || puppet->rig == rig_with_arms(actor))
        return weapon->socket;
    /* The arms have no holster: their draw brings the weapon up from out of sight. */
    return weapon == actor_weapon(actor) ? weapon->type->attachment.hand_socket : NULL;
}

static const Socket *socket_called(const Socket *sockets, int count, const char *text) {
    for (int i = 0; i < count; i++)
        if (!strcmp(sockets[i].name, text))
            return &sockets[i];
    return NULL;
}

static bool socket_of(const Puppet *puppet, const Actor *actor, const char *text, bool is_own_arms,
                      Transform *place) {
    const Weapon *weapon = actor_weapon(actor);
    const Prop *prop = weapon ? weapon->type->attachment.prop : NULL;
    const Socket *found = prop ? socket_called(prop->sockets, prop->socket_count, text) : NULL;
    if (found && puppet_prop(puppet, weapon, puppet_weapon_socket(puppet, actor, weapon), place)) {
        *place = scaled_within(puppet, *place, found->place);
        return true;
    }
    const Rig *rig = puppet->rig;
    found = rig ? socket_called(rig->sockets, rig->socket_count, text) : NULL;
    if (found && is_own_arms && rig == rig_with_arms(actor) && !arms_has_bone(rig, found->bone))
        return false;
    return found && puppet_socket(puppet, found->name, place);
}

bool stage_socket(const Stage *stage, const Actor *actor, const char *socket, Transform *place) {
    Puppet puppet;
    if (stage_is_inside(stage, actor)) {
        stage_own_arms(stage, actor, &puppet);
        if (socket_of(&puppet, actor, socket, true, place))
            return true;
    }
    stage_body(stage, actor, &puppet);
    return socket_of(&puppet, actor, socket, false, place);
}
