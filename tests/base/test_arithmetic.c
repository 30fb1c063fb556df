/* Sums that would overflow the types of a 32-bit processor. */
#include "base/calendar.h"
#include "base/product.h"
#include "support/support.h"

static void products_are_exact(void **state) {
    (void)state;
    product most = product_of(UINT64_MAX, UINT64_MAX);
    assert_true(most.high == UINT64_MAX - 1 && most.low == 1);
    assert_int_equal(product_compare(product_of(NEVER - 1, NEVER + 1), product_of(NEVER, NEVER)), -1);
    assert_int_equal(product_compare(product_of(NEVER, 32), product_of(NEVER + 1, 16)), 1);
    assert_int_equal(product_compare(product_of(NEVER, 6000), product_of(3 * NEVER, 2000)), 0);
    for (int64_t a = 1; a < NEVER; a = 3 * a + 1)
        for (int64_t b = 2; b < NEVER; b = 7 * b + 3) {
            assert_int_equal(product_divide(product_of(a, b), b), a);
            assert_int_equal(product_divide(product_of(a, b - 1), b), a - (a + b - 1) / b);
        }
}

static void dates_go_past_2038(void **state) {
    (void)state;
    assert_string_equal(format_date(2147483648).text, "2038-01-19 03:14:08Z");
    assert_string_equal(format_date(1709251199).text, "2024-02-29 23:59:59Z");
    assert_string_equal(format_date(1735689599).text, "2024-12-31 23:59:59Z");
    assert_string_equal(format_date(1735689599.5).text, "2025-01-01 00:00:00Z");
    assert_string_equal(format_date(SORTIE_MAX_READING).text, "2090-02-17 10:40:00");
}

static void a_layer_of_2_to_the_32_tiles_is_not_empty(void **state) {
    (void)state;
    put_file("m.tmx", "<map width='1' height='1' tilewidth='1' tileheight='1'>"
                      "<layer name='a' width='65536' height='65536'><data encoding='csv'/></layer></map>");
    assert_refused("m.yaml", "{map: m.tmx, tiled: [{is: ignore}]}", "past the limit of 134217728 tiles");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(products_are_exact), cmocka_unit_test(dates_go_past_2038),
                                       cmocka_unit_test(a_layer_of_2_to_the_32_tiles_is_not_empty)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
