#include "app/app_fixture.h"
#include "base/math/random.h"

typedef struct Mistake {
    const char *text;
    int line;
    const char *reason;
} Mistake;

static void assert_refused(const AppFixture *fixture, const Mistake *mistake) {
    assert_contains(fixture->replay.error.text, mistake->reason);
    assert_int_equal(fixture->replay.status, REPLAY_FAILED);
    assert_int_equal(fixture->replay.error.line, mistake->line);
    assert_int_equal(fixture->log.ticks, 0);
}

TEST(a_malformed_line_is_refused_with_its_number_and_reason_before_anything_runs) {
    static const Mistake mistakes[] = {
        {"wait 5\n\n# fine\nwiat 5", 6, "unknown verb \"wiat\" (did you mean \"wait\"?)"},
        {"wait", 3, "is missing (write: wait TICKS)"},
        {"wait -1", 3, "not \"-1\""},
        {"wait 1.5", 3, "whole number"},
        {"wait 99999999999999999999", 3, "from 0 to 10000000"},
        {"wait 9000000\nwait 9000000", 4, "limit of 10000000 ticks"},
        {"wait 1 2", 3, "expected the end of the line, not \"2\""},
        {"look 0 91", 3, "from -90 to 90"},
        {"look nan 0", 3, "not \"nan\""},
        {"aim 1 inf 3", 3, "not \"inf\""},
        {"aim 1 1e999 3", 3, "not \"1e999\""},
        {"aim 1,2,3", 3, "not \"1,2,3\""},
        {"walk 0x10 2", 3, "not \"0x10\""},
        {"move 2 0", 3, "from -1 to 1"},
        {"fire green", 3, "blue or orange"},
        {"crouch", 3, "off or on is missing"},
        {"jump high", 3, "not \"high\""},
        {"player 3", 3, "1 or 2"},
        {"until", 3, "a condition is missing"},
        {"expect crossed", 3, "not \"crossed\""},
        {"walk 1 2 3 4", 3, "walk X [Y] Z"},
        {"until up 0 0 0", 3, "needs a direction"},
        {"expect box sideways", 3, "on, off or near"},
        {"expect box near 1 2 3", 3, "is missing"},
        {"expect box near 1 2 3 -1", 3, "not \"-1\""},
        {"hash xyz", 3, "hexadecimal"},
        {"hash 0123456789abcdef0", 3, "hexadecimal"},
        {"level", 3, "a path is missing"},
        {"level \"open", 3, "closing quote"},
        {"postern-replay 1", 3, "first line only"},
        {"%s%n\x1b[2J", 3, "unknown verb \"%s%n?[2J\""},
    };
    AppFixture *fixture = fixture_open();
    for (int i = 0; i < COUNT_OF(mistakes); i++) {
        fixture_play_in(fixture, "wired", mistakes[i].text);
        assert_refused(fixture, &mistakes[i]);
    }
    fixture_close(fixture);
}

TEST(a_replay_needs_its_first_line_and_a_level) {
    static const Mistake mistakes[] = {
        {"", 1, "must begin with \"postern-replay 1\""},
        {"level room\n", 1, "must begin with"},
        {"{\"format\": 1}", 1, "must begin with"},
        {"postern-replay 2\nlevel room\n", 1, "in format 2"},
        {"postern-replay 1\n", 1, "no \"level\" line"},
        {"postern-replay 1\nwait 1\nlevel room\n", 2, "must come first"},
        {"postern-replay 1\nlevel nowhere\n", 2, "cannot load the level \"nowhere\""},
    };
    AppFixture *fixture = fixture_open();
    for (int i = 0; i < COUNT_OF(mistakes); i++) {
        fixture_play(fixture, mistakes[i].text, strlen(mistakes[i].text));
        assert_refused(fixture, &mistakes[i]);
    }
    fixture_play(fixture, "\xff\xfep\0o\0", 6);
    assert_refused(fixture, &(Mistake){"", 1, "UTF-16"});
    fixture_close(fixture);
}

TEST(bom_line_ends_tabs_comments_and_case_make_no_difference) {
    const char *untidy =
        "\xef\xbb\xbf# a note\r\nPOSTERN-REPLAY\t1\r\n\r\n  Level\tWIRED  # there\r\nLOOK +1.25e1 -.5#up\r"
        "\tMove 1.00 0 \nFIRE Blue\r\nwait 2E1\r\nExpect NOT Plate ON";
    AppFixture *fixture = fixture_open();
    assert_int_equal(fixture_play_in(fixture, "wired", "look 12.5 -0.5\nmove 1 0\nfire blue\nwait 20\n"),
                     REPLAY_PASSED);
    Hash tidy = game_hash(fixture->host->game);
    assert_int_equal(fixture_play(fixture, untidy, strlen(untidy)), REPLAY_PASSED);
    assert_int_equal(game_hash(fixture->host->game), tidy);
    fixture_close(fixture);
}

TEST(a_path_may_hold_spaces_hashes_and_quotes) {
    static const char *const cases[][2] = {
        {"level my rooms/first try.json  # note", "my rooms/first try.json"},
        {"level take#2.json", "take#2.json"},
        {"level \"room #2.json\" # \"note\"", "room #2.json"},
        {"level \"the \"\"gap\"\"\"", "the \"gap\""},
        {"level cloître.json", "cloître.json"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        ReplayParser parser = replay_parser_open(cases[i][0], strlen(cases[i][0]));
        Statement statement;
        ReplayMessage error;
        char path[REPLAY_MAX_PATH];
        assert_true(replay_parser_next(&parser, &statement, &error));
        statement_path(&statement, path);
        assert_string_equal(path, cases[i][1]);
    }
}

TEST(endless_words_and_endless_reloading_are_refused) {
    AppFixture *fixture = fixture_open();
    TextSink sink = fixture_sink(fixture);
    sink_put(&sink, "postern-replay 1\nlevel ");
    while (fixture->text_size < FIXTURE_TEXT_BYTES / 2)
        sink_put(&sink, "xxxxxxxxxxxxxxxx");
    fixture_play(fixture, fixture->text, fixture->text_size);
    assert_refused(fixture, &(Mistake){"", 2, "over the limit of 1023 bytes"});

    fixture->text_size = 0;
    sink_put(&sink, "postern-replay 1\n");
    for (int i = 0; i <= REPLAY_MAX_LEVELS; i++)
        sink_put(&sink, "level room\n");
    fixture_play(fixture, fixture->text, fixture->text_size);
    assert_refused(fixture, &(Mistake){"", REPLAY_MAX_LEVELS + 2, "limit of 1000 levels"});
    fixture_close(fixture);
}

TEST(damaged_text_passes_or_fails_with_a_line_and_never_crashes) {
    static const char valid[] =
        "postern-replay 1\nsimulation 1\nlevel \"wired\"\nlook 10 -5\naim 1 2 3\nmove 1 -.5\n"
        "crouch on\nfire blue\njump\nuse\nplayer 1\nwait 3\nrestart\nuntil grounded\n"
        "expect not plate on\nexpect box near 3 0.4 3 1\n";
    static const char damage[] = "\0\n\r\t #\"-.e09\xff";
    AppFixture *fixture = fixture_open();
    Random random = random_seed(2);
    int passes = 0;
    for (int i = 0; i < 3000; i++) {
        char text[sizeof valid];
        memcpy(text, valid, sizeof valid);
        text[random_below(&random, sizeof valid)] = damage[random_below(&random, sizeof damage)];
        size_t size = i % 2 ? sizeof valid - 1 : (size_t)random_below(&random, sizeof valid);
        if (fixture_play(fixture, text, size) == REPLAY_PASSED)
            passes++;
        else
            assert_in_range(fixture->replay.error.line, 1, 18);
    }
    assert_in_range(passes, 1, 2999);
    fixture_close(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_malformed_line_is_refused_with_its_number_and_reason_before_anything_runs),
        cmocka_unit_test(a_replay_needs_its_first_line_and_a_level),
        cmocka_unit_test(bom_line_ends_tabs_comments_and_case_make_no_difference),
        cmocka_unit_test(a_path_may_hold_spaces_hashes_and_quotes),
        cmocka_unit_test(endless_words_and_endless_reloading_are_refused),
        cmocka_unit_test(damaged_text_passes_or_fails_with_a_line_and_never_crashes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
