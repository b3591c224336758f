find_package(FastFloat REQUIRED)
find_package(simdjson REQUIRED)
find_package(spdlog REQUIRED)
find_package(SQLite3 REQUIRED GLOBAL)
find_package(tl-expected REQUIRED GLOBAL)
find_package(tsl-robin-map REQUIRED)
pkg_check_modules(Archive REQUIRED IMPORTED_TARGET libarchive)
pkg_check_modules(Isal REQUIRED IMPORTED_TARGET libisal)
pkg_check_modules(Xxhash REQUIRED libxxhash)
pkg_check_modules(Zstd REQUIRED IMPORTED_TARGET libzstd)

oplens_layer(posix FOLDERS posix)
oplens_layer(base FOLDERS base
    PUBLIC Qt6::Core tl::expected Threads::Threads
    PRIVATE FastFloat::fast_float spdlog::spdlog PkgConfig::Isal PkgConfig::Zstd)
oplens_layer(model FOLDERS model USES base)
oplens_layer(config FOLDERS config USES base)
oplens_layer(readers FOLDERS import/json import/pickle import/formats import/dialects import/graphs USES model
    PRIVATE PkgConfig::Isal simdjson::simdjson SQLite::SQLite3 tsl::robin_map)
oplens_layer(sources FOLDERS import/sources USES readers config posix PRIVATE PkgConfig::Archive)
oplens_layer(live FOLDERS live USES sources)
oplens_layer(operators FOLDERS analysis/operators USES model)
oplens_layer(analysers FOLDERS analysis/tables analysis/engine analysis/time analysis/analysers analysis/mindinsight
    USES operators config)
oplens_layer(export FOLDERS export USES analysers)
oplens_layer(cluster FOLDERS analysis/cluster USES analysers)
oplens_layer(replay FOLDERS analysis/replay USES cluster)
oplens_layer(serving FOLDERS analysis/layers analysis/serving USES analysers)
oplens_layer(advice FOLDERS analysis/advice USES replay serving)
oplens_layer(compare FOLDERS analysis/compare USES export)
oplens_layer(digest FOLDERS analysis/digest USES analysers readers)
oplens_layer(timeline FOLDERS timeline USES cluster)
oplens_layer(services FOLDERS services USES live advice replay compare digest timeline)

# A program of its own, without Qt, because it stays behind for as long as a job runs.
add_executable(armnn-keeper keeper/main.cpp)
target_link_libraries(armnn-keeper PRIVATE oplens_posix)
add_dependencies(oplens_live armnn-keeper)
