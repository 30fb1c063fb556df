# Loading a shared library takes longer than a small solve, so the program takes in the archives of what it needs. It
# is linked twice: build/sortie has the parsers of files inside it too, while the one that is installed uses the
# system's, which get security updates.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(sortie-cli-objects OBJECT ${sources})
target_include_directories(sortie-cli-objects PRIVATE ../include)
target_compile_definitions(sortie-cli-objects PRIVATE PICTURES_MODULE="sortie-pictures${CMAKE_SHARED_MODULE_SUFFIX}")

# The pictures are a module, which calls the program's own copy of the library.
function(sortie_painter name folder)
  add_library(${name} MODULE $<TARGET_OBJECTS:sortie-draw-objects> $<TARGET_OBJECTS:sortie-plumbing-objects>)
  set_target_properties(${name} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${folder})
  target_link_libraries(${name} PRIVATE PkgConfig::SORTIE_CAIRO m)
  target_link_options(${name} PRIVATE $<$<PLATFORM_ID:Darwin>:LINKER:-undefined,dynamic_lookup>)
endfunction()

sortie_painter(sortie-pictures ${PROJECT_BINARY_DIR})

function(sortie_program name folder)
  add_executable(${name} $<TARGET_OBJECTS:sortie-cli-objects> ${sortie_objects})
  set_target_properties(${name} PROPERTIES OUTPUT_NAME sortie RUNTIME_OUTPUT_DIRECTORY ${folder} ENABLE_EXPORTS ON)
  if(SORTIE_QUICK_START)
    sortie_link_if_known(${name} LINKER:--exclude-libs,ALL LINKER:--gc-sections)
  endif()
  if(clp_archives)
    target_link_libraries(${name} PRIVATE ${clp_archives})
    sortie_link_if_known(${name} -static-libgcc -static-libstdc++)
  else()
    target_link_libraries(${name} PRIVATE PkgConfig::SORTIE_CLP)
  endif()
  target_link_libraries(${name} PRIVATE ${ARGN} Threads::Threads m ${CMAKE_DL_LIBS})
  add_dependencies(${name} sortie-pictures)
endfunction()

if(SORTIE_QUICK_START)
  include(archives.cmake)
endif()
set(system_parsers PkgConfig::SORTIE_FILES sortie::csv)
sortie_program(sortie-installed ${CMAKE_CURRENT_BINARY_DIR} ${system_parsers})
if(parser_archives)
  sortie_program(sortie-program ${PROJECT_BINARY_DIR} ${parser_archives})
else()
  sortie_program(sortie-program ${PROJECT_BINARY_DIR} ${system_parsers})
endif()
sortie_load_from(sortie-program .)
set_target_properties(sortie-program PROPERTIES BUILD_RPATH ${sortie_origin})

# The files from which the installed binaries take others' code, or which they load. Packages have their notices.
execute_process(COMMAND ${CMAKE_C_COMPILER} -print-libgcc-file-name OUTPUT_VARIABLE gcc_run_time
  OUTPUT_STRIP_TRAILING_WHITESPACE)
set(borrowed ${clp_archives} ${gcc_run_time} ${SORTIE_STB_INCLUDE}/stb_image.h ${SORTIE_CSV_LIBRARY}
  ${SORTIE_CLP_LINK_LIBRARIES} ${SORTIE_FILES_LINK_LIBRARIES} ${SORTIE_CAIRO_LINK_LIBRARIES})
list(FILTER borrowed EXCLUDE REGEX "^[^/]|/libm\\.")
set(sortie_borrowed ${borrowed} PARENT_SCOPE)
