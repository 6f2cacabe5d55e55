# The target zstd, from the release that is unpacked in ZSTD_SOURCE_DIR, for a cross compiler.
file(GLOB zstd_sources ${ZSTD_SOURCE_DIR}/lib/common/*.c ${ZSTD_SOURCE_DIR}/lib/*compress/*.c)
add_library(zstd STATIC ${zstd_sources})
target_compile_definitions(zstd PRIVATE ZSTD_DISABLE_ASM ZSTD_NO_INLINE DYNAMIC_BMI2=0)
target_include_directories(zstd SYSTEM PUBLIC ${ZSTD_SOURCE_DIR}/lib)
