pkg_check_modules(LIBZIP REQUIRED IMPORTED_TARGET libzip)

postern_layer(host postern_app postern_compiler postern_bake PkgConfig::LIBZIP)
set_source_files_properties(os_posix.c PROPERTIES COMPILE_DEFINITIONS _XOPEN_SOURCE=700)
