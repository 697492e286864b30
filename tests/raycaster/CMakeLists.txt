# It links nothing of the game: it reads plain data, and does all its own arithmetic.
add_library(postern_raycaster STATIC build.c cast.c compare.c light.c)
target_link_libraries(postern_raycaster PUBLIC postern_base)
target_include_directories(postern_raycaster PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/.. ${CMAKE_BINARY_DIR}/generated)
