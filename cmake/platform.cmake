# What differs among compilers, linkers and loaders.
include(CheckLinkerFlag)

# Gives the target those of the flags that the linker takes.
function(sortie_link_if_known target)
  set(CMAKE_REQUIRED_QUIET ON)
  foreach(flag IN LISTS ARGN)
    string(MAKE_C_IDENTIFIER "SORTIE_LINKS_WITH_${flag}" is_known)
    check_linker_flag(C ${flag} ${is_known})
    if(${is_known})
      target_link_options(${target} PRIVATE ${flag})
    endif()
  endforeach()
endfunction()

# Has the target load libraries from these folders, which are relative to its own, once it is installed. Unlike a
# RUNPATH, an RPATH also serves for what those libraries need in turn, and when a sanitizer makes the call to dlopen.
function(sortie_load_from target)
  list(TRANSFORM ARGN PREPEND ${sortie_origin}/ OUTPUT_VARIABLE folders)
  set_target_properties(${target} PROPERTIES INSTALL_RPATH "${folders}")
  sortie_link_if_known(${target} LINKER:--disable-new-dtags)
endfunction()

set(sortie_cxx_library ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER sortie_cxx_library INCLUDE REGEX "c\\+\\+")

add_compile_definitions(_XOPEN_SOURCE=700 _DEFAULT_SOURCE)
if(APPLE)
  add_compile_definitions(_DARWIN_C_SOURCE)
  set(sortie_origin @loader_path)
else()
  set(sortie_origin $ORIGIN)
endif()

# Of a library that is repeated in a list for the linker, the last counts.
macro(sortie_keep_last_of_each libraries)
  list(REVERSE ${libraries})
  list(REMOVE_DUPLICATES ${libraries})
  list(REVERSE ${libraries})
endmacro()
