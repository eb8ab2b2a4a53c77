/* The content loader. An input is a letter, a file's path, a newline and that file's text, laid
   over the fixture game. After PLAYED the result is reloaded into a running game and played; after
   any other letter it is only loaded, with just the files that it names, which is much quicker. */
#include "fuzz/fuzz.h"
#include "support/game_rig.h"
#include <cjson/cJSON.h>

enum { PLAYED = 'p', LOADED = 'l', PLAYED_ONE_IN = 50, TICKS = 120, BOT_WARM_UP = 200 };

#define MESH "content/models/mound.obj"

static Sources whole, lean;
static LIST(const Source *) json_files;
static LIST(char *) quoted_stems;
static Game *game;
static Snapshot start;

static bool load(const Sources *sources) {
    Problems problems = {0};
    Names *names = names_create();
    Content *content = content_load(sources, names, &problems);
    bool loaded = content != NULL;
    rig_expect(loaded == (problems.count == 0), &problems, "content has problems or else loads");
    content_destroy(content);
    names_destroy(names);
    problems_clear(&problems);
    return loaded;
}

/* Adds the files whose stems are in quotes in `text`, and those that they name. */
static void add_named_files(Sources *sources, const char *text) {
    for (int i = 0; i < json_files.count; i++) {
        const Source *file = json_files.items[i];
        if (!strstr(text, quoted_stems.items[i]) || sources_find(sources, file->path))
            continue;
        sources_put(sources, file->path, file->bytes, file->size, NULL);
        add_named_files(sources, file->bytes);
    }
}

static bool load_with_named_files(Sources *sources, const char *path) {
    add_named_files(sources, sources_find(sources, path)->bytes);
    add_named_files(sources, "\"input\" \"surfaces\"");
    for (int i = 0; i < sources->count; i++)
        if (text_starts_with(sources->items[i]->path, "content/weapons/"))
            add_named_files(sources, "\"weapon_montages\"");
    return load(sources);
}

/* A file that failed as it stands would keep its mutations from the loader's later stages. */
static void check_seeds(void) {
    for (int i = 0; i < json_files.count; i++) {
        const Source *file = json_files.items[i];
        Sources sources = sources_copy(&lean);
        rig_put(&sources, file->path, file->bytes);
        rig_expect(load_with_named_files(&sources, file->path), NULL, file->path);
        sources_free(&sources);
    }
}

static void play(uint64_t seed, int ticks) {
    Bot bot = {.random = {seed}};
    ScriptError error;
    for (int tick = 0; tick < ticks; tick++) {
        const World *world = game->world;
        TickInput input = rig_bot_input(&bot, world);
        if (game_step(game, &input, &error) == SCRIPT_FATAL)
            return;
        for (int i = 0; i < world->actors.count; i++)
            if (!vec3_in_world(world->actors.items[i]->entity.position) ||
                !isfinite(vec3_length(world->actors.items[i]->walker.velocity)))
                abort();
    }
}

int LLVMFuzzerInitialize(int *count, char ***arguments) {
    (void)count;
    (void)arguments;
    whole = rig_fixture_sources();
    for (int i = 0; i < whole.count; i++) {
        const Source *file = whole.items[i];
        if (text_starts_with(file->path, "content/") && text_ends_with(file->path, ".json")) {
            const char *name = strrchr(file->path, '/') + 1;
            list_push(&json_files, file);
            list_push(&quoted_stems, text_format("\"%.*s\"", (int)strcspn(name, "."), name));
        }
    }
    rig_put(&lean, "content/game.json", "{\"player\": \"bare\", \"start_level\": \"bare\"}");
    rig_put(&lean, "content/characters/bare.json", "{}");
    rig_put(&lean, "content/levels/bare.json", "{}");
    rig_put(&lean, MESH, sources_find(&whole, MESH)->bytes);
    check_seeds();
    Generation *generation = rig_files(sources_copy(&whole), names_create());
    game = rig_start(generation, (GameSetup){.seed = 1}, 1);
    generation_release(generation);
    play(1, BOT_WARM_UP);
    game_save(game, &start);
    return 0;
}

static void reload_and_play(Sources *sources, uint64_t seed, Problems *problems) {
    Generation *generation = generation_create(sources, game->world->content->names, problems);
    if (generation && game_reload(game, generation, problems))
        play(seed, TICKS);
    generation_release(generation);
    game_restore(game, &start);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const uint8_t *end_of_path = size ? memchr(data + 1, '\n', size - 1) : NULL;
    if (!end_of_path)
        return 0;
    char *path = text_format("%.*s", (int)(end_of_path - data - 1), data + 1);
    Problems problems = {0};
    Sources sources = sources_copy(data[0] == PLAYED ? &whole : &lean);
    if (sources_is_game_file(path) && text_starts_with(path, "content/") &&
        sources_put(&sources, path, (const char *)end_of_path + 1,
                    (size_t)(data + size - end_of_path - 1), &problems)) {
        if (data[0] == PLAYED)
            reload_and_play(&sources, hash_bytes(0, data, size), &problems);
        else
            load_with_named_files(&sources, path);
    }
    sources_free(&sources);
    problems_clear(&problems);
    free(path);
    return 0;
}

/* Each folder is as likely as any other, however many files it has. */
static const Source *any_file(Random *random) {
    for (;;) {
        const Source *file = json_files.items[random_below(random, json_files.count)];
        size_t folder = (size_t)(strrchr(file->path, '/') - file->path) + 1, neighbours = 0;
        for (int i = 0; i < json_files.count; i++)
            neighbours += strncmp(json_files.items[i]->path, file->path, folder) == 0 &&
                          !strchr(json_files.items[i]->path + folder, '/');
        if (random_below(random, neighbours) == 0)
            return file;
    }
}

static cJSON *parse(const char *text, size_t size) {
    char *copy = text_format("%.*s", (int)size, text);
    cJSON_Minify(copy); /* drops comments */
    cJSON *json = cJSON_Parse(copy);
    free(copy);
    return json;
}

/* A value somewhere under `json`, which has something in it. */
static cJSON *any_value(Random *random, cJSON *json, cJSON **parent) {
    do {
        *parent = json;
        json = cJSON_GetArrayItem(json, (int)random_below(random, cJSON_GetArraySize(json)));
    } while (json->child && random_below(random, 6));
    return json;
}

static cJSON *borrowed_value(Random *random) {
    const Source *file = any_file(random);
    cJSON *json = parse(file->bytes, file->size), *parent;
    cJSON *value = json && json->child ? cJSON_Duplicate(any_value(random, json, &parent), true)
                                       : cJSON_CreateNull();
    cJSON_Delete(json);
    return value;
}

static cJSON *odd_value(Random *random, const cJSON *old) {
    static const double numbers[] = {0,   -1,   1e-300, 1e-9, 0.001, 0.01, 0.5, 1,
                                     2,   64,   89,     90,   256,   1000, 1e4, 1e5,
                                     1e6, -1e6, 2e6,    1e9,  1e12,  1e300};
    static const char *const others[] = {"null", "true", "false", "[]", "{}", "\"\"", "[[]]"};
    if (cJSON_IsNumber(old) && random_below(random, 8))
        return cJSON_CreateNumber(numbers[random_below(random, COUNT_OF(numbers))]);
    if (random_below(random, 2))
        return cJSON_Parse(others[random_below(random, COUNT_OF(others))]);
    return borrowed_value(random);
}

static void add_value(cJSON *parent, const char *key, cJSON *value) {
    if (cJSON_IsObject(parent))
        cJSON_AddItemToObject(parent, key ? key : "extends", value);
    else
        cJSON_AddItemToArray(parent, value);
}

static void mutate_tree(Random *random, cJSON *json) {
    cJSON *parent, *old = any_value(random, json, &parent), *value;
    switch (random_below(random, 8)) {
    case 0: cJSON_Delete(cJSON_DetachItemViaPointer(parent, old)); break;
    case 1: add_value(parent, old->string, cJSON_Duplicate(old, true)); break;
    case 2:
        value = borrowed_value(random);
        add_value(parent, value->string, value);
        break;
    default:
        value = odd_value(random, old);
        free(value->string);
        value->string = old->string ? text_copy(old->string) : NULL;
        cJSON_ReplaceItemViaPointer(parent, old, value);
    }
}

static size_t write_input(uint8_t *data, size_t room, char *input) {
    size_t size = strnlen(input, room);
    memcpy(data, input, size);
    free(input);
    return size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    Random random = {seed};
    char letter = random_below(&random, PLAYED_ONE_IN) ? LOADED : PLAYED;
    const char *input = (const char *)data, *text = memchr(data, '\n', size);
    if (!text || text == input || random_below(&random, 32) == 0) {
        const Source *file = any_file(&random);
        return write_input(data, room, text_format("%c%s\n%s", letter, file->path, file->bytes));
    }
    cJSON *json = parse(text, (size_t)(input + size - text));
    if (json && json->child && random_below(&random, 4)) {
        mutate_tree(&random, json);
        char *printed = cJSON_PrintUnformatted(json);
        size = write_input(
            data, room, text_format("%c%.*s%s", letter, (int)(text - input), input + 1, printed));
        free(printed);
    } else {
        size_t header = (size_t)(text + 1 - input);
        data[0] = (uint8_t)letter;
        if (header < room)
            size = header + LLVMFuzzerMutate(data + header, size - header, room - header);
    }
    cJSON_Delete(json);
    return size;
}
