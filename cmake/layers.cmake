# postern_layer(NAME [DEPENDENCY...]) makes the library postern_NAME from every C file under this folder.
function(postern_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
  add_library(postern_${name} STATIC ${sources})
  target_link_libraries(postern_${name} PUBLIC ${ARGN})
endfunction()
