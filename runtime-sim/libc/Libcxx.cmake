# libc++ and libc++abi: the headers of Debian's libc++-22-dev, and a library built from its sources.

set(libcxx ${Q7_PACKAGE_DIRECTORY}/libc++-22-dev/usr/lib/llvm-22/include/c++/v1)
if(NOT EXISTS ${libcxx}/__config)
  message(FATAL_ERROR "No C++ headers in ${libcxx}")
endif()
file(COPY ${libcxx}/ DESTINATION ${Q7_SYSROOT}/include/c++ NO_SOURCE_PERMISSIONS
  REGEX "/(__cxx03|limits|cwchar|fstream|__config_site|__algorithm/sort.h|__string/extern_template_lists.h|support/newlib.h)$" EXCLUDE)
file(COPY ${Q7_LLVM_SOURCE}/libcxx/LICENSE.TXT DESTINATION ${Q7_SYSROOT}/include/c++)

# std::sort would call the library for 14 types. Instantiating it where it is used spares the build.
q7_adapt_header(${libcxx}/__algorithm/sort.h c++/__algorithm/sort.h
  "__is_any_of<\n    _Type," "__is_any_of<\n    _Type *,")
# Code for the vendor's compiler expects INT_MAX from <limits>.
q7_adapt_header(${libcxx}/limits c++/limits "#  include <__config>" "#  include <__config>\n#  include <climits>")
# newlib's <wchar.h> declares FILE only for POSIX.
q7_adapt_header(${libcxx}/cwchar c++/cwchar "#  include <__config>" "#  include <__config>\n#  include <stdio.h>")
# File streams need only <stdio.h>. The operations of <filesystem> stay disabled.
q7_adapt_header(${libcxx}/fstream c++/fstream "_LIBCPP_HAS_FILESYSTEM && " " ")
q7_adapt_header(${libcxx}/__locale_dir/support/newlib.h c++/__locale_dir/support/newlib.h
  "#include <__config>" "#include <__config>\n#include <__newlib_extensions.h>")

# The rest of each directory is for threads, exceptions or other systems.
set(libcxx_sources any bind call_once charconv chrono error_category exception expected functional hash
  memory memory_resource new new_helpers optional print random_shuffle stdexcept string system_error
  valarray variant vector verbose_abort ryu/d2fixed ryu/d2s ryu/f2s
  filesystem/filesystem_clock filesystem/filesystem_error filesystem/path)
set(stream_sources ios iostream locale ostream regex strstream)
set(abi_sources abort_message cxa_aux_runtime cxa_default_handlers cxa_demangle cxa_guard cxa_handlers
  cxa_noexception cxa_virtual private_typeinfo stdlib_exception stdlib_stdexcept stdlib_typeinfo)
list(TRANSFORM libcxx_sources REPLACE ".+" "${Q7_LLVM_SOURCE}/libcxx/src/\\0.cpp")
list(TRANSFORM stream_sources REPLACE ".+" "${Q7_LLVM_SOURCE}/libcxx/src/\\0.cpp")
list(TRANSFORM abi_sources REPLACE ".+" "${Q7_LLVM_SOURCE}/libcxxabi/src/\\0.cpp")
file(CONFIGURE OUTPUT stream_instantiations.cpp CONTENT [[
#include "ios.instantiations.cpp"
template class std::basic_ifstream<char>;
template class std::basic_ofstream<char>;
template class std::basic_filebuf<char>;
]])

set(libcxx_flags -Os -std=c++23 -frtti -w -fno-vectorize -fno-slp-vectorize -DNDEBUG -D_GNU_SOURCE
  -D_LIBCPP_BUILDING_LIBRARY -D_LIBCPP_REMOVE_TRANSITIVE_INCLUDES -DLIBCXX_BUILDING_LIBCXXABI
  -DLIBC_NAMESPACE=__llvm_libc_common_utils -I${Q7_LLVM_SOURCE}/libcxx/src -I${Q7_LLVM_SOURCE}/libc
  -include ${CMAKE_CURRENT_SOURCE_DIR}/cxx/library_config.h)
q7_compile(stdc++ libcxx SOURCES ${libcxx_sources} FLAGS ${libcxx_flags})
q7_compile(stdc++ libcxx-streams SOURCES ${stream_sources} ${CMAKE_CURRENT_BINARY_DIR}/stream_instantiations.cpp
  FLAGS ${libcxx_flags})
q7_compile(stdc++ libcxxabi SOURCES ${abi_sources} FLAGS ${libcxx_flags} -D_LIBCXXABI_BUILDING_LIBRARY
  -D_LIBCXXABI_HAS_NO_THREADS -DLIBCXXABI_SILENT_TERMINATE)
