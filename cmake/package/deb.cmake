# `cpack` in the build folder makes one .deb of all that is installed.
set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Phalanx authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "deterministic lockstep server for very large battles")
set(CPACK_PACKAGE_DESCRIPTION "The daemon with its browser viewer, the command line, the C libraries,
and the headers and static libraries for building them with extensions.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
# Depends comes from what the programs and libraries really link.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ca-certificates)  # for a webhook over HTTPS
# For phalanx_extend: the packages of phalanx-part-dependencies.cmake, and the tools.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, g++, libboost1.81-dev | libboost-dev (>= 1.81), \
libcurl4-openssl-dev, libexpected-dev, libhwy-dev, liblua5.4-dev, libpugixml-dev, libsodium-dev, \
libspdlog-dev, libspng-dev, libssl-dev, libtomlplusplus-dev, libzstd-dev, nlohmann-json3-dev, \
pkg-config, prometheus-cpp-dev, zlib1g-dev")

include(CPack)
