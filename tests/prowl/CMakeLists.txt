file(GLOB rooms CONFIGURE_DEPENDS rooms/*.json)
file(GLOB chambers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/levels/*.json)
add_test(NAME prowl_rooms COMMAND postern prowl ${rooms} --ticks 14400)
add_test(NAME prowl_chambers COMMAND postern prowl ${chambers} --ticks 3600)

# Episodes in which the bot has found a fault. They stay useful as long as neither the bot nor the physics changes.
set(episodes attic:3035 attic:3184 closet:3003008 closet:8173 devices:1001060 devices:10215 devices:1137
             devices:2001031 devices:2062 devices:3003016 devices:5005009 devices:6091 devices:6199
             devices:7251 devices:7374 devices:8100388
             far:10209 far:4005053 far:2041 far:2071 machines:10378 machines:4183
             machines:7166 overhang:7003045
             partitions:2106 partitions:8000547 ramp-and-eave:10623 ramp-and-eave:2033 ramp-and-eave:6066
             shaft:2112 shaft:4002066 slopes:11054 slopes:2002001 slopes:2003020)
list(APPEND episodes flood:12043 flood:200059 flood:402015 flood:411031 hinges:8021 presses:7066 presses:7109)
foreach(episode ${episodes})
  string(REPLACE ":" ";" parts ${episode})
  list(GET parts 0 room)
  list(GET parts 1 seed)
  add_test(NAME prowl_${room}_${seed}
           COMMAND postern prowl ${CMAKE_CURRENT_SOURCE_DIR}/rooms/${room}.json --seed ${seed} --ticks 3600)
endforeach()
add_test(NAME prowl_owlery_2077 COMMAND postern prowl ${PROJECT_SOURCE_DIR}/levels/owlery.json --seed 2077 --ticks 3600)

postern_tests(postern_game_fixture)
