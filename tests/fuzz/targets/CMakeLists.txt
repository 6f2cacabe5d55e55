phalanx_add_part(fuzz_targets
  PRIVATE phalanx::config phalanx::lockstep_protocol phalanx::render phalanx::replay)
