/* A slip of the hand is reported on its own line, with what to type. */
#include "support/support.h"

#include <stdio.h>
#include <string.h>

static const char MISSION[] = "battery: 18\n"
                              "legend: {wall: \"#\", floor: '.'}\n"
                              "grid: |\n"
                              "  @.A.+\n"
                              "  .##..\n"
                              "  B...<\n"
                              "deadline: 40 # in all\n"
                              "prizes:\n"
                              "  - {name: A, value: 5, window: [2, 30]}\n"
                              "  - name: \"B\"\n"
                              "    value: 3\n"
                              "  - {name: \"C\", at: [3, 2]}\n"
                              "start: [0, 0]\n"
                              "chargers:\n"
                              "  - [4, 1]\n"
                              "moves: 4\n";

static void assert_blames(const char *text, int line, const char *part) {
    char place[32];
    (void)snprintf(place, sizeof place, ":%d:", line);
    assert_refused("slip.yaml", text, part);
    if (!strstr(last_error(), place)) fail_msg("line %d is not blamed in\n%s\n%s", line, text, last_error());
}

static void a_missing_mark_is_blamed_on_its_line(void **state) {
    (void)state;
    int line = 1, refused = 0;
    assert_non_null(read_text("slip.yaml", MISSION, NULL, 0));
    for (const char *at = MISSION; *at; line += *at++ == '\n') {
        if (!strchr(":}]\"'", *at) && !(*at == ' ' && at[-1] == ':')) continue;
        char text[sizeof MISSION];
        (void)snprintf(text, sizeof text, "%.*s%s", (int)(at - MISSION), MISSION, at + 1);
        if (read_text("slip.yaml", text, NULL, 0) || strstr(text, "name: B\"")) continue; /* which is another name */
        assert_blames(text, line, "");
        refused++;
    }
    assert_in_range(refused, 41, sizeof MISSION);
}

static void the_message_says_what_to_type(void **state) {
    (void)state;
    assert_blames("grid: \"@.<\"\nbattery:18\ndeadline: 9\n", 2, "a space must follow the colon; write `battery: 18`");
    assert_blames("grid: \"@.<\"\nbattery 18\n\ndeadline: 9\n", 2, "a colon must follow the key; write `battery: 18`");
    assert_blames("grid: \"@.<\nbattery: 18\n", 1, "this \" is never closed");
    assert_blames("grid: \"@A<\"\nprizes:\n- {name: A value: 2}\n", 3, "type a comma before this key");
    assert_blames("grid: |\n  @..\n..<\nbattery: 3\n", 3, "indent it");
    assert_blames("grid: \"@A<\"\nprizes:\n\t- {name: A}\n", 3, "tabs");
    assert_blames("{\"grid\": \"@A<\",\n \"prizes\": [\n  {\"name\": \"A\",\n  {\"at\": [0, 0]}]}\n", 3,
                  "this { is never");
}

static void the_row_that_differs_from_most_is_blamed(void **state) {
    (void)state;
    assert_blames("grid: |\n  @...\n  ...\n  ..<\n", 2, "row 1 has 4 cells, but row 3 has 3");
    assert_blames("grid: |\n  @..\n  ..\n  ..<\n", 3, "row 2 has 2 cells");
}

static void a_clash_of_rules_is_put_at_one_of_them(void **state) {
    (void)state;
    assert_blames("grid: \"@.<\"\nbattery: 5\nend_charge: 6\n", 3, "end_charge");
    assert_blames("grid: \"@-<\"\nbattery: 5\nmoves: 8\n", 3, "stairs");
    assert_blames("grid: \"@.<\"\nbattery: 5\ndocked: true\n", 3, "docked");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_missing_mark_is_blamed_on_its_line),
                                       cmocka_unit_test(the_message_says_what_to_type),
                                       cmocka_unit_test(the_row_that_differs_from_most_is_blamed),
                                       cmocka_unit_test(a_clash_of_rules_is_put_at_one_of_them)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
