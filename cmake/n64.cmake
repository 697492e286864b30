# Compiles for the Nintendo 64 with the libdragon in N64_INST.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR mips64)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

# As in libdragon's own makefiles, the compiler may be installed apart from the library.
set(N64_INST $ENV{N64_INST})
set(N64_GCCPREFIX $ENV{N64_GCCPREFIX})
if(NOT N64_GCCPREFIX)
  set(N64_GCCPREFIX ${N64_INST})
endif()
set(CMAKE_C_COMPILER ${N64_GCCPREFIX}/bin/mips64-elf-gcc)

# libdragon's backtraces need aligned functions. This compiler's int32_t is a long, and is made the int that it is
# on every other target: the two are alike in all but name.
string(JOIN " " CMAKE_C_FLAGS_INIT
       -march=vr4300 -mtune=vr4300 -falign-functions=32 -ffunction-sections -fdata-sections -g1 -DN64
       -isystem "\"${N64_INST}/mips64-elf/include\""
       -U__INT32_TYPE__ -D__INT32_TYPE__=int -U__UINT32_TYPE__ "\"-D__UINT32_TYPE__=unsigned int\"")

# libdragon's linker script expects the start-up files that g++ brings.
set(CMAKE_C_LINK_EXECUTABLE "\"${N64_GCCPREFIX}/bin/mips64-elf-g++\" <LINK_FLAGS> <OBJECTS> -o <TARGET> <LINK_LIBRARIES>")
set(N64_LIBRARIES -L${N64_INST}/mips64-elf/lib -Wl,--start-group -ldragon -lc -lm -ldragonsys -Wl,--end-group
                  -Wl,-Tn64.ld -Wl,--gc-sections -Wl,--wrap=__do_global_ctors)
