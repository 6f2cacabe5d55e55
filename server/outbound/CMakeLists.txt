# 7.87 is the first that can abandon a name lookup.
find_package(CURL 7.87 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

phalanx_add_part(outbound PUBLIC tl::expected
  PRIVATE CURL::libcurl nlohmann_json::nlohmann_json Threads::Threads)
