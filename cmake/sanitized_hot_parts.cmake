# For scripts/sanitize. Optimising instrumented code takes longer than running most of it as it is,
# so only the parts that do a battle's arithmetic are optimised.
function(phalanx_optimise_hot_parts)
  foreach(part IN ITEMS sim frames render)
    target_compile_options(phalanx_${part} PRIVATE -O1)
  endforeach()
endfunction()

cmake_language(DEFER CALL phalanx_optimise_hot_parts)
