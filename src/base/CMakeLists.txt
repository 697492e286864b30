postern_layer(base m)
target_include_directories(postern_base PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_include_directories(postern_base SYSTEM PUBLIC ${CGLM_INCLUDE_DIRS})
target_compile_definitions(postern_base PUBLIC CGLM_ALL_UNALIGNED)
