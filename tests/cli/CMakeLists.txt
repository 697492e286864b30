postern_tests(postern_cli postern_gl_fixture)
set_tests_properties(cli_shot_test PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0) # as in tests/gl

foreach(name authoring command_line import overwriting packs tutorial replays tools)
  add_test(NAME cli_${name}_test COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.sh $<TARGET_FILE:postern>)
  set_tests_properties(cli_${name}_test PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

if(NOT POSTERN_SANITIZE)
  add_test(NAME cli_package_test COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package_test.sh $<TARGET_FILE:postern>)
endif()
