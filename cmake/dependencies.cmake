# The libraries that Sortie's own link. The installed package reads this file too, for the static ones.
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(SORTIE_CLP REQUIRED QUIET IMPORTED_TARGET GLOBAL clp)

if(SORTIE_IO AND NOT TARGET sortie::csv)
  pkg_check_modules(SORTIE_FILES REQUIRED QUIET IMPORTED_TARGET GLOBAL yaml-0.1 jansson libpng)
  find_path(SORTIE_CSV_INCLUDE csv.h REQUIRED)
  find_library(SORTIE_CSV_LIBRARY csv REQUIRED)
  add_library(sortie::csv UNKNOWN IMPORTED GLOBAL)
  set_target_properties(sortie::csv PROPERTIES
    IMPORTED_LOCATION "${SORTIE_CSV_LIBRARY}" INTERFACE_INCLUDE_DIRECTORIES "${SORTIE_CSV_INCLUDE}")
endif()
