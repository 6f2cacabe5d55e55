find_package(OpenSSL REQUIRED)

phalanx_add_part(outbound_mocks PUBLIC phalanx::harness PRIVATE OpenSSL::SSL Threads::Threads)
target_compile_options(phalanx_outbound_mocks PRIVATE -O0)
