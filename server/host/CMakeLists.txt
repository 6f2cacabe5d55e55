find_package(Boost 1.81 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(OpenSSL 3 REQUIRED)
find_package(spdlog 1.10 REQUIRED)
find_library(PROMETHEUS_CORE_LIBRARY prometheus-cpp-core REQUIRED)

phalanx_add_part(host
  PUBLIC phalanx::sim
  PRIVATE phalanx::command_line phalanx::match phalanx::outbound phalanx::token phalanx::render
    phalanx::replay
    Boost::headers nlohmann_json::nlohmann_json spdlog::spdlog ${PROMETHEUS_CORE_LIBRARY}
    OpenSSL::SSL Threads::Threads)
