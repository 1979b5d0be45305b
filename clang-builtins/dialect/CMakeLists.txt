file(GLOB sources CONFIGURE_DEPENDS *.cpp)
target_sources(q7-clang PRIVATE ${sources})
q7_wrap_clang(Wraps.cpp)
