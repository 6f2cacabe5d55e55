file(GLOB suites CONFIGURE_DEPENDS test_*.py)
foreach(suite IN LISTS suites)
  get_filename_component(name ${suite} NAME_WE)
  phalanx_add_pytest(Python.${name} ${suite} FLAGS -W error
    ENVIRONMENT PYTHONPATH=${PROJECT_SOURCE_DIR}/client/python/src
      PHALANX_LIBRARY=$<TARGET_FILE:phalanx_c> TEST_BUILD_FOLDER=${PROJECT_BINARY_DIR})
endforeach()
