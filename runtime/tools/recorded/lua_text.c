#include "tools/recorded/lua_text.h"
#include "base/text.h"
#include "sim/data/plain_data.h"
#include <cjson/cJSON.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

void lua_text_put_string(FILE *out, const char *text) {
    char *printable = text_printable(text, strlen(text), "");
    bool is_plain = strcmp(printable, text) == 0;
    free(printable);
    fputc('"', out);
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (*at == '"' || *at == '\\' || *at == '\n')
            fprintf(out, "\\%c", *at == '\n' ? 'n' : *at);
        else
            fprintf(out, !is_plain && (*at < ' ' || *at > '~') ? "\\%03d" : "%c", *at);
    }
    fputc('"', out);
}

static bool is_keyword(const char *name) {
    char *word = text_format(" %s ", name);
    bool is_listed = strstr(" and break do else elseif end false for function goto if in local nil "
                            "not or repeat return then true until while ",
                            word);
    free(word);
    return is_listed;
}

void lua_text_put_key(FILE *out, const char *name) {
    bool bare = isalpha((unsigned char)name[0]) && !is_keyword(name);
    for (const char *at = name; *at; at++)
        bare &= isalnum((unsigned char)*at) || *at == '_';
    if (bare) {
        fputs(name, out);
        return;
    }
    fputc('[', out);
    lua_text_put_string(out, name);
    fputc(']', out);
}

static void put_number(FILE *out, const char *before, double number) {
    PlainNumber spelt = plain_data_number(number);
    fprintf(out, "%s%s", before, spelt.text);
}

static void put_part(FILE *out, const cJSON *json) {
    Vec3 vector;
    if (cJSON_IsNumber(json)) {
        put_number(out, "", json->valuedouble);
    } else if (cJSON_IsString(json)) {
        lua_text_put_string(out, json->valuestring);
    } else if (cJSON_IsBool(json)) {
        fputs(cJSON_IsTrue(json) ? "true" : "false", out);
    } else if (plain_data_vector(json, &vector)) {
        put_number(out, "vec3(", vector.x);
        put_number(out, ", ", vector.y);
        put_number(out, ", ", vector.z);
        fputc(')', out);
    } else {
        for (const cJSON *child = json->child; child; child = child->next) {
            fputs(child == json->child ? "{ " : ", ", out);
            if (child->string) {
                lua_text_put_key(out, child->string);
                fputs(" = ", out);
            }
            put_part(out, child);
        }
        fputs(json->child ? " }" : "{}", out);
    }
}

void lua_text_put_plain_data(FILE *out, const char *text) {
    cJSON *json = cJSON_Parse(text);
    put_part(out, json);
    cJSON_Delete(json);
}
