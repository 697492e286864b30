add_library(postern_rig STATIC rig.c)
target_link_libraries(postern_rig PUBLIC postern_testing postern_scene postern_compiler postern_assets_fine)

postern_tests(postern_rig)
