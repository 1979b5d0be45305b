# One archive, so that a program built with --host needs nothing else of ours.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(q7host STATIC ${sources} $<TARGET_OBJECTS:q7isa> $<TARGET_OBJECTS:q7lanes>)
add_dependencies(q7host q7isa q7lanes)
set_target_properties(q7host PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
# Also in a Debug build: at -O0 a stream's read of a whole line is a call of memcpy, which
# AddressSanitizer intercepts and reports.
target_compile_options(q7host PRIVATE -O2)
