file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(q7-clang ${sources})

# Static libraries, because only calls that the linker resolves can be wrapped.
set(clang_libraries APINotes AST ASTMatchers Analysis AnalysisLifetimeSafety Basic CodeGen CrossTU
  DependencyScanning Driver Edit ExtractAPI Format Frontend FrontendTool Index InstallAPI Lex Options
  Parse Rewrite RewriteFrontend Sema Serialization StaticAnalyzerCheckers StaticAnalyzerCore
  StaticAnalyzerFrontend Support ToolingCore ToolingInclusions)
list(TRANSFORM clang_libraries REPLACE ".+" "${Q7_LLVM_ROOT}/lib/libclang\\0.a")
target_link_libraries(q7-clang PRIVATE ${clang_libraries} Q7Target)
q7_precompile(q7-clang clang/AST/ASTContext clang/Frontend/CompilerInstance clang/Sema/Sema)
# A fixed address saves the loader 300,000 relocations at every start.
set_target_properties(q7-clang PROPERTIES POSITION_INDEPENDENT_CODE OFF)
target_link_options(q7-clang PRIVATE -no-pie)

# Makes the linker honor every WRAP in the given sources: see Wrap.h.
function(q7_wrap_clang)
  foreach(source IN LISTS ARGN)
    file(READ ${source} text)
    string(REGEX REPLACE "\"[ \n]+\"" "" text "${text}") # clang-format splits long names
    string(REGEX MATCHALL "\"_Z[A-Za-z0-9_]+\"" symbols "${text}")
    list(TRANSFORM symbols REPLACE "\"(.+)\"" "LINKER:--wrap=\\1")
    target_link_options(q7-clang PRIVATE ${symbols})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  endforeach()
endfunction()
q7_wrap_clang(Abi.cpp CodeGen.cpp TargetInfo.cpp)

add_custom_command(TARGET q7-clang POST_BUILD VERBATIM
  COMMAND ${CMAKE_COMMAND} -E create_symlink q7-clang $<TARGET_FILE:q7-clang>++)
