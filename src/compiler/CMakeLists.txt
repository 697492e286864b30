pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET libcjson)
pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(LIBPNG REQUIRED IMPORTED_TARGET libpng)

postern_layer(compiler postern_level)
target_link_libraries(postern_compiler PUBLIC PkgConfig::CJSON PkgConfig::UTF8PROC PkgConfig::LIBPNG)

# The props' shapes are built in, so that a level compiles the same wherever the program is.
set(props ${PROJECT_SOURCE_DIR}/data/props.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${props})
file(READ ${props} bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes ${bytes})
file(CONFIGURE OUTPUT props.inc CONTENT "${bytes}\n")
target_include_directories(postern_compiler PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
