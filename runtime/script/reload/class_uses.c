#include "script/reload/class_uses.h"
#include "script/reload/modules.h"

bool class_uses_check(lua_State *L, const Content *content, bool of_effects, Problems *problems) {
    bool all_exist = true;
    for (int i = 0; i < content->class_uses.count; i++) {
        const ClassUse *use = &content->class_uses.items[i];
        if ((use->kind == CLASS_EFFECTS) == of_effects &&
            classes_complaint(L, class_kind_name(use->kind), use->name)) {
            problems_add(problems, "%s: %s", use->place, lua_tostring(L, -1));
            lua_pop(L, 1);
            all_exist = false;
        }
    }
    return all_exist;
}
