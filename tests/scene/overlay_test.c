#include "scene/overlay.h"
#include "support/testing.h"

#define ROOM 8

static Overlay overlay_in(OverlayItem items[ROOM]) {
    return (Overlay){.assets = &assets_fine, .capacity = ROOM, .items = items};
}

static void write_text(Overlay *overlay, TextAlign align, const char *text) {
    overlay_text(overlay, 500, 100, (TextStyle){40, align, COLOR_WHITE}, text);
}

TEST(a_capital_stands_in_the_middle_of_its_line_and_at_its_alignment) {
    OverlayItem items[ROOM];
    Overlay overlay = overlay_in(items);
    write_text(&overlay, ALIGN_LEFT, "H");
    write_text(&overlay, ALIGN_CENTRE, "H");
    write_text(&overlay, ALIGN_RIGHT, "H");
    assert_near(items[0].area.x, 500, 3);
    assert_near(items[1].area.x + items[1].area.width / 2, 500, 2);
    assert_near(items[2].area.x + items[2].area.width, 500, 3);
    assert_near(items[0].area.y + items[0].area.height / 2, 120, 2);
}

TEST(a_character_of_several_bytes_is_one_glyph) {
    OverlayItem items[ROOM];
    Overlay overlay = overlay_in(items);
    write_text(&overlay, ALIGN_LEFT, "\xc3\xa9 \xf0\x9f\x9a\xaa!");
    assert_int_equal(overlay.count, 3);
    assert_int_equal(items[0].glyph->codepoint, 0xe9);
    assert_int_equal(items[1].glyph->codepoint, '?');
    assert_int_equal(items[2].glyph->codepoint, '!');
}

TEST(broken_utf8_costs_only_its_own_character) {
    OverlayItem items[ROOM];
    Overlay overlay = overlay_in(items);
    write_text(&overlay, ALIGN_LEFT, "\x80x\xe2\x82y\xc3");
    assert_int_equal(overlay.count, 5);
    for (int i = 0; i < overlay.count; i++)
        assert_int_equal(items[i].glyph->codepoint, "?x?y?"[i]);
}

TEST(a_full_overlay_drops_what_is_added) {
    OverlayItem items[ROOM];
    Overlay overlay = overlay_in(items);
    write_text(&overlay, ALIGN_LEFT, "abcdefghijklmnop");
    overlay_rectangle(&overlay, (ScreenRect){0, 0, 1, 1}, COLOR_WHITE);
    assert_int_equal(overlay.count, ROOM);
    assert_int_equal(items[ROOM - 1].glyph->codepoint, 'h');
}

/* One frame: some rectangles, and then a run of two letters. Returns whether the run was taken back. */
static bool show_run(Overlay *overlay, int rectangles, Hash key) {
    overlay_begin_frame(overlay);
    for (int i = 0; i < rectangles; i++)
        overlay_rectangle(overlay, (ScreenRect){0}, COLOR_WHITE);
    const bool is_repeat = overlay_begin_run(overlay, key);
    if (!is_repeat)
        write_text(overlay, ALIGN_LEFT, "Hi");
    overlay_end_run(overlay);
    assert_int_equal(overlay->count, rectangles + 2);
    assert_int_equal(overlay->items[rectangles].glyph->codepoint, 'H');
    return is_repeat;
}

TEST(a_run_is_taken_back_only_from_the_last_frame_with_its_key_and_place) {
    OverlayItem items[ROOM];
    Overlay overlay = overlay_in(items);
    assert_false(show_run(&overlay, 1, 0));
    assert_true(show_run(&overlay, 1, 0));
    assert_true(show_run(&overlay, 1, 0));
    assert_false(show_run(&overlay, 1, 7));
    assert_false(show_run(&overlay, 2, 7));
    overlay_begin_frame(&overlay);
    assert_false(show_run(&overlay, 2, 7));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_capital_stands_in_the_middle_of_its_line_and_at_its_alignment),
        cmocka_unit_test(a_character_of_several_bytes_is_one_glyph),
        cmocka_unit_test(broken_utf8_costs_only_its_own_character),
        cmocka_unit_test(a_full_overlay_drops_what_is_added),
        cmocka_unit_test(a_run_is_taken_back_only_from_the_last_frame_with_its_key_and_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
