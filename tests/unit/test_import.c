/* What reading model files costs and risks. tests/e2e/test_import.py covers what they become. */
#include "content/rig/skin.h"
#include "support/content_fixture.h"
#include <dlfcn.h>
#include <signal.h>

#define WEDGE "v 0 0 0\nv 1 0 0\nv 0 2 0\nf 1 2 3\n"

static bool assimp_is_loaded(void) {
    return dlopen("libassimp.so.5", RTLD_NOW | RTLD_NOLOAD) != NULL;
}

static void assimp_is_loaded_only_in_the_readers_process(void **state) {
    PUT("models/wedge.obj", WEDGE);
    PUT("props/wedge.json", "{'file': 'models/wedge.obj'}");
    LOADS();
    assert_false(assimp_is_loaded());
}

static const Solid *solid_of(const Content *content, int index) {
    return &content->game.start_level->solids[index];
}

static void a_reload_shares_what_has_not_changed(void **state) {
    PUT("kept.obj", WEDGE);
    PUT("painted.obj", "mtllib paint.mtl\nusemtl red\n" WEDGE);
    PUT("paint.mtl", "newmtl red\nKd 1 0 0\n");
    PUT("levels/arena.json", "{'solids': [{'shape': 'mesh', 'file': 'kept.obj'},"
                             "{'shape': 'mesh', 'file': 'painted.obj'}]}");
    LOADS();
    Sources sources = sources_copy(&FIXTURE->sources);
    Problems problems = {0};
    Content *before = content_load(&sources, FIXTURE->names, &problems);
    PUT("paint.mtl", "newmtl red\nKd 0.5 0 0\n");
    LOADS();
    assert_ptr_equal(solid_of(before, 0)->skin->asset, solid_of(CONTENT, 0)->skin->asset);
    assert_ptr_equal(solid_of(before, 0)->form.mesh, solid_of(CONTENT, 0)->form.mesh);
    const Asset *painted = solid_of(CONTENT, 1)->skin->asset;
    content_destroy(before);
    sources_free(&sources);
    assert_true(painted->materials[painted->pieces[0].material].color[0] == 0.5F);
}

static void an_obj_reads_the_same_as_windows_saves_it(void **state) {
    PUT("wedge.obj", "\xef\xbb\xbfv 0 0 0\r\nv 1 0 0\r\nv 0 2 0\r\nf 1 2 3");
    PUT("props/wedge.json", "{'file': 'wedge.obj'}");
    LOADS();
    Box box = FIND(props, "wedge")->skin->box;
    assert_true(vec3_equal(box.low, (Vec3){0, -100, 0}) && vec3_equal(box.high, (Vec3){0, 0, 200}));
}

static void keys_that_do_not_go_together_are_refused(void **state) {
    PUT("wedge.obj", WEDGE);
    PUT("montages/lunge.json", "{'sections': [{'frames': 5, 'root_motion': 'clip'}]}");
    PUT("levels/arena.json", "{'solids': [{'file': 'wedge.obj'}, {'shape': 'mesh'},"
                             "{'shape': 'mesh', 'file': 'wedge.obj', 'size': [1, 2, 3]},"
                             "{'shape': 'mesh', 'file': 'wedge.blend'}]}");
    FAILS(
        "content/montages/lunge.json: sections[0].root_motion: this section has no 'clip' to take "
        "its travel from\n"
        "content/levels/arena.json: solids[0].file: this is only for a solid with 'shape': 'mesh'\n"
        "content/levels/arena.json: solids[1]: a mesh needs a 'file'\n"
        "content/levels/arena.json: solids[2].size: a mesh has the size of its file; change that "
        "with 'scale'\n"
        "content/levels/arena.json: solids[3].file: 'wedge.blend' is not a .glb, .gltf, .fbx or "
        ".obj file");
}

/* The file says what to do. */
static const void *misbehave(IsolatedJob *job, const Source *file) {
    if (strcmp(file->path, "hoard") == 0)
        isolated_alloc(job, SIZE_MAX / 2, 4);
    if (strcmp(file->path, "starve") == 0)
        exit(1); /* as memory_alloc does */
    if (strcmp(file->path, "babble") == 0)
        isolated_fail(job, "caf\xe9\x1b");
    raise(file->bytes[0]);
    return NULL;
}

ISOLATED_READER(BAD_READER, misbehave, NULL)

static void assert_fails(const char *deed, char signal, const char *expected) {
    char *failure;
    IsolatedInput input = {.file = &(Source){deed, &signal, .size = 1}};
    assert_null(isolated_run(&BAD_READER, input, &failure));
    assert_string_equal(failure, expected);
    free(failure);
}

static void a_reader_that_crashes_or_passes_a_limit_only_fails(void **state) {
    (void)state;
    assert_fails("raise", SIGSEGV, "it is damaged, and the reader crashed on it");
    assert_fails("raise", SIGABRT, "it is damaged, and the reader crashed on it");
    assert_fails("raise", SIGPROF, "reading it took more than the limit of 30 s");
    assert_fails("hoard", 0, "it unpacks to more than the limit of 1024 MB");
    assert_fails("starve", 0, "it is damaged, or reading it needs more than the limit of 4096 MB");
    assert_fails("babble", 0, "caf\\xe9\\x1b");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTENT_TEST(assimp_is_loaded_only_in_the_readers_process),
        CONTENT_TEST(a_reload_shares_what_has_not_changed),
        CONTENT_TEST(an_obj_reads_the_same_as_windows_saves_it),
        CONTENT_TEST(keys_that_do_not_go_together_are_refused),
        cmocka_unit_test(a_reader_that_crashes_or_passes_a_limit_only_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
