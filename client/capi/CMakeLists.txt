add_subdirectory(core)
add_subdirectory(simulation)

function(phalanx_add_stock_c_library name file_name source)
  add_library(phalanx_${name} SHARED ${source})
  add_library(phalanx::${name} ALIAS phalanx_${name})
  phalanx_link_c_library(phalanx_${name} ${ARGN})
  target_include_directories(phalanx_${name}
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  # The ABI only ever grows, so this number stays.
  set_target_properties(phalanx_${name} PROPERTIES OUTPUT_NAME ${file_name} SOVERSION 1)
  if(PROJECT_IS_TOP_LEVEL)
    set_target_properties(phalanx_${name} PROPERTIES
      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  endif()
endfunction()

phalanx_add_stock_c_library(c phalanx stock/no_extensions.cpp phalanx::capi phalanx::capi_thin)
phalanx_add_stock_c_library(c_thin phalanx_thin stock/no_simulation.cpp phalanx::capi_thin)
