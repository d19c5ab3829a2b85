// packaging/AotKit/Native.cs declares these structs again. Change it with them.
#include "support/testing.h"

#include "aotkit/aotkit.h"

TEST(the_structs_are_as_the_binding_has_them) {
    assert_int_equal(sizeof(aotkit_warning), 24);
    assert_int_equal(sizeof(aotkit_value), 32);
    assert_int_equal(sizeof(aotkit_size_item), 104);
    assert_int_equal(sizeof(aotkit_sizes_inputs), 32);
    assert_int_equal(sizeof(aotkit_size_options), 72);
    assert_int_equal(sizeof(aotkit_diff_options), 96);
    assert_int_equal(offsetof(aotkit_diff_options, skip_graph), 80);
    assert_int_equal(sizeof(aotkit_profile_method), 40);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_structs_are_as_the_binding_has_them)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
