add_executable(fuzz-reader reader.c)
target_link_libraries(fuzz-reader PRIVATE sortie-unsealed)
target_compile_definitions(fuzz-reader PRIVATE SEEDS="${CMAKE_CURRENT_SOURCE_DIR}/seeds")
target_link_options(fuzz-reader PRIVATE -fsanitize=fuzzer,address,undefined -Wl,--wrap=open)

# Only the readers report what they compare, which would slow the solver's tests.
target_compile_options(sortie-io-objects PRIVATE -fsanitize=fuzzer-no-link)
target_compile_options(sortie-core-objects PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
