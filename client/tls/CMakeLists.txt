if(WIN32)
  set(system_tls crypt32 secur32 ws2_32)
else()
  find_package(OpenSSL 3 REQUIRED)
  set(system_tls OpenSSL::SSL)
endif()

phalanx_add_part(tls PUBLIC phalanx::connection PRIVATE ${system_tls})
