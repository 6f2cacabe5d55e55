phalanx_add_tests(determinism pins phalanx::replay phalanx::harness)
add_dependencies(determinism_tests client_verifier phalanx flawed_phalanx pinned_verifier)
