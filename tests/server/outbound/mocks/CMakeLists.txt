find_package(OpenSSL REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

phalanx_add_part(outbound_mocks PUBLIC phalanx::harness
  PRIVATE nlohmann_json::nlohmann_json OpenSSL::SSL Threads::Threads)
target_compile_options(phalanx_outbound_mocks PRIVATE -O0)
