/* Reads FBX, OBJ and glTF 1.0 with Assimp. The library is loaded on first use, since linking it
   would slow the start of every game. It never sees the disk. */
#pragma once
#include "content/formats/assimp_library.h"
#include "content/formats/scene.h"
#include <assimp/scene.h>

/* The version that the program is built against, such as "5.4.3". */
#define TEXT_OF(words) #words
#define VERSION_TEXT(version) TEXT_OF(version)
#define ASSIMP_VERSION_TEXT VERSION_TEXT(ASSIMP_VERSION)

void assimp_read(ModelScene *scene, const Source *file);

/* The rest is what its parts share. This gives NULL, and Assimp's reason, for a bad file. It fails
   the job if the library is missing, or is not the version that the program was built against. */
const struct aiScene *assimp_import(ModelScene *scene, const Source *file, const char **error);

/* Leaves `values` as they are if the material has no such key. */
void assimp_material_numbers(const struct aiMaterial *material, const char *key, unsigned type,
                             unsigned index, float *values, unsigned count);
struct aiString assimp_material_text(const struct aiMaterial *material, const char *key,
                                     unsigned type, unsigned index);

void assimp_add_materials(ModelScene *scene, const struct aiScene *theirs);

/* Takes out of a scene that was read from FBX what later versions of Assimp do differently. */
void assimp_mend_fbx(ModelScene *scene);
