pkg_check_modules(SPNG REQUIRED IMPORTED_TARGET spng)

phalanx_add_part(fuzz_targets
  PRIVATE phalanx::config phalanx::lockstep_client phalanx::lockstep_protocol phalanx::match
    phalanx::render phalanx::replay phalanx::thin PkgConfig::SPNG)
