#include "content/rig/fitting.h"
#include "content/rig/skin_read.h"
#include <stdlib.h>

#define ODD_SIZE 1.6 /* times taller or shorter than the lender, which is more likely a unit */

int fitting_read_bone(const Node *node, const Asset *asset) {
    Name name = NULL;
    if (!field_read(node, &(ContentField){.type = FIELD_NAME, .required = true}, &name))
        return -1;
    int bone = asset_find_bone(asset, name);
    if (bone >= 0)
        return bone;
    Suggestion suggestion = {.wanted = name};
    content_offer_names(asset->bones + 1, asset->bone_count - 1, sizeof(AssetBone), &suggestion);
    node_fail(node, "no bone \"%s\" in the file%s", name, suggestion_text(&suggestion));
    return -1;
}

void fitting_warn(const Node *model, const char *key, const char *outcome, char *names) {
    Node node = node_child(model, key);
    if (names && !cJSON_IsFalse(node_child(model, "warn_unmapped").json))
        node_warn(&node, "not mapped, so %s: %s", outcome, names);
    free(names);
}

Rig fitting_bare_rig(const Asset *asset, Names *names, double scale, Region *region) {
    Bone *bones = region_alloc(region, (size_t)asset->bone_count + SIDE_COUNT, sizeof *bones);
    for (int i = 0; i < asset->bone_count; i++) {
        const AssetBone *bone = &asset->bones[i];
        bones[i] = (Bone){names_intern(names, bone->name),
                          bone->parent,
                          {vec3_scale(bone->rest.position, scale), bone->rest.rotation},
                          .twin = i};
    }
    return (Rig){.bones = bones, .bone_count = asset->bone_count};
}

static void read_role(const Node *entry, const Asset *asset, Humanoid *humanoid) {
    Suggestion suggestion = {.wanted = entry->key};
    for (int role = 0; role < ROLE_COUNT; role++) {
        suggestion_offer(&suggestion, role_names[role]);
        if (strcmp(role_names[role], entry->key) != 0)
            continue;
        if (!node_is_none(entry))
            humanoid->bones[role] = fitting_read_bone(entry, asset);
        return;
    }
    node_fail(entry, "\"%s\" is not a part of a humanoid%s", entry->key,
              suggestion_text(&suggestion));
}

static void read_own_frame(const Node *model, Frame *frame, Rig *rig, const Asset *asset) {
    *frame = (Frame){rig, .humanoid = humanoid_blank()};
    Node roles = node_child(model, "bones");
    NODE_EACH(entry, &roles) {
        read_role(&entry, asset, &frame->humanoid);
    }
    humanoid_recognise(&frame->humanoid, rig);
    retarget_measure(frame);
    Node yaw = node_child(model, "yaw"), offset = node_child(model, "offset");
    Vec3 origin = {0};
    if (offset.json)
        field_read(&offset, &(ContentField){.type = FIELD_VEC3}, &origin);
    ((Bone *)rig->bones)[0].rest =
        transform_upright(origin, yaw.json ? yaw.json->valuedouble
                                           : humanoid_yaw(&frame->humanoid, frame->rest.bones));
    retarget_measure(frame);
}

/* With no spine to go by, all of it counts as the upper body. */
static void mark_upper_body(const Humanoid *humanoid, Rig *rig) {
    Bone *bones = (Bone *)rig->bones;
    int spine = humanoid->bones[ROLE_SPINE], chest = humanoid->bones[ROLE_CHEST], count = 0;
    for (int i = 0; i < rig->bone_count; i++)
        bones[i].upper = spine < 0 || rig_bone_is_under(rig, i, spine);
    if (spine < 0)
        return;
    bones[spine].steady = true;
    chest = rig_bone_is_under(rig, chest, spine) ? chest : spine;
    for (int bone = chest; bone >= spine; bone = bones[bone].parent)
        count++;
    for (int bone = chest; bone >= spine; bone = bones[bone].parent)
        bones[bone].aim = 1.0 / count;
}

static double height_of_lender(const Frame *lender) {
    double top = 0;
    for (int i = 0; i < lender->rig->bone_count; i++)
        top = greater(top, lender->rest.bones[i].position.z);
    for (int i = 0; i < lender->rig->part_count; i++) {
        const Part *part = &lender->rig->parts[i];
        Transform place = transform_mul(lender->rest.bones[part->bone], part->place);
        top = greater(top, place.position.z + fabs(quat_rotate(place.rotation, part->size).z) / 2);
    }
    return top;
}

static void meet_lender(Fitting *fitting, const Rig *rig) {
    Frame *lender = &fitting->lender;
    *lender = (Frame){rig, .humanoid = humanoid_blank()};
    fitting->size = 1;
    if (rig) {
        humanoid_recognise(&lender->humanoid, rig);
        retarget_measure(lender);
        double height = height_of_lender(lender);
        if (height > 0)
            fitting->size = box_size(fitting->skin->box).z * fitting->skin->scale / height;
    }
    fitting->retargets = fitting->own.humanoid.has_arms && lender->humanoid.has_arms;
    for (int i = 0; i < fitting->own.rig->bone_count; i++) {
        int role = humanoid_role(&fitting->own.humanoid, fitting->own.rig, i);
        fitting->likes[i] = role < 0 ? -1 : lender->humanoid.bones[role];
    }
}

const Rig *fitting_read(const Node *model, Name name, const Rig *lender, Color tint) {
    int failures = model->loader->failures;
    Skin *skin = skin_read(model);
    if (!skin)
        return NULL;
    skin->tint = tint;
    Node height = node_child(model, "height"), file = node_child(model, "file");
    double natural = box_size(skin->box).z;
    if (height.json && natural < 0.001)
        node_fail(&height, "the model is flat, so it cannot be given a height");
    else if (height.json)
        skin->scale = height.json->valuedouble / natural;
    Rig *rig = node_alloc(model, 1, sizeof *rig);
    *rig = fitting_bare_rig(skin->asset, model->loader->names, skin->scale, model->loader->region);
    rig->name = name;
    rig->skin = skin;
    rig->lender = lender;
    Fitting *fitting = node_alloc(model, 1, sizeof *fitting);
    fitting->skin = skin;
    read_own_frame(model, &fitting->own, rig, skin->asset);
    rig->humanoid = &fitting->own.humanoid;
    mark_upper_body(rig->humanoid, rig);
    meet_lender(fitting, lender);
    if (!height.json && (fitting->size > ODD_SIZE || fitting->size < 1 / ODD_SIZE))
        node_warn(&file, "this model is %.0f cm tall; give it a \"height\" if that is not meant",
                  natural);
    fitting_read_sockets(model, fitting, rig);
    fitting_read_clips(model, fitting, rig);
    return model->loader->failures == failures ? rig : NULL;
}
