# Builds with the compiler and the libraries of the private environment alone, which need not be activated.
cmake_path(SET environment NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../../build/conda)
set(triple x86_64-conda-linux-gnu)

set(CMAKE_C_COMPILER ${environment}/bin/${triple}-gcc)
set(CMAKE_CXX_COMPILER ${environment}/bin/${triple}-g++)
set(CMAKE_MAKE_PROGRAM ${environment}/bin/ninja CACHE FILEPATH "")
set(PKG_CONFIG_EXECUTABLE ${environment}/bin/pkg-config CACHE FILEPATH "")
set(OPLENS_PYTHON ${environment}-test/bin/python3 CACHE FILEPATH "")
set(CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES ${environment}/include)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

set(CMAKE_PREFIX_PATH ${environment})
set(CMAKE_FIND_ROOT_PATH ${environment} ${environment}/${triple}/sysroot)
foreach(kind INCLUDE LIBRARY PACKAGE)
    set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(ENV{PKG_CONFIG_LIBDIR} ${environment}/lib/pkgconfig)
unset(ENV{PKG_CONFIG_PATH})

# An RPATH, unlike a RUNPATH, comes before the LD_LIBRARY_PATH that a cluster's modules set.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-L${environment}/lib -Wl,--disable-new-dtags,-rpath,${environment}/lib,--as-needed")
