# In a unity build, the sources named in PHALANX_EDITED_SOURCES, which ./dev takes from git, compile
# on their own, so that the next edit of one is quick. The others keep their groups, which CMake's
# own batches would not.
function(phalanx_compile_edited_sources_alone target)
  if(NOT DEFINED PHALANX_EDITED_SOURCES OR NOT CMAKE_UNITY_BUILD_BATCH_SIZE)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  set(index 0)
  foreach(source IN LISTS sources)
    math(EXPR group "${index} / ${CMAKE_UNITY_BUILD_BATCH_SIZE}")
    math(EXPR index "${index} + 1")
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE name)
    if(NOT name IN_LIST PHALANX_EDITED_SOURCES)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()
