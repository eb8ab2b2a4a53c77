#include "content/kinds/readers.h"

#define COLOR(name, member, text)                                                                  \
    { name, FIELD_COLOR, offsetof(Lighting, member), .doc = (text) }
#define STRENGTH(member, text)                                                                     \
    {                                                                                              \
        "strength", FIELD_NUMBER, offsetof(Lighting, member), .fallback = "1", .most = 100,        \
                                                              .doc = (text)                        \
    }

static const ContentField sun_fields[] = {
    {"yaw", FIELD_NUMBER, offsetof(Lighting, sun_yaw), .fallback = "52",
     .doc = "The way that its light travels, and so the way that shadows fall."},
    {"pitch", FIELD_NUMBER, offsetof(Lighting, sun_pitch), .fallback = "-46", .least = -90,
     .most = -1, .doc = "How steeply it shines: -90 from overhead, and -10 at dusk."},
    COLOR("color", sun_color, "Of its light; at noon, about `#f1e3cb`."),
    STRENGTH(sun_strength, "A factor on its light. With 0 there is no sun."),
    {0}};
static const Record sun_record = {.size = sizeof(Lighting), .fields = sun_fields};

static const ContentField sky_fields[] = {
    COLOR("top", sky_top, "Overhead; at noon, about `#457acc`."),
    COLOR("horizon", sky_horizon, "At eye level; at noon, about `#ccdbeb`."),
    COLOR("bottom", sky_bottom, "Under the level; a darker `horizon` if it is left out."),
    {0}};
static const Record sky_record = {.size = sizeof(Lighting), .fields = sky_fields};

static const ContentField ambient_fields[] = {
    COLOR("above", ambient_above, "The light on floors; at noon, about `#95a0b1`."),
    COLOR("below", ambient_below, "The light on ceilings; at noon, about `#817c74`."),
    STRENGTH(ambient_strength, "A factor on both."),
    {0}};
static const Record ambient_record = {.size = sizeof(Lighting), .fields = ambient_fields};

static const ContentField rim_fields[] = {
    COLOR("color", rim_color, "Of its light; at noon, about `#95a0b1`."),
    STRENGTH(rim_strength, "A factor on it. Raise it to make enemies stand out in the dark."),
    {0}};
static const Record rim_record = {.size = sizeof(Lighting), .fields = rim_fields};

static const ContentField fog_fields[] = {
    COLOR("color", fog_color, "What far things fade to; the sky's `horizon` if it is left out."),
    {"distance", FIELD_NUMBER, offsetof(Lighting, fog_distance), .fallback = "11000", .least = 100,
     .most = 10 * WORLD_EXTENT, .doc = "How far away a thing is half hidden."},
    {0}};
static const Record fog_record = {.size = sizeof(Lighting), .fields = fog_fields};

static const ContentField lighting_fields[] = {
    {"sun", FIELD_OBJECT, 0, .record = &sun_record, .fallback = "{}",
     .doc = "The sun or the moon: the one light that casts shadows."},
    {"sky", FIELD_OBJECT, 0, .record = &sky_record, .fallback = "{}",
     .doc = "The colours behind everything. They light nothing."},
    {"ambient", FIELD_OBJECT, 0, .record = &ambient_record, .fallback = "{}",
     .doc = "The light that reaches everywhere, indoors too."},
    {"rim", FIELD_OBJECT, 0, .record = &rim_record, .fallback = "{}",
     .doc = "A light on the edges of characters and props, which lifts them off the level."},
    {"fog", FIELD_OBJECT, 0, .record = &fog_record, .fallback = "{}",
     .doc = "The haze that hides what is far away."},
    {0}};
const Record lighting_record = {.size = sizeof(Lighting), .fields = lighting_fields};

static const ContentField light_fields[] = {
    {"position", FIELD_VEC3, offsetof(PointLight, position), .fallback = "[0, 0, 0]",
     .doc = "Where it is; with `object`, in that object's frame."},
    {"object", FIELD_NAME, offsetof(PointLight, object),
     .doc = "The `name` of an object that carries it. It shines while that is `visible`."},
    {"color", FIELD_COLOR, offsetof(PointLight, color), .fallback = "\"#ffffff\"",
     .doc = "Of its light."},
    {"strength", FIELD_NUMBER, offsetof(PointLight, strength), .fallback = "1", .most = 100,
     .doc = "A factor on its light. With 1, what is near it is lit as by the sun."},
    {"radius", FIELD_NUMBER, offsetof(PointLight, radius), .fallback = "800", .least = 1,
     .most = WORLD_EXTENT, .doc = "How far it reaches, through walls too."},
    {"flicker", FIELD_NUMBER, offsetof(PointLight, flicker), .fallback = "0", .most = 1,
     .doc = "The share of its light that comes and goes, as a flame's does."},
    {0}};
const Record light_record = {.size = sizeof(PointLight), .fields = light_fields};

void lights_check_objects(const Node *node, const Level *level) {
    Node lights = node_child(node, "lights");
    NODE_EACH(light, &lights) {
        Name wanted = level->lights[light.index].object;
        bool is_there = !wanted;
        for (int i = 0; i < level->object_count && !is_there; i++)
            is_there = level->objects[i].name == wanted;
        Suggestion suggestion = {.wanted = wanted};
        for (int i = 0; i < level->object_count && !is_there && !node_is_muted(node); i++)
            if (level->objects[i].name)
                suggestion_offer(&suggestion, level->objects[i].name);
        Node key = node_child(&light, "object");
        if (!is_there && suggestion_text(&suggestion)[0])
            node_warn(&key, "this level has no object \"%s\", so the light is out%s", wanted,
                      suggestion_text(&suggestion));
    }
}
