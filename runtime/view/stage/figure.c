#include "view/stage/figure.h"
#include "sim/animation/stance.h"
#include "view/stage/object_place.h"
#include <stdlib.h>

#define LOCOMOTION_FADE 0.16
#define HOLD_FADE 0.14
#define FLASH_SECONDS 0.16

/* The share of the way left that is covered each tick. */
#define TURN_EASE 0.4
#define HEADING_EASE 0.2
#define STEP_EASE 0.22
#define SLIP_EASE 0.18

#define LONGEST_SLIP 300.0

static Showing moving(const Actor *actor) {
    const Clip *clip = actor->animator.locomotion_clip;
    return (Showing){clip ? clip->name : NULL, .phase = actor->animator.locomotion_phase,
                     .repeats = clip && clip->loops, .seconds = LOCOMOTION_FADE};
}

Showing figure_holding(const Actor *actor, const Rig *rig, Name hold) {
    const Clip *clip = rig_clip(rig, hold);
    return (Showing){hold,
                     .phase = clip ? actor->entity.time.now * TICK_SECONDS / clip->seconds : 0,
                     .repeats = true, .seconds = HOLD_FADE};
}

static Showing playing(const Playback *playback, double *blend_out) {
    if (!playback->serial)
        return (Showing){.seconds = *blend_out};
    const Section *section = playback_section(playback);
    *blend_out = playback->montage->blend_out;
    return (Showing){section->clip, (uint64_t)playback->serial << 32 | playback->pass,
                     playback->frame / section->frames, .seconds = playback->montage->blend_in};
}

static void step_clips(Figure *figure, const Actor *actor) {
    const Rig *rig = actor->character->model.rig;
    if (!rig)
        return;
    Name hold =
        actor->loadout.draw >= DRAW_IN_HAND ? actor_weapon(actor)->type->attachment.hold : NULL;
    double pace = actor->entity.pace;
    fade_step(&figure->locomotion, moving(actor), pace);
    fade_step(&figure->hold, figure_holding(actor, rig, hold), pace);
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        fade_step(&figure->slots[slot],
                  playing(&actor->animator.slots[slot], &figure->blend_out[slot]), pace);
}

static void step_headings(Figure *figure, const Actor *actor, double ease) {
    bool strafes = actor->walker.use_control_rotation;
    /* At a standstill the last gait fades out as it was. */
    if (strafes && vec3_length(vec3_flat(actor->walker.velocity)) < 10 && ease < 1)
        ease = 0;
    double angle = strafes ? vec3_yaw(actor->walker.velocity) - actor->entity.yaw : 0;
    for (int i = 0; i < HEADING_COUNT; i++) {
        double wanted = greater(1 - fabs(wrap_degrees(angle - 90 * i)) / 90, 0);
        tween_move(&figure->headings[i], lerp(figure->headings[i].now, wanted, ease));
    }
}

/* Only its own moves are smoothed: it keeps in step with an object that it rides. */
static void step_place(Figure *figure, const World *world, const Actor *actor) {
    const Entity *entity = &actor->entity;
    const Object *ridden = figure->on_ground ? object_find(world, actor->walker.floor) : NULL;
    double yaw = figure->yaw.now + (ridden ? object_turn(ridden) : 0);
    double ease = ease_over(TURN_EASE, entity->pace);
    tween_move(&figure->yaw, yaw + wrap_degrees(entity->yaw - yaw) * ease);
    tween_move(&figure->pitch, lerp(figure->pitch.now, actor->controller.aim_pitch, ease));

    Vec3 from =
        ridden ? object_carry(ridden, entity->previous_position) : entity->previous_position;
    Vec3 travel = vec3_sub(entity->position, from);
    figure->rise = from.z - entity->previous_position.z;
    bool is_step = figure->on_ground && actor->walker.on_ground &&
                   fabs(travel.z) > vec3_length(vec3_flat(travel)) * 1.05;
    double most = actor_number(actor, MOVEMENT_STEP_HEIGHT);
    double lift = clamp(figure->lift.now - (is_step ? travel.z : 0), -most, most);
    tween_move(&figure->lift, lift * (1 - ease_over(STEP_EASE, entity->pace)));
    figure->on_ground = actor->walker.on_ground;
}

static void hold_clips(Figure *figure) {
    fade_hold(&figure->locomotion);
    fade_hold(&figure->hold);
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        fade_hold(&figure->slots[slot]);
    for (int i = 0; i < HEADING_COUNT; i++)
        figure->headings[i].before = figure->headings[i].now;
}

static void figure_start(Figure *figure, const Actor *actor) {
    *figure = (Figure){.id = actor->entity.id,
                       .yaw = {actor->entity.yaw, actor->entity.yaw},
                       .pitch = {actor->controller.aim_pitch, actor->controller.aim_pitch},
                       .health = actor->entity.health};
    step_clips(figure, actor);
    step_headings(figure, actor, 1);
    hold_clips(figure);
}

static void figure_step(Figure *figure, const World *world, const Actor *actor, bool is_paused) {
    double faded = is_paused ? 0 : TICK_SECONDS / FLASH_SECONDS;
    tween_move(&figure->flash, greater(figure->flash.now - faded, 0));
    if (actor->entity.health < figure->health)
        figure->flash = (Tween){1, 1};
    figure->health = actor->entity.health;
    figure->slip_before = figure->slip;
    figure->slip = vec3_scale(figure->slip, 1 - SLIP_EASE);
    step_place(figure, world, actor);
    if (actor->entity.pace == 0) {
        hold_clips(figure);
        return;
    }
    step_clips(figure, actor);
    step_headings(figure, actor, ease_over(HEADING_EASE, actor->entity.pace));
}

void figures_step(Figures *figures, const World *world, bool is_paused) {
    int read = 0, known = figures->count;
    figures->count = 0;
    for (int i = 0; i < world->actors.count; i++) {
        const Actor *actor = world->actors.items[i];
        if (actor->entity.removed)
            continue;
        while (read < known && figures->items[read].id < actor->entity.id)
            read++;
        if (read < known && figures->items[read].id == actor->entity.id) {
            if (read != figures->count)
                figures->items[figures->count] = figures->items[read];
            figure_step(&figures->items[figures->count++], world, actor, is_paused);
            read++;
        } else {
            /* Ids only rise, so no figure of a later actor is overwritten. */
            read = known;
            list_push(figures, (Figure){0});
            figure_start(&figures->items[figures->count - 1], actor);
        }
    }
}

static int compare_id(const void *id, const void *figure) {
    ActorId a = *(const ActorId *)id, b = ((const Figure *)figure)->id;
    return (a > b) - (a < b);
}

static Figure *figure_of(const Figures *figures, ActorId id) {
    return figures->count ? bsearch(&id, figures->items, figures->count, sizeof(Figure), compare_id)
                          : NULL;
}

bool figures_correct(Figures *figures, ActorId actor, Vec3 offset) {
    Figure *figure = figure_of(figures, actor);
    if (!figure)
        return false;
    bool glides = vec3_length(vec3_add(figure->slip, offset)) <= LONGEST_SLIP;
    figure->slip = glides ? vec3_add(figure->slip, offset) : (Vec3){0, 0, 0};
    figure->slip_before = glides ? vec3_add(figure->slip_before, offset) : (Vec3){0, 0, 0};
    return glides;
}

const Figure *figures_find(const Figures *figures, const Actor *actor, Figure *room) {
    const Figure *found = figure_of(figures, actor->entity.id);
    if (!found)
        figure_start(room, actor);
    return found ? found : room;
}

Transform figure_place(const Figure *figure, const Actor *actor, double blend) {
    Vec3 feet = vec3_add(vec3_lerp(actor->entity.previous_position, actor->entity.position, blend),
                         vec3_lerp(figure->slip_before, figure->slip, blend));
    return transform_upright(vec3_raised(feet, tween_at(figure->lift, blend)),
                             tween_at(figure->yaw, blend));
}

void figure_pose(const Figure *figure, const Rig *rig, double blend, double pitch, Pose *pose) {
    double headings[HEADING_COUNT];
    for (int i = 0; i < HEADING_COUNT; i++)
        headings[i] = tween_at(figure->headings[i], blend);
    Posture posture;
    posture.aim = 0;
    pose_sample(&posture.pose, rig, NULL, 0);
    fade_apply(&figure->locomotion, (FadeSampling){rig, blend, .headings = headings}, &posture);
    fade_apply(&figure->hold, (FadeSampling){rig, blend, .upper_only = true}, &posture);
    fade_apply(&figure->slots[SLOT_UPPER], (FadeSampling){rig, blend, .upper_only = true},
               &posture);
    fade_apply(&figure->slots[SLOT_BODY], (FadeSampling){rig, blend, .upper_only = false},
               &posture);
    memcpy(pose->bones, posture.pose.bones, rig->bone_count * sizeof *pose->bones);
    pose_resolve(pose, rig, posture.aim * pitch);
}
