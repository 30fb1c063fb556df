# The build folder gets a package that can be imported where it lies. Installing makes the binary half of a wheel.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
set(package ${CMAKE_CURRENT_BINARY_DIR}/sortie)

file(GLOB sources CONFIGURE_DEPENDS native/*.c)
add_library(sortie-python MODULE ${sources} ${sortie_objects})
set_target_properties(sortie-python PROPERTIES OUTPUT_NAME _native PREFIX "" SUFFIX .abi3.so
  LIBRARY_OUTPUT_DIRECTORY ${package})
target_include_directories(sortie-python PRIVATE .. ../include)
target_compile_definitions(sortie-python PRIVATE Py_LIMITED_API=0x030A0000)
target_link_libraries(sortie-python PRIVATE Python::Module PkgConfig::SORTIE_FILES sortie::csv PkgConfig::SORTIE_CLP
  Threads::Threads m ${CMAKE_DL_LIBS})
sortie_link_if_known(sortie-python LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/native/exports.map)

# Python hides a module's names, and making them global would do the same for the libraries that it loads. So the
# package has a painter of its own, which asks for the module by name.
sortie_link_if_known(sortie-python LINKER:-soname,sortie-native.so)
sortie_painter(sortie-python-pictures ${package})
set_target_properties(sortie-python-pictures PROPERTIES OUTPUT_NAME _pictures)
if(NOT APPLE)
  target_link_directories(sortie-python-pictures PRIVATE ${package})
  target_link_libraries(sortie-python-pictures PRIVATE -l:_native.abi3.so)
endif()
add_dependencies(sortie-python-pictures sortie-python)
add_custom_target(sortie-python-package DEPENDS sortie-python-pictures sortie-program sortie-installed)

file(GLOB modules CONFIGURE_DEPENDS sortie/*.py sortie/*.pyi sortie/py.typed)
file(MAKE_DIRECTORY ${package})
foreach(file IN LISTS modules ITEMS ${PROJECT_BINARY_DIR}/sortie ${PROJECT_BINARY_DIR}/sortie-pictures.so)
  cmake_path(GET file FILENAME name)
  file(CREATE_LINK ${file} ${package}/${name} SYMBOLIC)
endforeach()
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/_sortie_command.py ${CMAKE_CURRENT_BINARY_DIR}/_sortie_command.py SYMBOLIC)

if(SKBUILD)
  foreach(binary sortie-python sortie-python-pictures sortie-installed sortie-pictures)
    sortie_load_from(${binary} . libraries)
    install(TARGETS ${binary} DESTINATION sortie)
  endforeach()
  install(FILES _sortie_command.py DESTINATION .)
  configure_file(bundle.cmake.in bundle.cmake @ONLY)
  install(SCRIPT ${CMAKE_CURRENT_BINARY_DIR}/bundle.cmake)
endif()
