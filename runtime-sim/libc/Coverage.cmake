# The run time of -fprofile-instr-generate: compiler-rt's bare-metal part, and our file output.

set(profile_sources .c Internal.c Buffer.c NameVar.c VersionVar.c Writer.c PlatformLinux.c)
list(TRANSFORM profile_sources PREPEND ${Q7_LLVM_SOURCE}/compiler-rt/lib/profile/InstrProfiling)
q7_compile(gcc compiler-rt-profile SOURCES ${profile_sources}
  FLAGS -Os -w -DCOMPILER_RT_PROFILE_BAREMETAL=1 -I${Q7_LLVM_SOURCE}/compiler-rt/include)
q7_compile(gcc coverage SOURCES ${CMAKE_CURRENT_SOURCE_DIR}/coverage/write_profile.c FLAGS -Os -Wall -Wextra -Werror)
