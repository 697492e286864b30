file(GLOB rooms CONFIGURE_DEPENDS rooms/*.json)
file(GLOB chambers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/levels/*.json)
add_test(NAME prowl_rooms COMMAND postern prowl ${rooms} --ticks 14400)
add_test(NAME prowl_chambers COMMAND postern prowl ${chambers} --ticks 3600)

# A body is pulled in the tick that its holder dies; and a cube's corner lies in the plane of a portal.
add_test(NAME prowl_dying_holder COMMAND postern prowl ${PROJECT_SOURCE_DIR}/levels/owlery.json --seed 2077 --ticks 3600)
add_test(NAME prowl_grazing_ray COMMAND postern prowl ${CMAKE_CURRENT_SOURCE_DIR}/rooms/far.json --seed 2041 --ticks 3600)
# A portal opens beside a cube's corner, and its partner is near another wall.
add_test(NAME prowl_grazing_shadow COMMAND postern prowl ${CMAKE_CURRENT_SOURCE_DIR}/rooms/far.json --seed 2071 --ticks 3600)

postern_tests(postern_game_rig)
