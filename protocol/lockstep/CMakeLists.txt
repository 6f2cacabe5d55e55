find_path(ZSTD_INCLUDE_DIR zstd.h REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)

phalanx_add_part(lockstep_protocol PUBLIC phalanx::sim phalanx::schema PRIVATE ${ZSTD_LIBRARY})
target_include_directories(phalanx_lockstep_protocol SYSTEM PRIVATE ${ZSTD_INCLUDE_DIR})
