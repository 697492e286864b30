add_library(postern_game_rig STATIC rig.c)
target_link_libraries(postern_game_rig PUBLIC postern_testing postern_app postern_compiler)

postern_tests(postern_game_rig)
