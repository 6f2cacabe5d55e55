# These link none of the product's libraries: they hold it to its schemas from outside.
phalanx_add_tests(contract phalanx::schema phalanx::harness)
add_dependencies(contract_tests phalanx phalanxd)
target_compile_definitions(contract_tests PRIVATE FLATC_PROGRAM="${FLATC_PROGRAM}")
