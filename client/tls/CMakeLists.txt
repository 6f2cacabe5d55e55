find_package(OpenSSL 3 REQUIRED)

phalanx_add_part(tls PUBLIC phalanx::connection PRIVATE OpenSSL::SSL)
