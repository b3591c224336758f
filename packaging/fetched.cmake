# The targets protozero and xlsxwriter: the system's libraries, or else their makers' releases.
# Without a network, put the two files into a folder and name it in the environment variable OPLENS_DOWNLOADS.
include(FetchContent)

# Unpacks a release and sets `source`. Its own build is not used.
function(fetch_release name version url sha256)
    set(file ${name}-${version}.tar.gz)
    if(DEFINED ENV{OPLENS_DOWNLOADS} AND EXISTS "$ENV{OPLENS_DOWNLOADS}/${file}")
        set(url "$ENV{OPLENS_DOWNLOADS}/${file}")
    endif()
    message(STATUS "${name} is not installed. Using ${url}")
    FetchContent_Declare(${name} URL ${url} URL_HASH SHA256=${sha256} DOWNLOAD_NAME ${file} SOURCE_SUBDIR none)
    FetchContent_MakeAvailable(${name})
    set(source ${${name}_SOURCE_DIR})
    file(GLOB notices ${source}/LICENSE* ${source}/License*)
    install(FILES ${notices} DESTINATION share/doc/oplens/notices/${name})
    return(PROPAGATE source)
endfunction()

add_library(protozero INTERFACE)
find_path(PROTOZERO_INCLUDE_DIR protozero/pbf_reader.hpp)
if(PROTOZERO_INCLUDE_DIR)
    target_include_directories(protozero SYSTEM INTERFACE ${PROTOZERO_INCLUDE_DIR})
else()
    fetch_release(protozero 1.8.1 https://github.com/mapbox/protozero/archive/refs/tags/v1.8.1.tar.gz
        6c7a896f1dc08435e8cd4f3780ff688cd0bfce6890599b755f6f3cb36398dc25)
    target_include_directories(protozero SYSTEM INTERFACE ${source}/include)
endif()

# Not through pkg-config, which on Debian 13 asks for a package that the library does not depend on.
find_library(XLSXWRITER_LIBRARY xlsxwriter)
find_path(XLSXWRITER_INCLUDE_DIR xlsxwriter.h)
if(XLSXWRITER_LIBRARY AND XLSXWRITER_INCLUDE_DIR)
    add_library(xlsxwriter UNKNOWN IMPORTED)
    set_target_properties(xlsxwriter PROPERTIES
        IMPORTED_LOCATION ${XLSXWRITER_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${XLSXWRITER_INCLUDE_DIR})
else()
    fetch_release(libxlsxwriter 1.1.4 https://github.com/jmcnamara/libxlsxwriter/archive/refs/tags/RELEASE_1.1.4.tar.gz
        b379eb35fdd9c653ebe72485b9c992f612c7ea66f732784457997d6e782f619b)
    # Its own CMakeLists.txt is too old for CMake 4.
    enable_language(C)
    find_package(ZLIB REQUIRED)
    file(GLOB files ${source}/src/*.c)
    set(parts minizip/ioapi.c minizip/zip.c md5/md5.c tmpfileplus/tmpfileplus.c)
    list(TRANSFORM parts PREPEND ${source}/third_party/)
    add_library(xlsxwriter STATIC ${files} ${parts})
    set_target_properties(xlsxwriter PROPERTIES C_STANDARD 99 COMPILE_OPTIONS -w UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
    target_compile_definitions(xlsxwriter PRIVATE NOCRYPT NOUNCRYPT)
    target_include_directories(xlsxwriter SYSTEM PUBLIC ${source}/include)
    target_link_libraries(xlsxwriter PRIVATE ZLIB::ZLIB)
endif()
