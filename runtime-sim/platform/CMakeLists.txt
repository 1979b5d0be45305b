# The libraries of the vendor's platform, for the Q7 and for --host.

file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} include/*)
foreach(header IN LISTS headers)
  configure_file(${header} ${Q7_SYSROOT}/${header} COPYONLY)
endforeach()
list(TRANSFORM headers PREPEND ${Q7_SYSROOT}/)

q7_compile(idma idma SOURCES ${CMAKE_CURRENT_SOURCE_DIR}/idma.c DEPENDS ${headers}
  FLAGS -O2 -Wall -Wextra -Werror -fno-vectorize -fno-slp-vectorize -I${PROJECT_SOURCE_DIR})
# libxmem.a and libhal.a are empty: their functions are in libc.a, and inline.
q7_archive(archives idma xmem hal)
add_custom_target(platform ALL DEPENDS ${archives})
add_dependencies(platform q7-clang q7-as)

# libq7host.a has the code, so the host's archives only let the -l flags resolve.
add_library(q7host-platform OBJECT engine.c host_data_ram.c host_dma.c idma.c
  ../libc/system/xmem_bank.c)
target_compile_definitions(q7host-platform PRIVATE __Q7_HOST__)
target_compile_options(q7host-platform PRIVATE -idirafter ${Q7_SYSROOT}/include)
target_sources(q7host PRIVATE $<TARGET_OBJECTS:q7host-platform>)
foreach(library IN ITEMS idma xmem hal)
  file(CONFIGURE OUTPUT ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/host/lib${library}.a CONTENT "!<arch>\n")
endforeach()
