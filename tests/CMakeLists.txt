find_package(GTest REQUIRED)
include(GoogleTest)

phalanx_add_subfolders()
