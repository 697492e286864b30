postern_tests(postern_desktop)

foreach(name command_line replays window tools)
  add_test(NAME desktop_${name}_test COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.sh $<TARGET_FILE:postern>)
  set_tests_properties(desktop_${name}_test PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
