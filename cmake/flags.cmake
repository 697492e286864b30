set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")

add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wdouble-promotion
                    -Wformat=2 -Wvla -Wno-missing-field-initializers)

# Every target must round every operation alike, so nothing may be fused or reordered.
add_compile_options(-fno-fast-math -ffp-contract=off -fno-math-errno -ftrapping-math)

if(POSTERN_WERROR)
  add_compile_options(-Werror)
endif()

if(POSTERN_SANITIZE)
  add_compile_options(-g1 -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

if(POSTERN_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
  add_compile_definitions(ARENA_SHARES_NO_BLOCKS)
endif()
