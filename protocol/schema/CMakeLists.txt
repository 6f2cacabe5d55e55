# phalanx::schema: NAME.fbs becomes <phalanx_schema/NAME_generated.h>.
find_program(FLATC_PROGRAM flatc REQUIRED)

file(GLOB schemas CONFIGURE_DEPENDS *.fbs)
set(generated_root ${PROJECT_BINARY_DIR}/generated)
set(generated_headers)
foreach(schema IN LISTS schemas)
  get_filename_component(name ${schema} NAME_WE)
  set(header ${generated_root}/phalanx_schema/${name}_generated.h)
  # protocol/lockstep reaches these schemas' fields by their numbers.
  set(reflection "")
  if(name MATCHES "^(order|rules)$")
    set(reflection --cpp-static-reflection)
  endif()
  add_custom_command(OUTPUT ${header}
    COMMAND ${FLATC_PROGRAM} --cpp --cpp-std c++17 --scoped-enums ${reflection}
            -o ${generated_root}/phalanx_schema ${schema}
    DEPENDS ${schemas}
    COMMENT "Generating ${name}_generated.h")
  list(APPEND generated_headers ${header})
endforeach()

add_library(phalanx_schema INTERFACE ${generated_headers})
add_library(phalanx::schema ALIAS phalanx_schema)
target_include_directories(phalanx_schema SYSTEM INTERFACE $<BUILD_INTERFACE:${generated_root}>)
