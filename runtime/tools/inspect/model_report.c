#include "tools/inspect/model_report.h"
#include "content/rig/clip_curve.h"
#include "content/rig/fitting.h"
#include "content/rig/flesh.h"
#include <stdlib.h>

#define USUAL_HEIGHT 180

/* The model fitted at its own size, with nothing to borrow from. */
typedef struct {
    FILE *stream;
    const Asset *asset;
    Skin skin;
    Rig rig;
    Fitting fitting;
} Subject;

static void print_meshes(const Subject *subject) {
    const Asset *asset = subject->asset;
    fprintf(subject->stream, "\nMeshes\n");
    for (const Piece *piece = asset->pieces; piece < asset->pieces + asset->piece_count; piece++) {
        fprintf(subject->stream, "  %-28s %7d triangles, material %s", piece->name,
                piece->index_count / 3, asset->materials[piece->material].name);
        if (piece->joint_count > 1)
            fputs(", skinned", subject->stream);
        else if (asset->clip_count > 0 && piece->joints[0].bone > 0)
            fprintf(subject->stream, ", on %s", asset->bones[piece->joints[0].bone].name);
        fputc('\n', subject->stream);
    }
}

static void print_materials(const Subject *subject, const Sources *sources, const char *path) {
    const Asset *asset = subject->asset;
    fprintf(subject->stream, "\nMaterials\n");
    for (int i = 0; i < asset->material_count; i++) {
        bool used = false;
        for (int j = 0; j < asset->piece_count && !used; j++)
            used = asset->pieces[j].material == i;
        const Material *material = &asset->materials[i];
        if (!used)
            continue;
        fprintf(subject->stream, "  %-28s ", material->name);
        if (material->image || !material->texture)
            fprintf(subject->stream, "%s\n",
                    material->image ? "texture within the file" : "no texture");
        else
            fprintf(subject->stream, "texture %s%s\n", material->texture,
                    asset_find_file(sources, path, material->texture) ? "" : " (missing)");
    }
}

static void print_bones(const Subject *subject) {
    const Rig *rig = &subject->rig;
    fprintf(subject->stream, "\nBones\n");
    for (int i = 1; i < rig->bone_count; i++) {
        int depth = 1;
        for (int bone = i; bone > 0; bone = rig->bones[bone].parent)
            depth++;
        fprintf(subject->stream, "%*s%s", depth, "", rig->bones[i].name);
        for (int role = 0; role < ROLE_COUNT; role++)
            if (subject->fitting.own.humanoid.bones[role] == i)
                fprintf(subject->stream, "  [%s]", role_names[role]);
        fputc('\n', subject->stream);
    }
}

/* Adding zero turns -0 into 0. */
static double tenths(double value) {
    return round(value * 10) / 10 + 0;
}

static void print_clips(const Subject *subject) {
    const Asset *asset = subject->asset;
    fprintf(subject->stream, "\nClips\n");
    for (const AssetClip *own = asset->clips; own < asset->clips + asset->clip_count; own++) {
        double seconds = asset_clip_seconds(own);
        Motion motion = {&subject->fitting, .asset = asset, .clip = own, .to = seconds, .pace = 1};
        motion_find_carrier(&motion, &subject->rig);
        Clip clip = {.seconds = seconds, .tracks = &(ClipTracks){.motion = &motion}};
        Vec3 travel = clip_travel(&subject->rig, &clip, seconds);
        fprintf(subject->stream, "  %-36s %7.3f s %5.0f frames", own->name, seconds, seconds * 30);
        if (motion.carrier >= 0)
            fprintf(subject->stream, ", root travel [%g, %g, %g] on %s", tenths(travel.x),
                    tenths(travel.y), tenths(travel.z), asset->bones[motion.carrier].name);
        fputc('\n', subject->stream);
    }
}

static void print_empties(const Subject *subject) {
    const Asset *asset = subject->asset;
    fputs("\nMarkers, objects and characters\n", subject->stream);
    for (const AssetEmpty *empty = asset->empties; empty < asset->empties + asset->empty_count;
         empty++) {
        char *properties = text_printable(empty->properties, strlen(empty->properties), "");
        fprintf(subject->stream, "  %-28s at [%g, %g, %g], yaw %g: %s%s\n", empty->name,
                tenths(empty->position.x), tenths(empty->position.y), tenths(empty->position.z),
                tenths(empty->yaw), properties,
                empty->has_mesh ? " (a mesh, so only scenery)" : "");
        free(properties);
    }
}

static void print_quoted(FILE *stream, const char *before, const char *text) {
    cJSON *string = cJSON_CreateString(text);
    char *quoted = cJSON_PrintUnformatted(string);
    fprintf(stream, "%s%s", before, quoted);
    free(quoted);
    cJSON_Delete(string);
}

/* The clip with the shortest name that starts with the first of the words that any does. */
static const char *guess_clip(const Asset *asset, const char *const *words) {
    const char *best = NULL;
    for (; *words && !best; words++)
        for (int i = 0; i < asset->clip_count; i++) {
            const char *name = text_after_last(asset->clips[i].name, "|");
            if (text_starts_with_letters(name, *words) && (!best || strlen(name) < strlen(best)))
                best = name;
        }
    return best;
}

static void print_guessed_clips(const Subject *subject) {
    static const struct {
        const char *key, *words[4];
    } guesses[] = {{"idle", {"idle_loop", "idle"}},
                   {"walk", {"walk_loop", "walk"}},
                   {"run", {"run", "jog"}},
                   {"sprint", {"sprint"}},
                   {"fall", {"fall", "jump_idle", "jump_loop"}}};
    fputs(",\n    \"clips\": {", subject->stream);
    const char *comma = "";
    for (int i = 0; i < COUNT_OF(guesses); i++) {
        const char *clip = guess_clip(subject->asset, guesses[i].words);
        if (!clip)
            continue;
        fprintf(subject->stream, "%s \"%s\":", comma, guesses[i].key);
        print_quoted(subject->stream, " ", clip);
        comma = ",";
    }
    fputs(" }", subject->stream);
}

/* What a model already holds would be in the way of the game's own weapons. */
static void hide_what_is_held(Subject *subject, Region *region) {
    const Asset *asset = subject->asset;
    const Humanoid *humanoid = &subject->fitting.own.humanoid;
    bool *hidden = region_alloc(region, (size_t)asset->piece_count, sizeof *hidden);
    for (Side side = 0; side < SIDE_COUNT && humanoid->has_arms; side++) {
        int grip = fitting_find_grip(&subject->rig, humanoid, side);
        for (int i = 0; i < asset->piece_count && grip != humanoid_hand(humanoid, side); i++)
            hidden[i] |=
                asset->pieces[i].joint_count == 1 && asset->pieces[i].joints[0].bone == grip;
    }
    subject->skin.hidden = hidden;
}

/* What "height" sizes, once that is hidden. */
static double shown_height(const Subject *subject) {
    Box box = BOX_EMPTY;
    for (int i = 0; i < subject->asset->piece_count; i++)
        if (!subject->skin.hidden[i])
            box = box_union(box, subject->asset->pieces[i].box);
    return box_size(box).z;
}

static void print_hands(const Subject *subject) {
    const Humanoid *humanoid = &subject->fitting.own.humanoid;
    int grips[SIDE_COUNT], hidden = 0;
    for (Side side = 0; side < SIDE_COUNT; side++)
        grips[side] = fitting_find_grip(&subject->rig, humanoid, side);
    const Piece *pieces = subject->asset->pieces;
    for (int i = 0; i < subject->asset->piece_count; i++)
        if (subject->skin.hidden[i] && (i == 0 || strcmp(pieces[i].name, pieces[i - 1].name) != 0))
            print_quoted(subject->stream, hidden++ ? ", " : ",\n    \"hide\": [", pieces[i].name);
    fputs(hidden ? "]" : "", subject->stream);
    print_quoted(subject->stream,
                 ",\n    \"sockets\": { \"hand_r\": ", subject->rig.bones[grips[SIDE_RIGHT]].name);
    print_quoted(subject->stream, ", \"hand_l\": ", subject->rig.bones[grips[SIDE_LEFT]].name);
    fputs(" }", subject->stream);
}

static void print_place(FILE *stream, const char *key, Vec3 place, double scale) {
    fprintf(stream, ", \"%s\": [%g, %g, %g]", key, tenths(place.x * scale), tenths(place.y * scale),
            tenths(place.z * scale));
}

static void print_hurtboxes(const Subject *subject) {
    FILE *stream = subject->stream;
    FleshCapsule fitted[MOST_FLESH_CAPSULES];
    char *lack;
    int count = flesh_fit(&subject->rig, &subject->fitting.own.humanoid, fitted, &lack);
    if (lack) {
        fprintf(stream, "\nHurtboxes\n  \"auto\" is for a humanoid, but %s.\n", lack);
        free(lack);
        return;
    }
    fprintf(stream,
            "\nHurtboxes, as \"auto\" makes them at a \"height\" of %d. To change one, paste them "
            "into the character:\n\n  \"hurtboxes\": [",
            USUAL_HEIGHT);
    double scale = USUAL_HEIGHT / shown_height(subject);
    for (int i = 0; i < count; i++) {
        fprintf(stream, "%s\n    { \"name\": \"%s\"", i ? "," : "", fitted[i].name);
        print_quoted(stream, ", \"bone\": ", subject->rig.bones[fitted[i].bone].name);
        print_place(stream, "from", fitted[i].capsule.from, scale);
        print_place(stream, "to", fitted[i].capsule.to, scale);
        fprintf(stream, ", \"radius\": %g }",
                greater(tenths(fitted[i].capsule.radius * scale), 0.1));
    }
    fputs("\n  ]\n", stream);
}

static void print_character(const Subject *subject, const char *file) {
    FILE *stream = subject->stream;
    fputs("\nA character to start from, for content/characters/NAME.json:\n\n", stream);
    print_quoted(stream, "{\n  \"extends\": \"hero\",\n  \"model\": {\n    \"file\": ", file);
    if (box_size(subject->skin.box).z >= 0.001)
        fprintf(stream, ",\n    \"height\": %d", USUAL_HEIGHT);
    if (subject->fitting.own.humanoid.has_arms)
        print_hands(subject);
    if (subject->asset->clip_count)
        print_guessed_clips(subject);
    fputs("\n  }\n}\n", stream);
}

static void print_uses(const Subject *subject, const char *file) {
    FILE *stream = subject->stream;
    if (subject->asset->piece_count == 0) {
        print_quoted(stream, "\nIn a character's \"clips\": \"NAME\": ", file);
        fputc('\n', stream);
        return;
    }
    if (subject->asset->clip_count == 0) {
        print_quoted(stream, "\nIn a level's \"solids\": { \"shape\": \"mesh\", \"file\": ", file);
        print_quoted(stream, " }\nIn a weapon's \"attachment\": \"file\": ", file);
        fputc('\n', stream);
    }
    bool is_figure = subject->asset->clip_count > 0 || subject->fitting.own.humanoid.has_arms;
    if (is_figure && shown_height(subject) >= 0.001)
        print_hurtboxes(subject);
    print_character(subject, file);
}

static void measure(Subject *subject, Names *names, Region *region) {
    const Asset *asset = subject->asset;
    subject->skin =
        (Skin){asset, .box = asset->piece_count ? BOX_EMPTY : (Box){.low.x = 0}, .scale = 1};
    for (int i = 0; i < asset->piece_count; i++) {
        subject->skin.box = box_union(subject->skin.box, asset->pieces[i].box);
        subject->skin.triangle_count += asset->pieces[i].index_count / 3;
    }
    for (int i = 0; asset->piece_count == 0 && i < asset->bone_count; i++)
        subject->skin.box = box_with(subject->skin.box, asset->bones[i].place.position);
    subject->rig = fitting_bare_rig(asset, names, 1, region);
    Frame *own = &subject->fitting.own;
    subject->fitting.skin = &subject->skin;
    *own = (Frame){&subject->rig, .humanoid = humanoid_blank()};
    humanoid_recognise(&own->humanoid, own->rig);
    retarget_measure(own);
    ((Bone *)own->rig->bones)->rest =
        transform_upright((Vec3){0}, humanoid_yaw(&own->humanoid, own->rest.bones));
    subject->rig.skin = &subject->skin;
    hide_what_is_held(subject, region);
}

void inspection_print(FILE *stream, const Asset *asset, const Sources *sources, const char *path,
                      const char *file) {
    Names *names = names_create();
    Region region = {0};
    Subject subject = {stream, .asset = asset};
    measure(&subject, names, &region);
    Box box = subject.skin.box;
    Vec3 size = box_size(box);
    fprintf(stream, "%s: %d triangles, %d meshes, %d bones, %d clips\n", path,
            subject.skin.triangle_count, asset->piece_count, asset->bone_count - 1,
            asset->clip_count);
    fprintf(stream,
            "Size: %g x %g x %g cm (X forward, Y right, Z up), from [%g, %g, %g] to [%g, %g, %g]\n",
            tenths(size.x), tenths(size.y), tenths(size.z), tenths(box.low.x), tenths(box.low.y),
            tenths(box.low.z), tenths(box.high.x), tenths(box.high.y), tenths(box.high.z));
    if (asset->passed_over)
        fprintf(stream, "Passed over: %s\n", asset->passed_over);
    if (asset->piece_count) {
        print_meshes(&subject);
        print_materials(&subject, sources, path);
    }
    if (asset->bone_count > 1)
        print_bones(&subject);
    if (asset->clip_count)
        print_clips(&subject);
    if (asset->empty_count)
        print_empties(&subject);
    print_uses(&subject, file);
    region_free(&region);
    names_destroy(names);
}
