/* Runs from the repository's root. */
#include "content/kinds/kinds.h"
#include "content/schema/describe.h"
#include "platform/files/files.h"
#include "support/content_fixture.h"

#define PAGE "docs/reference/content-reference.md"

static void the_reference_page_is_current(void **state) {
    (void)state;
    char *wanted = content_reference(content_kinds), *page = NULL;
    size_t size;
    if (getenv("RIPOSTE_UPDATE"))
        assert_true(file_write(PAGE, wanted, strlen(wanted)));
    bool current = file_read(PAGE, SIZE_MAX, &page, &size) && strcmp(page, wanted) == 0;
    free(page);
    free(wanted);
    if (!current)
        fail_msg(PAGE " is stale. From the repository's root, run:\n"
                      "  make references");
}

/* Compares the value at `path`, whose keys are joined by '/', in the schema for `pattern`. */
static void assert_schema_has(const char *pattern, const char *path, const char *expected) {
    cJSON *root = NULL;
    for (int i = 0; content_kinds[i]; i++) {
        ContentSchema schema = content_schema(content_kinds[i]);
        if (!root && strcmp(schema.pattern, pattern) == 0)
            root = cJSON_Parse(schema.text);
        free(schema.text);
    }
    const cJSON *json = root;
    char *keys = text_copy(path), *rest = keys;
    while (rest)
        json = cJSON_GetObjectItemCaseSensitive(json, strsep(&rest, "/"));
    char *text = json ? swap_quotes(cJSON_PrintUnformatted(json), '"', '\'') : text_copy("");
    assert_string_equal(text, expected);
    free(text);
    free(keys);
    cJSON_Delete(root);
}

static void schemas_carry_the_tables(void **state) {
    (void)state;
    const char *montages = "content/montages/**/*.json", *weapons = "content/weapons/**/*.json";
    assert_schema_has(montages, "properties/slot/enum", "['body','upper']");
    assert_schema_has(montages, "properties/frame_rate/default", "30");
    assert_schema_has(montages, "properties/sections/items/properties/frames/minimum", "0.01");
    assert_schema_has(weapons, "additionalProperties", "false");
    assert_schema_has(weapons, "properties/$schema/type", "'string'");
    assert_schema_has("content/surfaces.json", "additionalProperties/properties/shine/maximum",
                      "1");
}

static void schemas_require_only_what_extends_cannot_give(void **state) {
    (void)state;
    const char *montages = "content/montages/**/*.json";
    assert_schema_has(montages, "required", "");
    assert_schema_has(montages, "else/required", "['sections']");
    assert_schema_has(montages, "properties/sections/items/required", "['frames']");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_reference_page_is_current),
        cmocka_unit_test(schemas_carry_the_tables),
        cmocka_unit_test(schemas_require_only_what_extends_cannot_give),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
