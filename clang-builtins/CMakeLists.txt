add_subdirectory(driver)
add_subdirectory(dialect)
add_subdirectory(include)
