add_library(q7program STATIC program.c)
target_link_libraries(q7program PUBLIC q7elf dw iberty jansson)
