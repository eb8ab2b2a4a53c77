/* An entity's fields, as scripts read, write and override them. sim/fields/ says which there are.
 */
#include "script/bind/bindings.h"
#include <assert.h>

void push_field(lua_State *L, const Entity *entity, EntityField field) {
    FieldRoom room;
    Value value = field_get(script_of(L)->world, entity, field, &room);
    if (value.type == VALUE_NUMBER)
        push_number(L, value.number);
    else
        push_value(L, value, push_entity);
}

static Value check_choice(lua_State *L, int index, const PartField *row) {
    const char *name = check_name(L, index, row->key);
    const char *const *choice = row->choices;
    for (; *choice; choice++)
        if (strcmp(*choice, name) == 0)
            return value_text(*choice);
    lua_pushliteral(L, "");
    for (choice = row->choices; *choice; choice++) {
        lua_pushfstring(L, "%s\"%s\"",
                        choice == row->choices ? ""
                        : choice[1]            ? ", "
                                               : " or ",
                        *choice);
        lua_concat(L, 2);
    }
    raise_wrong_value(L, index, row->key, lua_tostring(L, -1));
}

static Value check_color(lua_State *L, int index, const char *key) {
    Color color = {0};
    if (lua_toboolean(L, index) &&
        !(lua_type(L, index) == LUA_TSTRING && color_parse(lua_tostring(L, index), &color)))
        raise_wrong_value(L, index, key, "a colour such as \"#ff8000\", or nil");
    return value_integer(color_packed(color));
}

/* Any skeleton's clip will do, so that one state serves characters which lack some. */
static Name check_clip(lua_State *L, int index, const Actor *actor, const char *key) {
    if (!actor->character->model.rig)
        return check_lasting_name(L, index, key);
    const Content *content = script_of(L)->world->content;
    Suggestion suggestion = {.wanted = check_name(L, index, key)};
    Name name = names_find(content->names, suggestion.wanted);
    for (int i = 0; i < content->every_rig.count; i++)
        if (rig_clip(content->every_rig.items[i], name))
            return name;
    for (int i = 0; i < content->every_rig.count; i++)
        for (int j = 0; j < content->every_rig.items[i]->clip_count; j++)
            suggestion_offer(&suggestion, content->every_rig.items[i]->clips[j].name);
    raise_error(L, "no clip \"%s\"%s", suggestion.wanted, suggestion_text(&suggestion));
}

Value check_field_value(lua_State *L, int index, const Entity *entity, const PartField *row) {
    bool is_any = row->least == 0 && row->most == 0 && !row->limit;
    double least = is_any ? -LARGEST_NUMBER : row->least,
           most = is_any ? LARGEST_NUMBER : row->most;
    const char *refusal = row->limit ? row->limit(entity, &most) : NULL;
    if (refusal)
        raise_error(L, "%s %u %s", entity->kind->noun, entity->id, refusal);
    switch (row->holds) {
    case HOLDS_FLAG: return value_flag(check_flag(L, index, row->key));
    case HOLDS_INTEGER:
        return value_integer(check_integer(L, index, row->key, (int)least, (int)most));
    case HOLDS_NUMBER: return value_number(check_number(L, index, row->key, least, most));
    case HOLDS_ANGLE:
        return value_number(wrap_degrees(check_number(L, index, row->key, least, most)));
    case HOLDS_VECTOR:
    case HOLDS_PLACE: return value_vector(check_vector(L, index, row->key));
    case HOLDS_NAME:
        return value_text(lua_isnil(L, index) ? NULL : check_lasting_name(L, index, row->key));
    case HOLDS_CLIP: return value_text(check_clip(L, index, actor_of(entity), row->key));
    case HOLDS_COLOR: return check_color(L, index, row->key);
    case HOLDS_CHOICE: return check_choice(L, index, row);
    case HOLDS_OTHER: break;
    }
    assert(!"a field that can be written has a type");
    return (Value){0};
}

void write_field(lua_State *L, Entity *entity, EntityField field) {
    if (!(field.row->uses & FOR_WRITING))
        raise_read_only(L, entity->kind->noun);
    field_set(script_of(L)->world, entity, field, check_field_value(L, 3, entity, field.row));
}

EntityField check_property(lua_State *L, int index, const Entity *entity) {
    Suggestion suggestion = {.wanted = check_name(L, index, "the property")};
    EntityField fields[MOST_ENTITY_FIELDS];
    fields[0] = fields_find(entity->kind, suggestion.wanted, FOR_OVERRIDING);
    if (fields[0].row)
        return fields[0];
    for (int i = 0, count = fields_list(entity->kind, FOR_OVERRIDING, fields); i < count; i++)
        suggestion_offer(&suggestion, fields[i].row->key);
    raise_error(L, "\"%s\" is not a property that can be overridden%s", suggestion.wanted,
                suggestion_text(&suggestion));
}
