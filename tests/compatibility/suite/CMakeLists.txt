phalanx_add_tests(compatibility phalanx::battle_generator phalanx::config phalanx::replay
  PkgConfig::SODIUM)
