# What a wheel bundles. pip builds and installs it, by way of client/python/pyproject.toml.
install(TARGETS phalanx_c
  LIBRARY DESTINATION phalanx/bundled NAMELINK_SKIP
  RUNTIME DESTINATION phalanx/bundled)
install(FILES LICENSE DESTINATION ${SKBUILD_METADATA_DIR}/licenses)
