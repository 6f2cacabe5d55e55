phalanx_add_part(fuzz_targets
  PRIVATE phalanx::config phalanx::lockstep_client phalanx::lockstep_protocol phalanx::match
    phalanx::render phalanx::replay phalanx::thin)
