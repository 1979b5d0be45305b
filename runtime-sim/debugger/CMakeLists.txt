configure_file(q7-gdb.sh ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/q7-gdb COPYONLY)
configure_file(q7.py ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/gdb/q7.py COPYONLY)
