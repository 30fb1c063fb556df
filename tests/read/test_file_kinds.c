/* Telling what a file is for. */
#include "support/support.h"

static void files_are_known_by_their_content(void **state) {
    (void)state;
    static const struct {
        const char *name, *text;
        sortie_file_kind kind;
    } FILES[] = {
        {"a.yaml", "grid: '@.<'\n", SORTIE_FILE_MISSION},
        {"broken.yaml", "grid: '@.<\nbattery: [", SORTIE_FILE_MISSION},
        {"a.jsonl", "{\"grid\": \"@<\"}\n{\"grid\": \"@.<\"}\n", SORTIE_FILE_MISSION},
        {"speedway.yaml", "image: a.pgm\nresolution: 0.05\norigin: [0, 0, 0]\n", SORTIE_FILE_ROS_MAP},
        {"a.tmx", "<?xml version=\"1.0\"?>\n<map width=\"1\"><tileset/></map>", SORTIE_FILE_TILED_MAP},
        {"a.xml", "<?xml version=\"1.0\"?>\n<tileset/>", SORTIE_FILE_PART},
        {"a.map", "type octile\nheight 1\nwidth 1\nmap\n.\n", SORTIE_FILE_MAP},
        {"a.txt", "@..A\n.#.<\n", SORTIE_FILE_GRID},
        {"a.in", "2\n3 3\n", SORTIE_FILE_NUMBERS},
        {"a.tsp", "NAME: a\n", SORTIE_FILE_BENCHMARK},
        {"a.txt", "\xef\xbb\xbfLabel;X;Y\r\nfar;3;0\r\n", SORTIE_FILE_POINTS},
        {"a.csv", "name,value\nA,3\n", SORTIE_FILE_POINTS},
        {"a.yaml", "waypoints:\n  a: [1, 2]\n", SORTIE_FILE_POINTS},
        {"a.yaml", "docks:\n  a: {pose: [1, 2, 0]}\n", SORTIE_FILE_DOCKS},
        {"a.json", "{\"status\": \"optimal\", \"stops\": []}", SORTIE_FILE_PLAN},
        {"a.xlsx", "PK", SORTIE_FILE_WORKBOOK},
        {"package.json", "{\"name\": \"a\", \"version\": \"1.0.0\", \"files\": [\"b\"]}", SORTIE_FILE_UNKNOWN},
        {"notes.txt", "3 things to do.\nCall Ann, then Bob.\n", SORTIE_FILE_UNKNOWN},
        {"a.py", "for name, x, y, yaw in stops:\n    go(name)\n", SORTIE_FILE_UNKNOWN},
        {"a.svg", "<?xml version=\"1.0\"?>\n<svg/>", SORTIE_FILE_UNKNOWN},
        {"empty.txt", "", SORTIE_FILE_UNKNOWN},
    };
    for (size_t i = 0; i < sizeof FILES / sizeof *FILES; i++) {
        sortie_file_kind kind = sortie_identify(FILES[i].text, strlen(FILES[i].text), FILES[i].name);
        if (kind != FILES[i].kind) fail_msg("row %zu, %s, is of kind %d", i, FILES[i].name, kind);
    }
    assert_int_equal(sortie_identify("PK\3\4\0\0", 6, "a.zip"), SORTIE_FILE_UNKNOWN);
    assert_int_equal(sortie_identify(NULL, 0, NULL), SORTIE_FILE_UNKNOWN);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(files_are_known_by_their_content)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
