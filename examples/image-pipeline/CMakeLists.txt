cmake_minimum_required(VERSION 3.21)
project(image_pipeline C)

add_library(imaging STATIC filters.c image.c threshold.c)
target_compile_options(imaging PRIVATE -O2)

add_executable(edges edges.c)
target_link_libraries(edges imaging)

add_executable(check check.c)
target_link_libraries(check imaging)

enable_testing()
add_test(NAME find_edges COMMAND edges ${PROJECT_SOURCE_DIR}/square.ppm square-edges.pgm)
add_test(NAME check_edges COMMAND check square-edges.pgm)
set_tests_properties(find_edges PROPERTIES FIXTURES_SETUP edges)
set_tests_properties(check_edges PROPERTIES FIXTURES_REQUIRED edges)
