/* What the readers of the kinds need from each other, and content_load from them. */
#pragma once
#include "content/kinds/kinds.h"

/* A loader for the files and names of `content`, whose results last as long as `region`. */
Loader content_loader(Content *content, Region *region, Problems *problems);

/* False, with that one problem added, if the game is in a newer format than this program's. */
bool game_check_format(Loader *loader, Problems *problems);

void surfaces_read(Loader *loader);

/* Lists every skeleton's rig, and fits one for each character with a model file. */
void models_read(Loader *loader);
extern const Record model_record;

/* Gives a character the rig that was fitted for it, if it has a model file. */
void model_take_fitted_rig(const Node *character, Model *model);

/* Gives a character a copy of its skeleton that also has its model's "parts", if it has any. */
void model_add_parts(const Node *character, Model *model);

/* A character's "hurtboxes": a FIELD_CUSTOM's `read`, and the real reading once it has its rig. */
void hurtboxes_check_form(const Node *node, void *nothing);
void hurtboxes_read(const Node *character_node, Character *character);
extern const Record hurtbox_record;

extern const Record solid_record, object_entry_record, lighting_record, light_record;

/* Warns of a light whose object's name looks misspelt. Any other may be one that a script spawns.
 */
void lights_check_objects(const Node *node, const Level *level);

/* Reads content/objects/, unless that has been done. It is done only for a game that uses objects,
   since in any other that folder holds whatever the game likes, as other unknown folders do. */
void objects_read(Loader *loader);
bool objects_are_scripted(const Sources *sources);

/* Reads weapon_montages.json and then the weapons. */
void weapons_read(Loader *loader);

/* Sets a weapon's montages from `tags`, the entries of weapon_montages.json, and checks a gun's. */
void weapon_resolve_montages(const Node *node, WeaponType *weapon, Items tags);

/* A FIELD_CUSTOM's `read`, for a Behaviour: an object of `action_record`, or none. */
void action_read(const Node *node, void *behaviour);
extern const Record action_record;

/* A FIELD_CUSTOM's `read`, for the int index of an action of input.json. */
void controls_read_action(const Node *node, void *index);

/* The same, for the Name of a clip that some skeleton has, or none. */
void rigs_read_clip_name(const Node *node, void *name);

/* The same, for the Name of a socket that some skeleton has. */
void rigs_read_socket_name(const Node *node, void *name);

bool rigs_have_socket(const Content *content, Name socket);
void rig_offer_sockets(const Rig *rig, Suggestion *suggestion);
void rig_offer_clips(const Rig *rig, Suggestion *suggestion);

/* The rest of a row for rigs_read_clip_name. */
#define CLIP_NAME_FIELD .read = rigs_read_clip_name, .form = "clip", .schema = NAME_OR_NONE_SCHEMA
