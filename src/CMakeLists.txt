file(GLOB plumbing CONFIGURE_DEPENDS base/arena.c base/calendar.c base/error.c base/format.c base/memory.c)
file(GLOB_RECURSE core CONFIGURE_DEPENDS base/*.c model/*.c travel/*.c problem/*.c method/*.c method/*.cpp solve/*.c
  check/*.c audit/*.c)
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS *_kernel.c)
file(GLOB_RECURSE io CONFIGURE_DEPENDS read/*.c write/*.c exam/*.c view/*.c)
file(GLOB_RECURSE draw CONFIGURE_DEPENDS draw/*.c view/*.c)

function(sortie_objects name)
  add_library(${name} OBJECT ${ARGN})
  target_include_directories(${name} PUBLIC . ../include)
endfunction()

# A static library would show its inner names to the program that links it. So, where the tools can, its objects are
# joined into one, in which only the public names stay global.
function(sortie_seal name objects)
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND CMAKE_C_COMPILER_ID STREQUAL "GNU" AND NOT CMAKE_C_FLAGS MATCHES "-flto"
      AND NOT CMAKE_INTERPROCEDURAL_OPTIMIZATION)
    set(sealed ${CMAKE_CURRENT_BINARY_DIR}/${name}.o)
    add_custom_command(OUTPUT ${sealed} DEPENDS ${${objects}} ${ARGN} COMMAND_EXPAND_LISTS VERBATIM
      COMMAND ${CMAKE_LINKER} -r --force-group-allocation -o ${sealed} ${${objects}}
      COMMAND ${CMAKE_OBJCOPY} --localize-hidden ${sealed})
    set(${objects} ${sealed} PARENT_SCOPE)
  endif()
endfunction()

# Makes sortie::<name>-static and, if asked for, the shared sortie::<name>; else that names the static one too.
function(sortie_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "BASE" "OBJECTS;LINKS")
  list(TRANSFORM arg_OBJECTS REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
  set(members ${objects})
  sortie_seal(${name} members ${arg_OBJECTS})
  add_library(${name}-static STATIC ${members})
  set_target_properties(${name}-static PROPERTIES LINKER_LANGUAGE C)
  add_library(sortie::${name}-static ALIAS ${name}-static)
  set(targets ${name}-static)
  if(SORTIE_SHARED)
    add_library(${name} SHARED ${objects})
    set_target_properties(${name} PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
      INSTALL_RPATH ${sortie_origin})
    list(APPEND targets ${name})
  endif()
  list(GET targets -1 preferred)
  add_library(sortie::${name} ALIAS ${preferred})
  foreach(target IN LISTS targets)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name})
    target_include_directories(${target} INTERFACE
      $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    target_link_libraries(${target} PRIVATE ${arg_LINKS})
    if(arg_BASE)
      string(REPLACE ${name} ${arg_BASE} base ${target})
      target_link_libraries(${target} PUBLIC ${base})
    endif()
  endforeach()
endfunction()

sortie_objects(sortie-core-objects ${core})
target_link_libraries(sortie-core-objects PRIVATE PkgConfig::SORTIE_CLP)
set(core_objects sortie-core-objects)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  sortie_objects(sortie-avx2-objects ${kernels})
  target_compile_options(sortie-avx2-objects PRIVATE -mavx2 -mbmi -mpopcnt)
  target_compile_definitions(sortie-avx2-objects PRIVATE SORTIE_KERNEL_AVX2)
  target_compile_definitions(sortie-core-objects PUBLIC SORTIE_HAS_AVX2)
  list(APPEND core_objects sortie-avx2-objects)
endif()
sortie_library(sortie OBJECTS ${core_objects} LINKS PkgConfig::SORTIE_CLP Threads::Threads ${sortie_cxx_library} m)

# The shared sortie hides its plumbing, so the other libraries carry their own.
sortie_objects(sortie-plumbing-objects ${plumbing})
if(SORTIE_DRAW)
  sortie_objects(sortie-draw-objects ${draw})
  target_link_libraries(sortie-draw-objects PRIVATE PkgConfig::SORTIE_CAIRO)
  sortie_library(sortie-draw BASE sortie OBJECTS sortie-draw-objects sortie-plumbing-objects
    LINKS PkgConfig::SORTIE_CAIRO m)
endif()

if(SORTIE_IO)
  sortie_objects(sortie-io-objects ${io})
  # stb_image is one portable header, so the host's serves a cross build too, and there is nothing to link.
  find_path(SORTIE_STB_INCLUDE stb_image.h PATHS /usr/include PATH_SUFFIXES stb NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  target_include_directories(sortie-io-objects SYSTEM PRIVATE ${SORTIE_STB_INCLUDE})
  target_link_libraries(sortie-io-objects PRIVATE PkgConfig::SORTIE_FILES sortie::csv)
  sortie_library(sortie-io BASE sortie OBJECTS sortie-io-objects sortie-plumbing-objects
    LINKS PkgConfig::SORTIE_FILES sortie::csv m)

  # For the program, and for the tests, which call inner functions too.
  list(TRANSFORM core_objects REPLACE ".+" "$<TARGET_OBJECTS:\\0>")
  set(sortie_objects ${core_objects} $<TARGET_OBJECTS:sortie-io-objects> PARENT_SCOPE)
  add_library(sortie-unsealed STATIC EXCLUDE_FROM_ALL ${core_objects} $<TARGET_OBJECTS:sortie-io-objects>)
  target_include_directories(sortie-unsealed INTERFACE . ../include)
  target_compile_definitions(sortie-unsealed
    INTERFACE $<TARGET_PROPERTY:sortie-core-objects,INTERFACE_COMPILE_DEFINITIONS>)
  target_link_libraries(sortie-unsealed
    INTERFACE PkgConfig::SORTIE_CLP PkgConfig::SORTIE_FILES sortie::csv Threads::Threads m)
endif()
