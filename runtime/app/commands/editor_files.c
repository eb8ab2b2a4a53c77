#include "app/commands/editor_files.h"
#include "base/sources/embedded.h"
#include "base/text.h"
#include "content/kinds/kinds.h"
#include "content/schema/describe.h"
#include <stdlib.h>
#include <string.h>

static const char LANGUAGE_SERVER[] =
    "{\n"
    "  \"runtime.version\": \"Lua 5.4\",\n"
    "  \"runtime.path\": [\"scripts/?.lua\", \"?.lua\"],\n"
    "  \"runtime.builtin\": { \"io\": \"disable\", \"os\": \"disable\", \"debug\": \"disable\" },\n"
    "  \"workspace.library\": [\"api\"],\n"
    "  \"workspace.checkThirdParty\": false,\n"
    "  \"diagnostics.severity\": { \"lowercase-global\": \"Warning\" }\n"
    "}\n";

static const char EXTENSIONS[] = "{\n  \"recommendations\": [\"sumneko.lua\"]\n}\n";

static const char LAUNCHES[] =
    "{\n"
    "  \"version\": \"0.2.0\",\n"
    "  \"configurations\": [\n"
    "    { \"name\": \"Play\", \"type\": \"riposte\", \"request\": \"launch\",\n"
    "      \"game\": \"${workspaceFolder}\" },\n"
    "    { \"name\": \"Tests of this file\", \"type\": \"riposte\", \"request\": \"launch\",\n"
    "      \"game\": \"${workspaceFolder}\", \"test\": \"${relativeFile}\" },\n"
    "    { \"name\": \"Recording or report\", \"type\": \"riposte\", \"request\": \"launch\",\n"
    "      \"game\": \"${workspaceFolder}\", \"recording\": \"${input:recording}\" },\n"
    "    { \"name\": \"Attach to play\", \"type\": \"riposte\", \"request\": \"attach\",\n"
    "      \"game\": \"${workspaceFolder}\" }\n"
    "  ],\n"
    "  \"inputs\": [\n"
    "    { \"id\": \"recording\", \"type\": \"promptString\", \"description\": \"The file to "
    "play\" }\n"
    "  ]\n"
    "}\n";

static void take_text(EditorFileTaker *take, void *context, const char *path, const char *text) {
    take(context, path, text, strlen(text));
}

void editor_files_each(EditorFileTaker *take, void *context) {
    for (const EmbeddedFile *file = embedded_api; file->path; file++)
        take(context, file->path, file->bytes, file->size);
    char *settings =
        text_copy("{\n  \"files.associations\": { \"**/content/**/*.json\": \"jsonc\" },\n"
                  "  \"json.schemas\": [");
    for (int i = 0; content_kinds[i]; i++) {
        ContentSchema schema = content_schema(content_kinds[i]);
        char *path = text_format("api/schemas/%s.json", schema.name);
        take_text(take, context, path, schema.text);
        text_append(&settings, "%s\n    { \"fileMatch\": [\"%s\"], \"url\": \"./%s\" }",
                    i ? "," : "", schema.pattern, path);
        free(path);
        free(schema.text);
    }
    text_append(&settings, "\n  ]\n}\n");
    take_text(take, context, ".vscode/settings.json", settings);
    take_text(take, context, ".vscode/extensions.json", EXTENSIONS);
    take_text(take, context, ".vscode/launch.json", LAUNCHES);
    take_text(take, context, ".luarc.json", LANGUAGE_SERVER);
    free(settings);
}
