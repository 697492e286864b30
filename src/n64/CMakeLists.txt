# A project of its own, since it has another compiler. tools/rom configures it, once the host has made the assets
# and the cartridge's files.
cmake_minimum_required(VERSION 3.18)
get_filename_component(POSTERN_ROOT ../.. ABSOLUTE)
set(CMAKE_TOOLCHAIN_FILE ${POSTERN_ROOT}/cmake/n64.cmake)
set(CMAKE_BUILD_TYPE Release)
project(postern_n64 LANGUAGES C)

option(POSTERN_WERROR "Treat warnings as errors" OFF)
set(POSTERN_HOST_BUILD ${POSTERN_ROOT}/build CACHE PATH "Where the desktop was built")

include(${POSTERN_ROOT}/cmake/flags.cmake)
include(${POSTERN_ROOT}/cmake/layers.cmake)

# The processor traps before a NaN can be used. Saying so makes fabsf one instruction, and changes no result.
add_compile_options(-ffinite-math-only)

# Early consoles (NUS-01 to 03) can get a multiply wrong if it directly follows a floating-point one. No emulator
# shows that, so the tests read the disassembly.
add_compile_options(-mfix4300)

# The compiler finds this `as` before its own. The folder is named after the pass, so that a change to it rebuilds all.
set(peephole ${PROJECT_SOURCE_DIR}/peephole.awk)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${peephole})
file(MD5 ${peephole} peephole_hash)
execute_process(COMMAND ${CMAKE_C_COMPILER} -print-prog-name=as OUTPUT_VARIABLE assembler OUTPUT_STRIP_TRAILING_WHITESPACE)
file(WRITE ${PROJECT_BINARY_DIR}/as "#!/usr/bin/env bash\nset -o pipefail\nawk -f '${peephole}' | '${assembler}' \"$@\"\n")
file(COPY ${PROJECT_BINARY_DIR}/as DESTINATION ${PROJECT_BINARY_DIR}/${peephole_hash}
     FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
add_compile_options(-pipe -B${PROJECT_BINARY_DIR}/${peephole_hash}/)

# A quarter of its time goes on fetching code into a cache of 16 KiB, so code is kept short and in order. Small
# copies stay loops, since calling memcpy would cost more.
add_compile_options(-fno-schedule-insns -fno-align-loops -fno-align-jumps -fno-align-labels
                    -freorder-blocks-algorithm=simple -fno-tree-loop-distribute-patterns)

# cglm is only headers, but the folder that holds it also holds the host's C library.
find_path(CGLM_FOLDER cglm/cglm.h PATHS /usr/include /usr/local/include REQUIRED)
set(CGLM_INCLUDE_DIRS ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${CGLM_INCLUDE_DIRS})
file(CREATE_LINK ${CGLM_FOLDER}/cglm ${CGLM_INCLUDE_DIRS}/cglm SYMBOLIC)

foreach(layer base level assets physics game replay scene audio app rom/format)
  add_subdirectory(${POSTERN_ROOT}/src/${layer} ${layer})
endforeach()

target_compile_definitions(postern_base PUBLIC SHORT_STRING_BYTES=128)

# A tick or a plan runs most of its code once, so whatever copies code to save a few cycles loses more in the cache.
foreach(layer base level assets physics game scene audio rom_format)
  target_compile_options(postern_${layer} PRIVATE -fno-inline-functions -fno-partial-inlining -fno-tree-ch -fno-tree-pre
                         -fno-thread-jumps -fno-code-hoisting -fno-move-loop-invariants -fno-tree-loop-im)
endforeach()

# What no frame of play runs is compiled for the least memory.
foreach(folder app/saves app/screens game/serialize replay scene/effects)
  string(REGEX REPLACE "/.*" "" layer ${folder})
  file(GLOB_RECURSE cold_sources ${POSTERN_ROOT}/src/${folder}/*.c)
  set_source_files_properties(${cold_sources} TARGET_DIRECTORY postern_${layer} PROPERTIES COMPILE_OPTIONS -Os)
endforeach()

set(CMAKE_C_EXTENSIONS ON) # for libdragon's headers
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM sources ${PROJECT_SOURCE_DIR}/main.c)

# Each microcode is a program of its own. Its code and its data become objects, with the names that libdragon expects.
file(GLOB_RECURSE microcodes CONFIGURE_DEPENDS *.S)
foreach(source ${microcodes})
  get_filename_component(program ${source} NAME_WE)
  string(REGEX REPLACE "S$" "h" header ${source})
  add_custom_command(OUTPUT ${program}.elf
                     COMMAND ${CMAKE_C_COMPILER} -march=mips1 -mabi=32 -Wa,--fatal-warnings -nostartfiles
                             -I${POSTERN_ROOT}/src -I${N64_INST}/mips64-elf/include -L${N64_INST}/mips64-elf/lib
                             -Wl,-Trsp.ld -Wl,--gc-sections -o ${program}.elf ${source}
                     DEPENDS ${source} ${header}
                     VERBATIM)
  foreach(section text data)
    set(name ${program}_${section})
    add_custom_command(OUTPUT ${name}.o
                       COMMAND ${CMAKE_OBJCOPY} -O binary -j .${section} ${program}.elf ${name}
                       COMMAND ${CMAKE_OBJCOPY} -I binary -O elf32-bigmips -B mips4300 --set-section-alignment .data=16
                               --redefine-sym _binary_${name}_start=${name}_start
                               --redefine-sym _binary_${name}_end=${name}_end ${name} ${name}.o
                       DEPENDS ${program}.elf
                       VERBATIM)
    list(APPEND sources ${PROJECT_BINARY_DIR}/${name}.o)
  endforeach()
endforeach()

add_library(postern_n64 STATIC ${sources} ${POSTERN_HOST_BUILD}/tools/assets/assets_coarse.c)
target_link_libraries(postern_n64 PUBLIC postern_app postern_rom_format)
target_compile_options(postern_n64 PUBLIC -UNDEBUG)

# postern_rom(NAME SOURCE...) makes NAME.z64 in the host's build folder, holding the folder NAME-files.
function(postern_rom name)
  add_executable(${name}.elf EXCLUDE_FROM_ALL ${ARGN})
  target_link_libraries(${name}.elf PRIVATE postern_n64 -Wl,-T${PROJECT_SOURCE_DIR}/loops.ld ${N64_LIBRARIES})
  set_target_properties(${name}.elf PROPERTIES LINK_DEPENDS ${PROJECT_SOURCE_DIR}/loops.ld)
  add_custom_command(OUTPUT ${name}.sym ${name}.stripped
                     COMMAND ${N64_INST}/bin/n64sym ${name}.elf ${name}.sym
                     COMMAND ${CMAKE_STRIP} -s -o ${name}.stripped ${name}.elf
                     COMMAND ${N64_INST}/bin/n64elfcompress -c 1 ${name}.stripped
                     DEPENDS ${name}.elf
                     VERBATIM)
  add_custom_target(${name}_rom
                    COMMAND ${N64_INST}/bin/mkdfs ${name}.dfs ${name}-files > ${name}.dfs.log
                    COMMAND ${CMAKE_COMMAND} -E rm -f ${name}.z64
                    COMMAND ${N64_INST}/bin/n64tool --title Postern --toc --output ${name}.z64
                            --align 256 ${name}.stripped --align 8 ${name}.sym --align 16 ${name}.dfs
                    COMMAND ${N64_INST}/bin/ed64romconfig --savetype sram256k --regionfree ${name}.z64
                    COMMAND ${CMAKE_COMMAND} -E rename ${name}.z64 ${POSTERN_HOST_BUILD}/${name}.z64
                    DEPENDS ${name}.sym ${name}.stripped
                    VERBATIM)
endfunction()

postern_rom(postern main.c)

file(GLOB test_sources CONFIGURE_DEPENDS ${POSTERN_ROOT}/tests/n64/rom/*.c)
postern_rom(postern-test ${test_sources} ${POSTERN_ROOT}/tests/n64/poses.c ${POSTERN_ROOT}/tests/n64/stance.c)
target_include_directories(postern-test.elf PRIVATE ${POSTERN_ROOT}/tests)
target_link_options(postern-test.elf PRIVATE -Wl,--wrap=__rdpq_set_scissor)
