cmake_minimum_required(VERSION 3.25)
project(frameworks C CXX)
enable_testing()
set(CMAKE_CXX_STANDARD 17)

add_compile_definitions(_DEFAULT_SOURCE)
set(BUILD_GMOCK OFF CACHE BOOL "")
add_subdirectory(/usr/src/googletest googletest EXCLUDE_FROM_ALL)
add_executable(with_googletest googletest.cc)
target_link_libraries(with_googletest gtest_main)

# The rest of /usr/include is for the host.
file(COPY /usr/include/doctest /usr/include/catch2 DESTINATION include)
include_directories(SYSTEM ${PROJECT_BINARY_DIR}/include)
add_executable(with_doctest doctest.cc)
target_compile_definitions(with_doctest PRIVATE DOCTEST_CONFIG_NO_POSIX_SIGNALS DOCTEST_CONFIG_NO_MULTITHREADING)
add_executable(with_catch2 catch2.cc)
target_compile_definitions(with_catch2 PRIVATE CATCH_CONFIG_NO_POSIX_SIGNALS)

foreach(name IN ITEMS passes fails)
  add_test(NAME googletest_${name} COMMAND with_googletest --gtest_filter=*.${name})
  add_test(NAME doctest_${name} COMMAND with_doctest --test-case=${name})
  add_test(NAME catch2_${name} COMMAND with_catch2 ${name})
endforeach()
