add_executable(example-minimal minimal.c)
target_link_libraries(example-minimal PRIVATE sortie::sortie-static)
add_test(NAME example-minimal COMMAND example-minimal)
set_tests_properties(example-minimal PROPERTIES PASS_REGULAR_EXPRESSION "score 7 in time 6")
