/* The electric benchmarks, from the fuzzer's seeds. */
#include "support/support.h"

enum { MOST_BYTES = 2048 };

/* With the first `old` replaced. It lasts until the next call. */
static char *sample(sortie_format format, const char *old, const char *fresh) {
    static char text[MOST_BYTES];
    char whole[MOST_BYTES];
    snprintf(whole, sizeof whole, EXAMPLES "/../tests/fuzz/seeds/%s/small", sortie_format_name(format));
    FILE *file = fopen(whole, "r");
    assert_non_null(file);
    whole[fread(whole, 1, sizeof whole - 1, file)] = '\0';
    fclose(file);
    const char *found = strstr(whole, old);
    assert_non_null(found);
    assert_true(snprintf(text, sizeof text, "%.*s%s%s", (int)(found - whole), whole, fresh, found + strlen(old)) <
                MOST_BYTES);
    return text;
}

static sortie_mission *load(sortie_format format, const char *text, sortie_error *error) {
    put_file("instance", text);
    return sortie_mission_load("instance", &(sortie_read_options){.format = format}, error);
}

static void the_electric_salesman(void **state) {
    (void)state;
    sortie_mission *mission = load(SORTIE_FORMAT_ETSPTW, sample(SORTIE_FORMAT_ETSPTW, "", ""), NULL);
    assert_non_null(mission);
    sortie_rules rules = sortie_mission_rules(mission);
    assert_true(rules.battery == 6 && rules.deadline == 50 && rules.objective == SORTIE_SCORE_THEN_TRAVEL);
    assert_close(sortie_mission_get(mission, SORTIE_IDLE_DRAIN), 0);
    assert_int_equal(sortie_mission_vehicle_count(mission), 0);
    assert_int_equal(sortie_mission_count(mission, SORTIE_PRIZE), 2);
    sortie_point first = sortie_mission_point(mission, SORTIE_PRIZE, 0);
    assert_true(first.required && first.value == 1 && !strcmp(first.name, "1"));
    assert_close(sortie_mission_point(mission, SORTIE_START, 0).value, 0);
    assert_true(sortie_mission_window(mission, 0).open == 2 && sortie_mission_window(mission, 0).close == 20);
    assert_string_equal(sortie_mission_point(mission, SORTIE_CHARGER, 0).name, "3");
    assert_close(sortie_mission_charging(mission, 0, 0).times[0], 6);
    const sortie_map *table = sortie_mission_map(mission);
    assert_true(sortie_map_table_time(table, 1, 2) == 5 && sortie_map_table_time(table, 2, 1) == 6);
    assert_true(isinf(sortie_map_table_time(table, 0, 3)));
    sortie_mission_destroy(mission);
}

static void fleets_with_curves(void **state) {
    (void)state;
    const char *text = sample(SORTIE_FORMAT_VRPREP, "", "");
    const sortie_mission *mission = read_text("i.xml", text, NULL, 0);
    assert_non_null(mission);
    sortie_rules rules = sortie_mission_rules(mission);
    assert_true(rules.battery == 4.5 && rules.deadline == 20 && rules.objective == SORTIE_SCORE_THEN_TOTAL);
    assert_true(sortie_mission_has_any_fleet(mission));
    assert_close(sortie_mission_get(mission, SORTIE_IDLE_DRAIN), 0);
    assert_close(sortie_map_table_time(sortie_mission_map(mission), 0, 1), 2.5);
    sortie_point customer = sortie_mission_point(mission, SORTIE_PRIZE, 0);
    assert_true(customer.required && customer.value == 1 && customer.service == 0.5);
    sortie_charging depot = sortie_mission_charging(mission, 0, 0), station = sortie_mission_charging(mission, 0, 1);
    assert_true(depot.count == 1 && depot.times[0] == 1 && isinf(depot.slots));
    assert_true(station.count == 2 && station.levels[0] == 4 && station.times[0] == 2 && station.times[1] == 3);

    mission = read_text("-", text, (sortie_setting[]){{"vehicles", "2"}, {"slots", "1"}}, 2);
    assert_int_equal(sortie_mission_vehicle_count(mission), 2);
    assert_close(sortie_mission_charging(mission, 1, 1).slots, 1);
    assert_null(read_text("i.xml", text, &(sortie_setting){"deadline", "8h"}, 1));
    assert_contains(last_error(), "plain number of hours");
}

/* The last time of a matrix is on its diagonal, so what is left of it does not matter. */
static void no_cut_file_is_read(void **state) {
    (void)state;
    for (sortie_format format = SORTIE_FORMAT_ETSPTW; format <= SORTIE_FORMAT_VRPREP; format++) {
        char *text = sample(format, "", "");
        size_t spare = strlen(format == SORTIE_FORMAT_ETSPTW ? "99999\n" : ">\n");
        for (size_t length = strlen(text) - spare + 1; length-- > 0;) {
            text[length] = '\0';
            assert_null(load(format, text, NULL));
        }
    }
}

static void faults_have_their_line(void **state) {
    (void)state;
    static const struct {
        sortie_format format;
        int line;
        const char *old, *fresh, *cause;
    } BAD[] = {{SORTIE_FORMAT_ETSPTW, 11, "2\n", "3\n", "id x y open close"},
               {SORTIE_FORMAT_ETSPTW, 1, "2\n", "2.5\n", "whole number"},
               {SORTIE_FORMAT_ETSPTW, 4, "2.0", "0", "above 0"},
               {SORTIE_FORMAT_ETSPTW, 8, "2 0 4", "1 0 4", "two places called"},
               {SORTIE_FORMAT_ETSPTW, 7, "2 20", "21 20", "window"},
               {SORTIE_FORMAT_ETSPTW, 9, "0.5", "-0.5", "charge_time"},
               {SORTIE_FORMAT_ETSPTW, 13, "4 6", "4 -6", "0 or more"},
               {SORTIE_FORMAT_ETSPTW, 13, "4 6", "4", "a row of 4 times"},
               {SORTIE_FORMAT_ETSPTW, 15, "4 6", "1 1 1 1\n4 6", "there is more"},
               {SORTIE_FORMAT_VRPREP, 4, "<cy>40</cy>", "", "has no <cy>"},
               {SORTIE_FORMAT_VRPREP, 4, "40", "40,5", "decimal point"},
               {SORTIE_FORMAT_VRPREP, 5, ">slow<", ">rapid<", "no function for"},
               {SORTIE_FORMAT_VRPREP, 8, "<speed_factor>20", "<speed_factor>0", "above 0"},
               {SORTIE_FORMAT_VRPREP, 12, ">3<", ">2.1<", "speeds up"},
               {SORTIE_FORMAT_VRPREP, 15, "node=\"1\"", "node=\"7\"", "no node '7'"},
               {SORTIE_FORMAT_VRPREP, 15, "</requests>", "<request node='1'/></requests>", "second request"},
               {SORTIE_FORMAT_VRPREP, 15, "<service_time>", "<tw/><service_time>", "<tw> is no rule"}};
    for (int i = 0; i < COUNT_OF(BAD); i++) {
        sortie_error error;
        assert_null(load(BAD[i].format, sample(BAD[i].format, BAD[i].old, BAD[i].fresh), &error));
        assert_contains(error.message, BAD[i].cause);
        assert_int_equal(error.line, BAD[i].line);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_electric_salesman),
        cmocka_unit_test(fleets_with_curves),
        cmocka_unit_test(no_cut_file_is_read),
        cmocka_unit_test(faults_have_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
