file(GLOB sources CONFIGURE_DEPENDS generator/*.cpp)
add_executable(q7-tblgen ${sources})
target_link_libraries(q7-tblgen ${Q7_LLVM_ROOT}/lib/libLLVMTableGen.a llvm)
set_target_properties(q7-tblgen PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# Only this target writes to the table of provisional encodings; a build just reads it.
set(provisional_encodings ${CMAKE_CURRENT_SOURCE_DIR}/Encoding/provisional-encodings.tsv)
set(Q7_PROVISIONAL_ENCODINGS ${provisional_encodings} PARENT_SCOPE)
add_custom_target(assign-codes
  COMMAND q7-tblgen -gen-provisional-encodings -provisional-encodings ${provisional_encodings} -o provisional-encodings.tsv
          -I ${Q7_LLVM_ROOT}/include -I ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/Q7.td
  COMMAND ${CMAKE_COMMAND} -E copy_if_different provisional-encodings.tsv ${provisional_encodings}
  VERBATIM)
q7_precompile(q7-tblgen llvm/Support/FormatVariadic llvm/TableGen/Error llvm/TableGen/Record
  llvm/TableGen/TableGenBackend)
