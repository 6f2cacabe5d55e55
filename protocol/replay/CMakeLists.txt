phalanx_add_part(replay PUBLIC phalanx::sim PRIVATE phalanx::lockstep_protocol)
target_include_directories(phalanx_replay SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
set_source_files_properties(build_info.cpp PROPERTIES
  COMPILE_DEFINITIONS PHALANX_VERSION="${PROJECT_VERSION}")
