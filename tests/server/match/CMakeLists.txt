phalanx_add_tests(match
  phalanx::match phalanx::render phalanx::lockstep_client phalanx::thin phalanx::lockstep_protocol
  phalanx::config)
# Nearly all of the storms' time is spent here.
set_source_files_properties(simulation.cpp PROPERTIES COMPILE_OPTIONS -O2)
