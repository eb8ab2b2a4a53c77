/* Montages, weapons, and the checks between them, skeletons and characters. */
#include "support/content_fixture.h"

static void cues_are_ordered_by_frame_then_kind_then_file(void **state) {
    PUT("montages/m.json",
        "{'sections': [{'frames': 10,"
        "'windows': [{'name': 'late', 'from': 5}, {'name': 'early', 'to': 5}],"
        "'notifies': [{'name': 'z', 'frame': 5}, {'name': 'a', 'frame': 5}, {'name': 'first'}]}]}");
    LOADS();
    static const struct {
        double frame;
        const char *name;
        CueKind kind;
        int window;
    } expected[] = {{0, "first", CUE_NOTIFY, -1},      {0, "early", CUE_WINDOW_OPEN, 1},
                    {5, "early", CUE_WINDOW_CLOSE, 1}, {5, "z", CUE_NOTIFY, -1},
                    {5, "a", CUE_NOTIFY, -1},          {5, "late", CUE_WINDOW_OPEN, 0},
                    {10, "late", CUE_WINDOW_CLOSE, 0}};
    const Section *section = FIND(montages, "m")->sections;
    assert_int_equal(section->cue_count, COUNT_OF(expected));
    for (int i = 0; i < COUNT_OF(expected); i++) {
        const Cue *cue = &section->cues[i];
        assert_ptr_equal(cue->name, NAME(expected[i].name));
        assert_true(cue->frame == expected[i].frame && cue->kind == expected[i].kind);
        assert_int_equal(cue->window, expected[i].window);
    }
}

static void sections_link_move_and_sweep(void **state) {
    fixture_add_armoury(FIXTURE);
    PUT("montages/m.json",
        "{'slot': 'upper', 'sections': [{'name': 'A', 'frames': 8, 'next': 'B', 'clip': 'idle'},"
        "{'name': 'B', 'frames': 9, 'root_motion': [60, 0, 0], 'motion_frames': [2, 6],"
        "'windows': [{'name': 'a', 'sweep': 'weapon'},"
        "{'name': 'b', 'sweep': {'socket': 'back', 'radius': 12}}]}]}");
    LOADS();
    const Montage *montage = FIND(montages, "m");
    const Section *a = &montage->sections[0], *b = &montage->sections[1];
    assert_true(montage->slot == SLOT_UPPER && montage->frame_rate == 30);
    assert_int_equal(montage_find_section(montage, NAME("B")), 1);
    assert_true(a->next == 1 && !a->has_motion && a->motion_from == 0 && a->motion_to == 8);
    assert_true(b->next == -1 && b->has_motion && b->motion_from == 2 && b->motion_to == 6);
    assert_true(b->root_motion.x == 60 && b->windows[0].sweep == SWEEP_WEAPON);
    assert_true(b->windows[1].sweep == SWEEP_SOCKET && b->windows[1].socket == NAME("back"));
    assert_true(b->windows[1].radius == 12);
}

static void what_overruns_its_section_is_moved_with_a_warning(void **state) {
    PUT("montages/m.json", "{'sections': [{'frames': 10, 'notifies': [{'name': 'n', 'frame': 12}],"
                           "'windows': [{'name': 'w', 'from': 9, 'to': 11}]}]}");
    WARNS("content/montages/m.json: sections[0].notifies[0].frame: frame 12 is beyond the "
          "section's 10 frames, so it is moved to the last\n"
          "content/montages/m.json: sections[0].windows[0].to: frame 11 is beyond the section's 10 "
          "frames, so it is moved to the last");
    const Section *section = FIND(montages, "m")->sections;
    assert_true(section->windows[0].to == 10);
    assert_true(section->cues[2].kind == CUE_NOTIFY && section->cues[2].frame == 10);
}

#define IN_M "content/montages/m.json: "

static void a_wrong_montage_is_refused(void **state) {
    fixture_add_armoury(FIXTURE);
    static const char *const cases[][2] = {
        {"", IN_M "sections: has 0 entries, but needs at least 1"},
        {"{'frames': 1, 'clip': 'idel'}",
         IN_M "sections[0].clip: no clip 'idel' in any skeleton; did you mean 'idle'?"},
        {"{'name': 'Loop', 'frames': 1, 'next': 'loop'}",
         IN_M "sections[0].next: no section 'loop' in this montage; did you mean 'Loop'?"},
        {"{'name': 'A', 'frames': 1}, {'name': 'A', 'frames': 1}",
         IN_M "sections[1].name: an earlier section is also called 'A'"},
        {"{'frames': 5, 'windows': [{'to': 2}]}",
         IN_M "sections[0].windows[0]: the key 'name' is missing"},
        {"{'frames': 5, 'windows': [{'name': 'w', 'from': 2, 'to': 2}]}",
         IN_M "sections[0].windows[0].to: the window must close after it opens on frame 2"},
        {"{'frames': 5, 'windows': [{'name': 'w', 'from': 5, 'to': 7}]}",
         IN_M "sections[0].windows[0].from: the window opens on frame 5, but the section ends on "
              "frame 5"},
        {"{'frames': 5, 'windows': [{'name': 'w', 'sweep': {'socket': 'hand_l'}}]}",
         IN_M "sections[0].windows[0].sweep.socket: no socket 'hand_l' in any skeleton; did you "
              "mean 'hand_r'?"},
        {"{'frames': 5, 'motion_frames': [3, 3]}",
         IN_M "sections[0].motion_frames: the motion must start before it ends"},
        {"{'frams': 5, 'windows': [{'name': 'w', 'from': 2, 'to': 3}]}",
         IN_M "sections[0].frams: unknown key 'frams'; did you mean 'frames'?"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char *text = text_format("{'sections': [%s]}", cases[i][0]);
        PUT("montages/m.json", text);
        free(text);
        FAILS(cases[i][1]);
    }
}

static void each_montage_falls_back_through_the_tags_parents(void **state) {
    fixture_add_armoury(FIXTURE);
    PUT("weapon_montages.json",
        "{'weapon.gun.rifle': {'third_person': {'fire': 'draw'}, 'first_person': {'equip': false}},"
        "'weapon.gun.ri': {'third_person': {'reload': 'shoot'}},"
        "'weapon': {'first_person': {'equip': 'draw', 'reload': 'draw', 'fire': 'shoot'},"
        "'third_person': {'equip': 'shoot', 'reload': 'load', 'fire': 'shoot'}}}");
    LOADS();
    const WeaponType *rifle = FIND(weapons, "rifle");
    assert_ptr_equal(rifle->third_person.fire, FIND(montages, "draw"));
    assert_ptr_equal(rifle->third_person.reload, FIND(montages, "load"));
    assert_ptr_equal(rifle->first_person.fire, FIND(montages, "shoot"));
    assert_null(rifle->first_person.equip);
    assert_true(rifle->fire->trigger == 0 && rifle->fire->reload == 1);
    SHOWS("weapons/rifle", "equipment",
          "{'play_rate':1,'can_move':true,'use_control_rotation':false,'data':{},"
          "'montage':'shoot'}");
}

static void a_weapons_own_draw_wins_and_a_tags_is_not_inherited(void **state) {
    fixture_add_armoury(FIXTURE);
    PUT("weapons/s_own.json", "{'extends': 'rifle', 'equipment': {'montage': 'load'}}");
    PUT("weapons/s_none.json", "{'extends': 'rifle', 'equipment': {'montage': null}}");
    PUT("weapons/stick.json", "{'extends': 'rifle', 'tag': 'stick', 'fire': false}");
    LOADS();
    assert_ptr_equal(FIND(weapons, "s_own")->third_person.equip, FIND(montages, "load"));
    const WeaponType *none = FIND(weapons, "s_none"), *stick = FIND(weapons, "stick");
    assert_null(none->third_person.equip);
    assert_true(cJSON_IsFalse(cJSON_GetObjectItemCaseSensitive(none->equipment.params, "montage")));
    assert_true(!stick->fire && !stick->third_person.equip);
}

static void a_gun_needs_its_montages_and_actions(void **state) {
    fixture_add_armoury(FIXTURE);
    PUT("weapons/rifle.json",
        "{'tag': 'weapon.gnu', 'fire': {'trigger': 'atack', 'pellets': 1.5}}");
    FAILS("content/weapons/rifle.json: fire.pellets: expected a whole number, but found 1.5\n"
          "content/weapons/rifle.json: fire.trigger: no action 'atack' in content/input.json; did "
          "you mean 'attack'?\n"
          "content/weapons/rifle.json: tag: a gun needs montages that content/weapon_montages.json "
          "does not give 'weapon.gnu' or its parents: third_person.fire, third_person.reload, "
          "first_person.fire, first_person.reload; did you mean 'weapon.gun'?");
    fixture_add_armoury(FIXTURE);
    PUT("montages/load.json", "{'sections': [{'frames': 9, 'windows': [{'name': 'reload'}]}]}");
    FAILS("content/weapon_montages.json: weapon.gun.third_person.reload: the montage 'load' has no "
          "'reload' notify to move the rounds; add one in content/montages/load.json");
}

static void an_action_is_free_but_its_references_are_checked(void **state) {
    fixture_add_armoury(FIXTURE);
    PUT("weapons/sword.json", "{'action': {'class': 'Combo', 'montage': 'draw', 'damage': [1]}}");
    LOADS();
    const Behaviour *action = &FIND(weapons, "sword")->action;
    assert_ptr_equal(action->class_name, NAME("Combo"));
    assert_non_null(cJSON_GetObjectItemCaseSensitive(action->params, "damage"));
    PUT("weapons/sword.json",
        "{'action': {'montage': 'darw', 'prop': 'arrow'}, 'equipment': {'can_moev': true}}");
    FAILS("content/weapons/sword.json: equipment.can_moev: unknown key 'can_moev'; did you mean "
          "'can_move'?\n"
          "content/weapons/sword.json: action: the key 'class' is missing\n"
          "content/weapons/sword.json: action.montage: no montage 'darw'; did you mean 'draw'?\n"
          "content/weapons/sword.json: action.prop: no prop 'arrow' in content/props");
}

static void a_carried_weapons_sockets_are_on_the_skeleton(void **state) {
    fixture_add_armoury(FIXTURE);
    PUT("weapons/sword.json", "{'attachment': {'holster_socket': 'bakc'}}");
    PUT("characters/hero.json", "{'weapons': ['rifle', 'sword']}");
    LOADS();
    assert_ptr_equal(CONTENT->game.player->weapons[1], FIND(weapons, "sword"));
    PUT("skeletons/blob.json", "{'bones': [{'name': 'root'}]}");
    PUT("characters/a.json", "{'extends': 'hero', 'model': {'skeleton': 'body'}}");
    PUT("characters/b.json", "{'extends': 'a'}");
    PUT("characters/c.json", "{'weapons': ['rifle'], 'model': {'skeleton': 'blob'}}");
    PUT("characters/d.json", "{'weapons': ['rifle', 'rifle']}");
    FAILS("content/weapons/sword.json: attachment.holster_socket: no socket 'bakc' in the skeleton "
          "'body'; did you mean 'back'?\n"
          "content/characters/c.json: weapons[0]: the hand_socket of 'rifle' is 'hand_r', but the "
          "skeleton 'blob' has no such socket\n"
          "content/characters/d.json: weapons[1]: 'rifle' is listed twice");
}

static void load_with(ContentFixture *fixture, const char *name, const cJSON *root) {
    char *text = cJSON_PrintUnformatted(root);
    fixture_put(fixture, name, text);
    free(text);
    const char *report = fixture_load(fixture);
    if (!fixture->content && !text_starts_with(report, "content/"))
        fail_msg("%s: %s", name, report);
}

/* Puts each kind of wrong value in place of each value within `holder`. */
static void try_wrong_values(ContentFixture *fixture, const char *name, cJSON *root,
                             cJSON *holder) {
    static const char *const wrongs[] = {"null",  "true", "-1",  "0",       "\"\"",
                                         "\"x\"", "[]",   "[0]", "{\"\":0}"};
    for (cJSON *value = holder->child; value; value = value->next) {
        const cJSON original = *value;
        for (int i = 0; i < COUNT_OF(wrongs); i++) {
            cJSON *wrong = cJSON_Parse(wrongs[i]);
            *value = *wrong;
            value->next = original.next;
            value->string = original.string;
            load_with(fixture, name, root);
            *value = original;
            cJSON_Delete(wrong);
        }
        try_wrong_values(fixture, name, root, value);
    }
}

static void any_value_may_be_wrong(void **state) {
    fixture_add_armoury(FIXTURE);
    PUT("input.json", "{'actions': {'attack': ['A'], 'reload': []}, 'axes': {'x': {}}}");
    PUT("levels/arena.json", "{'solids': [{}], 'actors': [{'character': 'hero'}]}");
    PUT("characters/hero.json", "{'weapons': ['rifle'], 'model': {'skeleton': 'body'}}");
    PUT("montages/m.json", "{'sections': [{'frames': 5, 'next': 'Default', 'motion_frames': [1, 2],"
                           "'windows': [{'name': 'w', 'sweep': {'socket': 'back'}}]}]}");
    LOADS();
    Content *good = CONTENT;
    CONTENT = NULL;
    for (int i = 0; i < good->files.count; i++) {
        char *name = text_format("%s.json", good->files.items[i].name);
        cJSON *root = cJSON_Duplicate(good->files.items[i].json, true);
        try_wrong_values(FIXTURE, name, root, root);
        /* With its defaults written out, a file means the same. */
        load_with(FIXTURE, name, root);
        assert_non_null(CONTENT);
        cJSON_Delete(root);
        free(name);
    }
    content_destroy(good);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTENT_TEST(cues_are_ordered_by_frame_then_kind_then_file),
        CONTENT_TEST(sections_link_move_and_sweep),
        CONTENT_TEST(what_overruns_its_section_is_moved_with_a_warning),
        CONTENT_TEST(a_wrong_montage_is_refused),
        CONTENT_TEST(each_montage_falls_back_through_the_tags_parents),
        CONTENT_TEST(a_weapons_own_draw_wins_and_a_tags_is_not_inherited),
        CONTENT_TEST(a_gun_needs_its_montages_and_actions),
        CONTENT_TEST(an_action_is_free_but_its_references_are_checked),
        CONTENT_TEST(a_carried_weapons_sockets_are_on_the_skeleton),
        CONTENT_TEST(any_value_may_be_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
