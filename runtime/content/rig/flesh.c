/* Each bone's flesh goes to the nearest bone above it that has a role. A box is measured about what
   each of those gathers, at rest, and capsules fill the box. Neighbours overlap, so that no shot
   slips through a joint. Only arithmetic and square roots are used, which every processor does
   alike. */
#include "content/rig/flesh.h"
#include "base/memory.h"
#include "content/rig/fitting.h"
#include <stdlib.h>

#define SPREAD 2.0       /* deviations from the mean that count, which cuts off plumes and spikes */
#define LEAST_SHARE 0.01 /* of the whole surface, for flesh with no role to count */
#define SLIVER 0.002     /* the same, for any flesh but the head's */
#define ROUND_ENOUGH 1.2 /* a trunk that is wider than this for its depth takes two capsules */

/* A point of the surface in the rig's frame, and how much surface it stands for. */
typedef struct {
    Vec3 place;
    double area;
} Sample;

typedef struct {
    LIST(Sample) samples;
    double area;
} Flesh;

typedef struct {
    const Rig *rig;
    const Humanoid *humanoid;
    Pose rest;
    int neck;                /* the lowest bone between the chest and the head, or -1 */
    int owners[MOST_BONES];  /* whose flesh each bone's is; -1 for what a hand holds */
    Flesh flesh[MOST_BONES]; /* by owner */
    FleshCapsule *capsules;
    int count;
} Anatomy;

/* The first, for a bone that has several; or -1. */
static int own_role(const Anatomy *body, int bone) {
    for (int role = 0; role < ROLE_COUNT; role++)
        if (body->humanoid->bones[role] == bone)
            return role;
    return -1;
}

static void find_owners(Anatomy *body) {
    const Rig *rig = body->rig;
    const int *bones = body->humanoid->bones;
    body->neck = -1;
    for (int bone = rig->bones[bones[ROLE_HEAD]].parent;
         bones[ROLE_CHEST] >= 0 && bone > bones[ROLE_CHEST] && own_role(body, bone) < 0;
         bone = rig->bones[bone].parent)
        body->neck = bone;
    for (int i = 0; i < rig->bone_count; i++) {
        bool owns =
            i == body->neck || own_role(body, i) >= 0 || humanoid_role(body->humanoid, rig, i) < 0;
        body->owners[i] = owns ? i : body->owners[rig->bones[i].parent];
        for (Side side = 0; side < SIDE_COUNT; side++)
            if (i == fitting_find_grip(rig, body->humanoid, side) && !owns)
                body->owners[i] = -1;
    }
}

static void add_sample(Anatomy *body, int bone, Vec3 place, double area) {
    if (body->owners[bone] < 0 || area <= 0)
        return;
    Flesh *flesh = &body->flesh[body->owners[bone]];
    list_push(&flesh->samples, (Sample){place, area});
    flesh->area += area;
}

static void gather_part(Anatomy *body, const Part *part) {
    Vec3 size = part->size;
    Box box = {vec3_scale(size, -0.5), vec3_scale(size, 0.5)};
    Transform place = transform_mul(body->rest.bones[part->bone], part->place);
    for (int i = 0; i < 8; i++)
        add_sample(body, part->bone, transform_point(place, box_corner(box, i)),
                   (size.x * size.y + size.y * size.z + size.z * size.x) / 4);
}

static void gather_piece(Anatomy *body, const Piece *piece) {
    const Skin *skin = body->rig->skin;
    Affine joints[MOST_BONES];
    asset_rest_joints(skin->asset, piece, joints);
    Sample *samples = memory_alloc((size_t)piece->vertex_count * sizeof *samples);
    for (int i = 0; i < piece->vertex_count; i++) {
        Vec3 place = asset_round(asset_vertex_place(&piece->vertices[i], joints));
        samples[i].place = transform_point(body->rest.bones[0], vec3_scale(place, skin->scale));
    }
    for (const uint32_t *at = piece->indices; at < piece->indices + piece->index_count; at += 3) {
        Vec3 first = samples[at[0]].place;
        double area = vec3_length(vec3_cross(vec3_sub(samples[at[1]].place, first),
                                             vec3_sub(samples[at[2]].place, first)));
        for (int corner = 0; corner < 3; corner++)
            samples[at[corner]].area += area / 6;
    }
    for (int i = 0; i < piece->vertex_count; i++)
        add_sample(body, piece->joints[piece->vertices[i].joints[0]].bone, samples[i].place,
                   samples[i].area);
    free(samples);
}

static Vec3 middle_of(const Flesh *flesh) {
    Vec3 middle = {0};
    for (int i = 0; i < flesh->samples.count; i++)
        middle = vec3_add_scaled(middle, flesh->samples.items[i].place,
                                 flesh->samples.items[i].area / flesh->area);
    return middle;
}

/* About the bulk of the flesh, in `frame`. */
static Box measure(const Flesh *flesh, Transform frame) {
    Transform into = transform_inverse(frame);
    Vec3 middle = transform_point(into, middle_of(flesh)), variance = {0};
    Box box = BOX_EMPTY;
    for (int i = 0; i < flesh->samples.count; i++) {
        Vec3 place = transform_point(into, flesh->samples.items[i].place);
        Vec3 off = vec3_sub(place, middle);
        variance = vec3_add_scaled(variance, (Vec3){off.x * off.x, off.y * off.y, off.z * off.z},
                                   flesh->samples.items[i].area / flesh->area);
        box = box_with(box, place);
    }
    Vec3 reach = vec3_scale((Vec3){sqrt(variance.x), sqrt(variance.y), sqrt(variance.z)}, SPREAD);
    Vec3 low = vec3_sub(middle, reach), high = vec3_add(middle, reach);
    return (Box){
        {greater(box.low.x, low.x), greater(box.low.y, low.y), greater(box.low.z, low.z)},
        {lesser(box.high.x, high.x), lesser(box.high.y, high.y), lesser(box.high.z, high.z)}};
}

static void add_capsule(Anatomy *body, int bone, Transform frame, Capsule capsule) {
    if (body->count == MOST_FLESH_CAPSULES)
        return;
    int role = own_role(body, bone);
    const char *name = role >= 0 ? role_names[role] : bone == body->neck ? "neck" : "body";
    Transform to_bone = transform_mul(transform_inverse(body->rest.bones[bone]), frame);
    body->capsules[body->count++] =
        (FleshCapsule){name,
                       bone,
                       {transform_point(to_bone, capsule.from),
                        transform_point(to_bone, capsule.to), capsule.radius}};
}

/* A head, a hand or a foot: one capsule along the longest side of its box. */
static void fit_lump(Anatomy *body, int bone, Transform frame) {
    Box box = measure(&body->flesh[bone], frame);
    Vec3 half = vec3_scale(box_size(box), 0.5), middle = box_center(box);
    double longest = greater(half.x, greater(half.y, half.z));
    double radius = (half.x + half.y + half.z - longest) / 2;
    Vec3 axis = longest == half.z   ? (Vec3){0, 0, 1}
                : longest == half.x ? (Vec3){1, 0, 0}
                                    : (Vec3){0, 1, 0};
    add_capsule(body, bone, frame,
                (Capsule){vec3_add_scaled(middle, axis, radius - longest),
                          vec3_add_scaled(middle, axis, longest - radius), radius});
}

/* At a bone, with +X toward a point. */
static Transform frame_toward(const Anatomy *body, int bone, Vec3 point) {
    Vec3 joint = body->rest.bones[bone].position, along = vec3_sub(point, joint);
    if (vec3_is_zero(along))
        return (Transform){joint, QUAT_IDENTITY};
    along = vec3_normalized(along);
    return (Transform){
        joint, quat_from_axes(along, fabs(along.x) < 0.9 ? (Vec3){1, 0, 0} : (Vec3){0, 0, 1})};
}

/* From its own joint to the next, or as far as its flesh goes beyond them. */
static void fit_segment(Anatomy *body, int bone, int next) {
    Vec3 end = body->rest.bones[next].position;
    Transform frame = frame_toward(body, bone, end);
    Box box = measure(&body->flesh[bone], frame);
    Vec3 size = box_size(box), from = box_center(box), to = from;
    double radius = (size.y + size.z) / 4;
    from.x = lesser(box.low.x + radius, 0);
    to.x = greater(box.high.x - radius, vec3_distance(frame.position, end));
    add_capsule(body, bone, frame, (Capsule){from, to, radius});
}

/* Upright capsules, which run on into the rest of the trunk but not out of it. */
static void fit_trunk(Anatomy *body, int bone, Box trunk) {
    Box box = measure(&body->flesh[bone], TRANSFORM_IDENTITY);
    Vec3 half = vec3_scale(box_size(box), 0.5), from = box_center(box), to = from;
    bool is_wide = half.y > ROUND_ENOUGH * half.x;
    double radius = is_wide ? greater(half.x, 0.6 * half.y) : (half.x + half.y) / 2;
    double middle = box_center(trunk).z, reach = greater(box_size(trunk).z / 2 - radius, 0);
    from.z = clamp(box.low.z, middle - reach, middle + reach);
    to.z = clamp(box.high.z, middle - reach, middle + reach);
    for (int side = is_wide ? -1 : 0; side <= 1; side += 2) {
        Vec3 aside = {0, side * (half.y - radius), 0};
        add_capsule(body, bone, TRANSFORM_IDENTITY,
                    (Capsule){vec3_add(from, aside), vec3_add(to, aside), radius});
    }
}

static bool has_flesh_as(const Anatomy *body, int role) {
    int bone = body->humanoid->bones[role];
    return bone >= 0 && body->flesh[bone].area > 0 && own_role(body, bone) == role;
}

static void fit_limb(Anatomy *body, int top_role) {
    const int *bones = body->humanoid->bones;
    for (int role = top_role; role < top_role + 3; role++) {
        int bone = bones[role];
        if (!has_flesh_as(body, role))
            continue;
        if (role < top_role + 2 && bones[role + 1] >= 0)
            fit_segment(body, bone, bones[role + 1]);
        else if (top_role >= ROLE_LEG_RIGHT)
            fit_lump(body, bone, TRANSFORM_IDENTITY);
        else
            fit_lump(body, bone, frame_toward(body, bone, middle_of(&body->flesh[bone])));
    }
}

static void fit_figure(Anatomy *body) {
    const int *bones = body->humanoid->bones;
    fit_lump(body, bones[ROLE_HEAD], TRANSFORM_IDENTITY);
    double area = 0;
    for (int i = 0; i < body->rig->bone_count; i++)
        area += body->flesh[i].area;
    for (int i = 0; i < body->rig->bone_count; i++)
        if (body->flesh[i].area < SLIVER * area)
            body->flesh[i].area = 0;
    if (body->neck >= 0 && body->flesh[body->neck].area > 0)
        fit_segment(body, body->neck, bones[ROLE_HEAD]);
    Box trunk = BOX_EMPTY;
    for (int role = ROLE_PELVIS; role <= ROLE_CHEST; role++)
        if (has_flesh_as(body, role))
            trunk = box_union(trunk, measure(&body->flesh[bones[role]], TRANSFORM_IDENTITY));
    for (int role = ROLE_CHEST; role >= ROLE_PELVIS; role--)
        if (has_flesh_as(body, role))
            fit_trunk(body, bones[role], trunk);
    for (int limb = 0; limb < LIMB_COUNT; limb++)
        fit_limb(body, ROLE_ARM_RIGHT + 3 * limb);
    for (int i = 0; i < body->rig->bone_count; i++)
        if (i != body->neck && own_role(body, i) < 0 && body->flesh[i].area > LEAST_SHARE * area)
            fit_lump(body, i, TRANSFORM_IDENTITY);
}

/* One bone will do for a limb, as in a figure with no elbows. */
static char *find_lack(const Humanoid *humanoid, const Pose *rest) {
    const int *bones = humanoid->bones;
    char *missing = bones[ROLE_HEAD] < 0 ? text_copy(role_names[ROLE_HEAD]) : NULL;
    for (int role = ROLE_ARM_RIGHT; role < ROLE_COUNT; role += 3)
        if (bones[role] < 0 && bones[role + 1] < 0 && bones[role + 2] < 0)
            text_append(&missing, "%s%s", missing ? ", " : "", role_names[role]);
    if (missing) {
        char *lack = text_format("no bone is recognised as its %s", missing);
        free(missing);
        return lack;
    }
    if (bones[ROLE_PELVIS] < 0)
        return NULL;
    Vec3 back =
        vec3_sub(rest->bones[bones[ROLE_HEAD]].position, rest->bones[bones[ROLE_PELVIS]].position);
    return back.z < vec3_length(vec3_flat(back)) ? text_copy("it does not stand upright") : NULL;
}

int flesh_fit(const Rig *rig, const Humanoid *humanoid, FleshCapsule capsules[MOST_FLESH_CAPSULES],
              char **lack) {
    Anatomy body = {rig, humanoid, .capsules = capsules};
    pose_sample(&body.rest, rig, NULL, 0);
    pose_resolve(&body.rest, rig, 0);
    *lack = find_lack(humanoid, &body.rest);
    if (*lack)
        return 0;
    find_owners(&body);
    for (int i = 0; i < rig->part_count; i++)
        gather_part(&body, &rig->parts[i]);
    for (int i = 0; rig->skin && i < rig->skin->asset->piece_count; i++)
        if (!rig->skin->hidden[i])
            gather_piece(&body, &rig->skin->asset->pieces[i]);
    if (has_flesh_as(&body, ROLE_HEAD))
        fit_figure(&body);
    else
        *lack = text_format("nothing that shows follows its head, the bone \"%s\"",
                            rig->bones[humanoid->bones[ROLE_HEAD]].name);
    for (int i = 0; i < rig->bone_count; i++)
        free(body.flesh[i].samples.items);
    return body.count;
}
