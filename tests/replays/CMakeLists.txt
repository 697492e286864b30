add_library(postern_replays_rig STATIC means.c reach.c rig.c terrain.c traps.c)
target_link_libraries(postern_replays_rig PUBLIC postern_testing postern_desktop)

postern_tests(postern_replays_rig)
