add_library(oplens_resources OBJECT)
target_link_libraries(oplens_resources PRIVATE Qt6::Core)
file(GLOB files RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS icons/*.svg demo/*.* demo/*/* *.css *.qss)
qt_add_resources(oplens_resources resources PREFIX / FILES ${files})

# The folder that a job gets on its PYTHONPATH. The agent's tests and benchmark use it as it lies here.
set(source ${CMAKE_CURRENT_SOURCE_DIR}/agent)
set(agent ${CMAKE_CURRENT_BINARY_DIR}/agent)
file(GLOB modules CONFIGURE_DEPENDS agent/oplens_agent/*.py)
add_custom_command(OUTPUT ${agent}/oplens_agent.py
    COMMAND ${CMAKE_COMMAND} -DPACKAGE=${source}/oplens_agent -DOUTPUT=${agent}/oplens_agent.py -P ${source}/assemble.cmake
    DEPENDS ${source}/assemble.cmake ${modules}
    VERBATIM)
configure_file(agent/sitecustomize.py ${agent}/sitecustomize.py COPYONLY)
qt_add_resources(oplens_resources agent PREFIX /agent BASE ${agent} FILES ${agent}/oplens_agent.py ${agent}/sitecustomize.py)
