# phalanx_link_c_library(TARGET parts...) makes a shared library of the C functions in those static
# parts, and exports nothing else. Studios' libraries are linked by it too, from an installed
# package as from a checkout.
function(phalanx_link_c_library target)
  target_link_libraries(${target} PRIVATE ${ARGN})
  foreach(part IN LISTS ARGN)
    get_target_property(real_name ${part} ALIASED_TARGET)
    if(real_name)
      set(part ${real_name})
    endif()
    # Nothing inside the library calls its functions, so the linker would leave them out.
    set_property(TARGET ${target} PROPERTY LINK_LIBRARY_OVERRIDE_${part} WHOLE_ARCHIVE)
  endforeach()
  set_target_properties(${target} PROPERTIES
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

  if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    # Hidden visibility alone still exports the standard library's templates.
    set(exports ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/c_library.map)
    target_link_options(${target} PRIVATE LINKER:--version-script=${exports})
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${exports})
  endif()
endfunction()
