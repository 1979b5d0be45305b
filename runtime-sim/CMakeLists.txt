add_subdirectory(program)
add_subdirectory(sim)
add_subdirectory(libc)
add_subdirectory(inspector)
