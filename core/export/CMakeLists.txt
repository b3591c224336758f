find_package(simdjson REQUIRED)
pkg_check_modules(Isal REQUIRED IMPORTED_TARGET libisal)

target_link_libraries(oplens_export
    PRIVATE oplens_readers oplens_timeline simdjson::simdjson SQLite3::SQLite3 PkgConfig::Isal xlsxwriter)
