/* A bone's own axes are whatever its rigger's tool made them. So a socket that the lender also has
   is turned as the lender's is, which is what the game's weapons were made for. */
#include "content/rig/fitting.h"
#include <stdlib.h>

#define FINGER_CURL 68.0 /* degrees at each joint of a closed hand */
#define FINGERS "finger index middle ring pinky little"

static const char *const hand_sockets[SIDE_COUNT] = {"hand_r", "hand_l"};

int fitting_find_grip(const Rig *rig, const Humanoid *humanoid, Side side) {
    int hand = humanoid_hand(humanoid, side);
    for (int i = hand + 1; hand >= 0 && i < rig->bone_count; i++)
        if (rig_bone_is_under(rig, i, hand) &&
            bone_name_has(rig->bones[i].name, "slot socket weapon grip attach"))
            return i;
    return hand;
}

static bool is_finger(const Rig *rig, int bone, int hand) {
    const char *name = rig->bones[bone].name;
    return bone != hand && rig_bone_is_under(rig, bone, hand) && bone_name_has(name, FINGERS) &&
           !bone_name_has(name, "thumb middlehand metacarpal palm");
}

/* The mean place of the knuckles with one of these words in their names; false if none has. */
static bool find_knuckles(const Frame *frame, int hand, const char *words, Vec3 *place) {
    const Rig *rig = frame->rig;
    Vec3 sum = {0};
    int count = 0;
    for (int i = hand + 1; i < rig->bone_count; i++)
        if (is_finger(rig, i, hand) && !is_finger(rig, rig->bones[i].parent, hand) &&
            bone_name_has(rig->bones[i].name, words)) {
            sum = vec3_add(sum, frame->rest.bones[i].position);
            count++;
        }
    if (count)
        *place = vec3_scale(sum, 1.0 / count);
    return count > 0;
}

/* The middle of the fist at rest, with +X toward the fingertips and +Z toward the thumb. A hand
   that shows no better is taken to rest with its thumb forward, as in a T or an A. */
static Transform find_fist(const Frame *frame, Side side, bool is_mapped) {
    const int *arm = humanoid_limb(&frame->humanoid, (int)side);
    Vec3 wrist = frame->rest.bones[arm[2]].position, knuckles, index, little;
    Vec3 forearm = vec3_sub(wrist, frame->rest.bones[arm[1]].position);
    bool has_fingers = find_knuckles(frame, arm[2], FINGERS, &knuckles);
    Vec3 along = has_fingers ? vec3_sub(knuckles, wrist) : vec3_scale(forearm, 0.3);
    Vec3 thumb = find_knuckles(frame, arm[2], "index", &index) &&
                         find_knuckles(frame, arm[2], "pinky little", &little)
                     ? vec3_sub(index, little)
                     : (Vec3){1, 0, 0.01};
    Transform fist = {
        wrist,
        quat_from_axes(vec3_is_zero(along) ? (Vec3){1, 0, 0} : vec3_normalized(along), thumb)};
    Vec3 in_palm = {0.85, has_fingers ? (side == SIDE_RIGHT ? -0.25 : 0.25) : 0, 0};
    if (has_fingers || !is_mapped)
        fist.position = transform_point(fist, vec3_scale(in_palm, vec3_length(along)));
    return fist;
}

static void clench(Fitting *fitting, Side side, Quat fist) {
    const Frame *own = &fitting->own;
    int hand = humanoid_hand(&own->humanoid, side);
    Vec3 axis = quat_rotate(fist, (Vec3){0, 0, side == SIDE_RIGHT ? -1 : 1});
    for (int i = hand + 1; i < own->rig->bone_count; i++)
        if (is_finger(own->rig, i, hand)) {
            Vec3 own_axis = quat_rotate(quat_inverse(own->rest.bones[i].rotation), axis);
            fitting->clenched[i] =
                quat_mul(fitting->clenched[i], quat_from_axis(own_axis, FINGER_CURL));
        }
}

/* What the character says of one socket. */
typedef struct {
    Name name;
    int bone; /* -1 if it does not say */
    Transform adjustment;
} Mapping;

typedef LIST(Mapping) Mappings;

static void read_bone_key(const Node *node, void *bone) {
    *(int *)bone = fitting_read_bone(node, node->loader->context);
}

static const ContentField mapping_fields[] = {
    {"bone", FIELD_CUSTOM, offsetof(Mapping, bone), .read = read_bone_key},
    {"at", FIELD_VEC3, offsetof(Mapping, adjustment.position), .least = -10000, .most = 10000},
    {"turn", FIELD_ANGLES, .offset = offsetof(Mapping, adjustment.rotation)},
    {0}};
static const Record mapping_record = {.size = sizeof(Mapping), .fields = mapping_fields};

static Mappings read_mappings(const Node *model, const Fitting *fitting) {
    Mappings mappings = {0};
    Node sockets = node_child(model, "sockets");
    model->loader->context = (void *)fitting->skin->asset;
    NODE_EACH(entry, &sockets) {
        if (node_is_none(&entry))
            continue;
        Mapping mapping = {node_intern(&entry, entry.key), -1, TRANSFORM_IDENTITY};
        if (cJSON_IsObject(entry.json))
            record_read(&entry, &mapping_record, &mapping);
        else
            read_bone_key(&entry, &mapping.bone);
        list_push(&mappings, mapping);
    }
    model->loader->context = NULL;
    return mappings;
}

static const Mapping *find_mapping(const Mappings *mappings, const char *name) {
    for (int i = 0; i < mappings->count; i++)
        if (strcmp(mappings->items[i].name, name) == 0)
            return &mappings->items[i];
    return NULL;
}

/* Sets the grip that retargeting uses, and returns the socket there. */
static Socket fit_hand(Fitting *fitting, Side side, const Mapping *mapping) {
    const Frame *own = &fitting->own;
    int hand = humanoid_hand(&own->humanoid, side), mapped = mapping ? mapping->bone : -1;
    bool is_in_hand = rig_bone_is_under(own->rig, mapped, hand);
    int bone = is_in_hand ? mapped : fitting_find_grip(own->rig, &own->humanoid, side);
    Transform fist = find_fist(own, side, is_in_hand);
    if (bone != hand)
        fist.position = own->rest.bones[bone].position;
    fitting->grips[side] = transform_mul(transform_inverse(own->rest.bones[hand]), fist);
    clench(fitting, side, fist.rotation);
    if (mapped >= 0 && !is_in_hand) {
        bone = mapped;
        fist.position = own->rest.bones[bone].position;
    }
    return (Socket){NULL, bone, transform_mul(transform_inverse(own->rest.bones[bone]), fist)};
}

/* About the lender's parts on a bone, or the model's vertices, from that bone's place. */
static Box lender_flesh(const Frame *lender, int bone) {
    Box flesh = BOX_EMPTY;
    Transform frame = {.rotation = lender->rest.bones[bone].rotation};
    for (int i = 0; i < lender->rig->part_count; i++) {
        const Part *part = &lender->rig->parts[i];
        Box box = {vec3_scale(part->size, -0.5), vec3_scale(part->size, 0.5)};
        for (int corner = 0; corner < 8 && part->bone == bone; corner++)
            flesh = box_with(
                flesh, transform_point(transform_mul(frame, part->place), box_corner(box, corner)));
    }
    return flesh;
}

static Box own_flesh(const Fitting *fitting, int bone) {
    const AssetBone *part = &fitting->skin->asset->bones[bone];
    Box flesh = BOX_EMPTY;
    for (int corner = 0; corner < 8 && !box_is_empty(part->flesh); corner++) {
        Vec3 offset = vec3_sub(box_corner(part->flesh, corner), part->place.position);
        flesh = box_with(flesh, quat_rotate(fitting->own.rest.bones[0].rotation,
                                            vec3_scale(offset, fitting->skin->scale)));
    }
    return flesh;
}

/* Within the lender's flesh, the like place in the model's; outside it, as far out. */
static double stretch(double at, double low, double high, double own_low, double own_high) {
    double within = clamp(at, low, high);
    return lerp(own_low, own_high, (within - low) / (high - low)) + at - within;
}

/* Where the lender's socket goes from the model's bone for that role, when both stand alike. */
static Vec3 like_offset(const Fitting *fitting, const Pose *standing, int role, Vec3 place) {
    const Frame *lender = &fitting->lender;
    int theirs = lender->humanoid.bones[role], own = fitting->own.humanoid.bones[role];
    Vec3 offset = vec3_sub(place, lender->rest.bones[theirs].position);
    Vec3 like = vec3_scale(offset, fitting->size);
    Box a = lender_flesh(lender, theirs), b = own_flesh(fitting, own);
    bool is_arm = role >= ROLE_ARM_RIGHT && role < ROLE_LEG_RIGHT;
    if (!is_arm && !box_is_empty(a) && !box_is_empty(b))
        like = (Vec3){stretch(offset.x, a.low.x, a.high.x, b.low.x, b.high.x),
                      stretch(offset.y, a.low.y, a.high.y, b.low.y, b.high.y),
                      role == ROLE_HEAD ? stretch(offset.z, a.low.z, a.high.z, b.low.z, b.high.z)
                                        : like.z};
    /* Rigs put the chest's joint at any height, but agree about shoulders. */
    if (role == ROLE_CHEST)
        like.z = standing->bones[fitting->own.humanoid.bones[ROLE_ARM_RIGHT]].position.z -
                 standing->bones[own].position.z +
                 (place.z - lender->rest.bones[lender->humanoid.bones[ROLE_ARM_RIGHT]].position.z) *
                     fitting->size;
    return like;
}

/* The role of the lender's bone, or of the nearest above it, that the model has too; or -1. */
static int shared_role(const Fitting *fitting, int bone) {
    const Frame *lender = &fitting->lender;
    for (; bone >= 0 && fitting->retargets; bone = lender->rig->bones[bone].parent) {
        int role = humanoid_role(&lender->humanoid, lender->rig, bone);
        if (role >= 0 && fitting->own.humanoid.bones[role] >= 0 &&
            (role < ROLE_LEG_RIGHT || fitting->own.humanoid.has_legs))
            return role;
    }
    return -1;
}

static Socket like_lenders(const Fitting *fitting, const Pose *standing, const Socket *lent,
                           int mapped) {
    const Frame *lender = &fitting->lender;
    Transform place = pose_socket(&lender->rest, lent);
    int role = shared_role(fitting, lent->bone);
    int bone = role < 0 ? -1 : fitting->own.humanoid.bones[role];
    if (mapped >= 0) {
        bone = mapped;
        place.position = standing->bones[bone].position;
    } else if (bone >= 0) {
        place.position = vec3_add(standing->bones[bone].position,
                                  like_offset(fitting, standing, role, place.position));
    } else {
        bone = 0;
        place.position = vec3_scale(place.position, fitting->size);
    }
    return (Socket){lent->name, bone,
                    transform_mul(transform_inverse(standing->bones[bone]), place)};
}

static Socket add_floating_hand(Fitting *fitting, Rig *rig, Side side, const Socket *lent) {
    Transform place = pose_socket(&fitting->lender.rest, lent);
    place.position = vec3_scale(place.position, fitting->size);
    int bone = fitting->floating[side] = rig->bone_count++;
    ((Bone *)rig->bones)[bone] = (Bone){lent->name, -1, place, .upper = 1, .twin = bone};
    fitting->floats_at[side] = lent;
    return (Socket){lent->name, bone, TRANSFORM_IDENTITY};
}

static void add_socket(Rig *rig, Socket socket, const Mapping *mapping) {
    if (mapping)
        socket.place = transform_mul(socket.place, mapping->adjustment);
    ((Socket *)rig->sockets)[rig->socket_count++] = socket;
}

static void add_hands(const Node *model, Fitting *fitting, Rig *rig, const Mappings *mappings) {
    for (int i = 0; i < rig->bone_count; i++)
        fitting->clenched[i] = rig->bones[i].rest.rotation;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        Name name = node_intern(model, hand_sockets[side]);
        const Mapping *mapping = find_mapping(mappings, name);
        const Socket *lent = rig->lender ? rig_socket(rig->lender, name) : NULL;
        fitting->floating[side] = -1;
        Socket socket;
        if (fitting->own.humanoid.has_arms)
            socket = fit_hand(fitting, side, mapping);
        else if (mapping && mapping->bone >= 0)
            socket = (Socket){.bone = mapping->bone, .place = TRANSFORM_IDENTITY};
        else if (lent)
            socket = add_floating_hand(fitting, rig, side, lent);
        else
            continue;
        socket.name = name;
        add_socket(rig, socket, mapping);
    }
}

static void add_lenders(const Node *model, const Fitting *fitting, Rig *rig,
                        const Mappings *mappings) {
    Pose standing;
    pose_sample(&standing, rig, NULL, 0);
    if (fitting->retargets)
        retarget_pose(&standing, fitting, NULL, 0);
    pose_resolve(&standing, rig, 0);
    char *unmapped = NULL;
    for (int i = 0; i < rig->lender->socket_count; i++) {
        const Socket *lent = &rig->lender->sockets[i];
        const Mapping *mapping = find_mapping(mappings, lent->name);
        if (!mapping)
            text_append(&unmapped, "%s%s", unmapped ? ", " : "", lent->name);
        if (!rig_socket(rig, lent->name))
            add_socket(rig, like_lenders(fitting, &standing, lent, mapping ? mapping->bone : -1),
                       mapping);
    }
    char *outcome = text_format("placed as on \"%s\"", rig->lender->name);
    fitting_warn(model, "sockets", outcome, unmapped);
    free(outcome);
}

void fitting_read_sockets(const Node *model, Fitting *fitting, Rig *rig) {
    Mappings mappings = read_mappings(model, fitting);
    int most = SIDE_COUNT + mappings.count + (rig->lender ? rig->lender->socket_count : 0);
    rig->sockets = node_alloc(model, most, sizeof(Socket));
    add_hands(model, fitting, rig, &mappings);
    if (rig->lender)
        add_lenders(model, fitting, rig, &mappings);
    for (const Mapping *mapping = mappings.items;
         mapping && mapping < mappings.items + mappings.count; mapping++)
        if (!rig_socket(rig, mapping->name))
            add_socket(
                rig,
                (Socket){mapping->name, mapping->bone < 0 ? 0 : mapping->bone, TRANSFORM_IDENTITY},
                mapping);
    free(mappings.items);
}
