# The static archives that the program takes in for a quick start.

# Sets `archives` to the archive of each library, in the order for linking. Debian's folders blas/ and lapack/ have the
# small reference versions, whichever the system prefers.
function(sortie_find_archives archives)
  list(REMOVE_ITEM ARGN m pthread)
  sortie_keep_last_of_each(ARGN)
  foreach(library IN LISTS ARGN)
    find_library(SORTIE_ARCHIVE_${library} lib${library}.a PATH_SUFFIXES blas lapack)
    mark_as_advanced(SORTIE_ARCHIVE_${library})
    list(APPEND found ${SORTIE_ARCHIVE_${library}})
  endforeach()
  set(${archives} ${found} PARENT_SCOPE)
endfunction()

sortie_find_archives(parser_archives ${SORTIE_FILES_STATIC_LIBRARIES} csv)
set(for_clp_alone ${SORTIE_CLP_STATIC_LIBRARIES})
list(REMOVE_ITEM for_clp_alone ${SORTIE_FILES_STATIC_LIBRARIES}) # zlib counts as a parser
sortie_find_archives(clp_archives ${for_clp_alone})
string(REGEX MATCHALL "[^_;]+-NOTFOUND" missing "${parser_archives};${clp_archives}")
list(TRANSFORM missing REPLACE "(.*)-NOTFOUND" "lib\\1.a")

# Clp's LAPACK may want Fortran's run time, which pkg-config does not list. See lapack.c.
if(NOT missing AND NOT SORTIE_ARCHIVES_LINK)
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/trial.cpp "extern \"C\" int Clp_dual(); int main() { return Clp_dual(); }")
  try_compile(SORTIE_ARCHIVES_LINK ${CMAKE_CURRENT_BINARY_DIR}/trial
    SOURCES ${CMAKE_CURRENT_BINARY_DIR}/trial.cpp ${CMAKE_CURRENT_SOURCE_DIR}/lapack.c
    LINK_LIBRARIES ${clp_archives} ${parser_archives})
  if(NOT SORTIE_ARCHIVES_LINK)
    set(missing "archives of Clp and LAPACK that link by themselves")
  endif()
endif()

if(missing)
  list(JOIN missing ", " missing)
  message(WARNING "The program will start more slowly, for lack of ${missing}. -DSORTIE_QUICK_START=OFF accepts that.")
  unset(parser_archives)
  unset(clp_archives)
endif()
