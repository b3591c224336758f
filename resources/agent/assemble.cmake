# Joins the modules of a package into one Python file: cmake -DPACKAGE=FOLDER -DOUTPUT=FILE -P assemble.cmake
#
# The file has the docstring of __init__.py, the imports from Python's library, and then each module, after those that
# it imports. So all modules share one namespace, and import from each other only as `from .module import a, b`.
cmake_minimum_required(VERSION 3.25)

# Sets `docstring` and `code`.
function(read_module name)
    file(READ "${PACKAGE}/${name}.py" text)
    if(NOT text MATCHES "^\"\"\"([^\"]+)\"\"\"(\n.*)")
        message(FATAL_ERROR "${PACKAGE}/${name}.py must begin with a docstring that has no double quotes in it.")
    endif()
    set(docstring "${CMAKE_MATCH_1}")
    set(code "${CMAKE_MATCH_2}")
    return(PROPAGATE docstring code)
endfunction()

# Appends a module to `sections`, after what it imports. Further arguments are the chain of modules that import it.
function(add_module name)
    if(name IN_LIST ARGN)
        list(JOIN ARGN " -> " chain)
        message(FATAL_ERROR "The imports in ${PACKAGE} form a circle: ${chain} -> ${name}")
    elseif(name IN_LIST added)
        return()
    endif()
    read_module(${name})

    set(word "[A-Za-z0-9_]+")
    while(code MATCHES "\n(import [A-Za-z0-9_.]+|from (\\.?)(${word}) import (${word}(, ${word})*))\n")
        string(REPLACE "${CMAKE_MATCH_0}" "\n" code "${code}")
        if(CMAKE_MATCH_2 STREQUAL ".")
            add_module(${CMAKE_MATCH_3} ${ARGN} ${name})
        elseif(CMAKE_MATCH_3)
            string(REPLACE ", " ";" names "${CMAKE_MATCH_4}")
            list(TRANSFORM names PREPEND "from ${CMAKE_MATCH_3} import ")
            list(APPEND imports ${names})
        else()
            list(APPEND imports "${CMAKE_MATCH_1}")
        endif()
    endwhile()
    if(code MATCHES "\n *(from \\.[^\n]*)")
        message(FATAL_ERROR "${PACKAGE}/${name}.py: write `${CMAKE_MATCH_1}` as a top-level `from .module import a, b`.")
    endif()

    string(REGEX MATCH "[^\n]+" summary "${docstring}")
    string(STRIP "${code}" code)
    string(APPEND sections "\n\n# ${name}.py: ${summary}\n\n${code}\n")
    list(APPEND added ${name})
    return(PROPAGATE added imports sections)
endfunction()

add_module(__init__)
read_module(__init__)

list(REMOVE_DUPLICATES imports)
list(SORT imports) # This also puts __future__ first, where Python needs it.
list(JOIN imports "\n" imports)
file(WRITE "${OUTPUT}" "\"\"\"${docstring}\"\"\"\n\n${imports}\n${sections}")
