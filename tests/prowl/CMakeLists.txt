file(GLOB rooms CONFIGURE_DEPENDS rooms/*.json)
file(GLOB chambers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/levels/*.json)
add_test(NAME prowl_rooms COMMAND postern prowl ${rooms} --ticks 14400)
add_test(NAME prowl_chambers COMMAND postern prowl ${chambers} --ticks 3600)

postern_tests(postern_game_rig)
