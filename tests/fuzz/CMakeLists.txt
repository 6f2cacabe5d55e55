option(PHALANX_BUILD_FUZZERS "Link the fuzz targets with libFuzzer, as ./dev fuzz does" OFF)

phalanx_add_subfolders()

if(PHALANX_BUILD_FUZZERS)
  add_executable(fuzzer main.cpp)
  phalanx_set_compile_options(fuzzer)
  target_link_libraries(fuzzer PRIVATE phalanx::fuzz_targets)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
