# Mutation tests. Each seeds one fault in a copy of a source file, links that in place of the real one, and passes
# only if a named test of the ordinary suite then fails.

# mutant(NAME SOURCE OLD NEW TEST_SOURCE TEST_NAME). A semicolon cannot be part of OLD or NEW.
function(mutant name source old new test_source test_name)
  set(original ${PROJECT_SOURCE_DIR}/src/${source})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${original})
  file(READ ${original} text)
  string(FIND "${text}" "${old}" place)
  if(place EQUAL -1)
    message(FATAL_ERROR "The mutant ${name} needs \"${old}\" in src/${source}.")
  endif()
  string(REPLACE "${old}" "${new}" text "${text}")
  set(copy ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
  file(WRITE ${copy}.new "${text}")
  configure_file(${copy}.new ${copy} COPYONLY)

  add_executable(mutant_${name} ${copy} ${PROJECT_SOURCE_DIR}/tests/${test_source})
  target_link_libraries(mutant_${name} PRIVATE postern_game_fixture)
  set_target_properties(mutant_${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  add_test(NAME mutant_${name} COMMAND mutant_${name})
  set_tests_properties(mutant_${name} PROPERTIES PASS_REGULAR_EXPRESSION "FAILED +\\] ${test_name}")
endfunction()

mutant(crossings_add_speed physics/world.c
       "basis_apply(&through->basis, body->velocity)" "vec_scale(basis_apply(&through->basis, body->velocity), 1.05f)"
       prowl/invariants_test.c the_bot_finds_no_fault)
mutant(no_level_contact_on_the_far_side physics/dynamics/narrow_phase.c
       "if (meets_face(" "if (collider->exit == OPENING_NONE && meets_face("
       game/bodies_test.c a_cube_rests_on_what_is_beyond_a_floor_portal)
mutant(no_body_contact_on_the_far_side physics/dynamics/narrow_phase.c
       "if (!manifold_between(" "if (second->exit != OPENING_NONE || first->exit != OPENING_NONE || !manifold_between("
       prowl/invariants_test.c the_bot_finds_no_fault)
mutant(bodies_fall_faster physics/dynamics/step.c "body_gravity(body) *" "body_gravity(body) * 1.01f *"
       game/bodies_test.c a_body_falls_on_a_parabola)
mutant(players_fall_faster game/player/movement.c "GRAVITY * seconds" "GRAVITY * 1.01f * seconds"
       game/movement_test.c a_jump)
