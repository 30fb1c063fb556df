pkg_check_modules(SORTIE_CMOCKA REQUIRED QUIET IMPORTED_TARGET cmocka)

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test-support STATIC ${support})
target_include_directories(test-support PUBLIC .)
target_compile_definitions(test-support PUBLIC EXAMPLES="${PROJECT_SOURCE_DIR}/examples")
target_link_libraries(test-support PUBLIC sortie-unsealed PkgConfig::SORTIE_CMOCKA)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.c)
check_linker_flag(C LINKER:--wrap=nothing SORTIE_LINKER_WRAPS)
if(NOT SORTIE_LINKER_WRAPS)
  list(REMOVE_ITEM sources solve/test_memory.c)
endif()
foreach(source IN LISTS sources)
  string(REGEX REPLACE "/test_(.*)\\.c" "-\\1" name ${source})
  add_executable(test-${name} ${source})
  target_link_libraries(test-${name} PRIVATE test-support)
  add_test(NAME ${name} COMMAND test-${name})
endforeach()
target_link_libraries(test-model-arguments PRIVATE sortie-draw-objects PkgConfig::SORTIE_CAIRO)
if(SORTIE_LINKER_WRAPS)
  target_link_options(test-solve-memory PRIVATE LINKER:--wrap=calloc,--wrap=realloc,--wrap=free)
endif()

# The system's own Python has the packaged modules.
find_program(SORTIE_PYTHON python3 HINTS /usr/bin REQUIRED)
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.py)
list(FILTER scripts EXCLUDE REGEX ^python/)
foreach(script IN LISTS scripts)
  string(REGEX REPLACE "/test_(.*)\\.py" "-\\1" name ${script})
  add_test(NAME ${name} COMMAND ${SORTIE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${script})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT
    "SORTIE_BUILD=${PROJECT_BINARY_DIR};PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/support")
endforeach()

if(SORTIE_PYTHON_PACKAGE)
  add_test(NAME python COMMAND ${SORTIE_PYTHON} -B -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/python)
  set_tests_properties(python PROPERTIES ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python COST 100)
endif()

# scripts/test leaves out those labelled long, unless it is asked for all. The costliest start first, so that no core
# waits for them at the end.
set_tests_properties(package-install solve-limits PROPERTIES LABELS long)
set_tests_properties(package-install solve-limits solve-large PROPERTIES COST 100)
