# The host's half of tools/rom --test. The ROM's half is in rom/, which src/n64 builds.
add_library(postern_n64_inventory STATIC inventory.c poses.c stance.c)
target_link_libraries(postern_n64_inventory PUBLIC postern_host postern_rom_pack postern_testing)

add_executable(n64_prepare prepare.c scout.c)
target_link_libraries(n64_prepare PRIVATE postern_n64_inventory postern_cli)

add_executable(n64_judge judge/main.c judge/costs.c judge/disassembly.c judge/hashes.c judge/log.c judge/pictures.c)
target_link_libraries(n64_judge PRIVATE postern_n64_inventory postern_raycaster)

# These need neither libdragon nor an emulator.
add_library(postern_n64_portable STATIC ${PROJECT_SOURCE_DIR}/src/n64/pad.c ${PROJECT_SOURCE_DIR}/src/n64/draw/view_context.c
                                        ${PROJECT_SOURCE_DIR}/src/n64/draw/clip_polygon.c ${PROJECT_SOURCE_DIR}/src/n64/draw/cutter.c
                                        ${PROJECT_SOURCE_DIR}/src/n64/draw/rsp/rsp_models.c
                                        ${PROJECT_SOURCE_DIR}/src/n64/lod_governor.c
                                        ${PROJECT_SOURCE_DIR}/src/n64/sound/limiter.c
                                        ${PROJECT_SOURCE_DIR}/src/n64/sound/sample_stream.c)
target_link_libraries(postern_n64_portable PUBLIC postern_app)
postern_tests(postern_n64_portable postern_n64_inventory postern_scene_fixture postern_cli)
add_test(NAME n64_command_line_test COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/command_line_test.sh $<TARGET_FILE:postern>)
add_test(NAME n64_loops_test COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/loops_test.sh)

# The ROM's drawing code on the host, for tools/rom --validate. Only that code needs a header of libdragon's.
add_library(postern_n64_rdp_host OBJECT rdp/main.c rdp/command_stream.c)
target_link_libraries(postern_n64_rdp_host PUBLIC postern_n64_inventory postern_cli)
set(libdragon_headers $ENV{N64_INST}/mips64-elf/include)
if(EXISTS ${libdragon_headers}/rdpq_macros.h)
  file(GLOB draw_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/n64/draw/*.c)
  list(APPEND draw_sources ${PROJECT_SOURCE_DIR}/src/n64/draw/rsp/rsp_models.c)
  add_executable(n64_rdp_commands EXCLUDE_FROM_ALL ${draw_sources} ${PROJECT_SOURCE_DIR}/src/n64/lod_governor.c)
  target_include_directories(n64_rdp_commands BEFORE PRIVATE rdp/stand_in)
  target_compile_options(n64_rdp_commands PRIVATE -idirafter ${libdragon_headers} -UNDEBUG)
  target_link_libraries(n64_rdp_commands PRIVATE postern_n64_rdp_host)
endif()
