// The IR signatures that carry docs/abi.md to the code generator.
// RUN: q7-clang -S -emit-llvm -Xclang -disable-llvm-passes -Xclang -no-enable-noundef-analysis %s -o - | FileCheck %s
// RUN: q7-clang++ -S -emit-llvm -Xclang -disable-llvm-passes -Xclang -no-enable-noundef-analysis -x c++ %s -o - | FileCheck %s --check-prefixes=CHECK,CXX

#include <stddef.h>

#ifdef __cplusplus
#define _Bool bool
#define _Static_assert static_assert
extern "C" {
#endif

typedef short vector __attribute__((ext_vector_type(32)));
typedef int pair __attribute__((ext_vector_type(32)));
typedef _Bool mask __attribute__((ext_vector_type(32)));
_Static_assert((char)-1 > 0 && sizeof(long double) == 8 && __alignof(long long) == 8, "");
_Static_assert(__alignof(pair) == 64 && __alignof(max_align_t) == 8 && sizeof(mask) == 4, "");

struct three { char bytes[3]; };
struct words4 { int words[4]; };
struct mixed { int a; double b; };
struct words6 { int words[6]; };
struct words7 { int words[7]; };

// CHECK: signext i16 @narrow(i8 zeroext %0, i1 zeroext %1)
short narrow(char a, _Bool b) { return a + b; }
// CHECK: i32 @three(i32 %0)
struct three three(struct three a) { return a; }
// CHECK: [4 x i32] @words4([4 x i32] %0)
struct words4 words4(struct words4 a) { return a; }
// CHECK: [2 x i64] @mixed([2 x i64] %0)
struct mixed mixed(struct mixed a) { return a; }
// CHECK: void @words6(ptr {{.*}}sret(%struct.words6) align 4 %0, [6 x i32] %1)
struct words6 words6(struct words6 a) { return a; }
// CHECK: void @words7(ptr byval(%struct.words7) align 4 %0)
void words7(struct words7 a) {}
// CHECK: <32 x i1> @own_files(<32 x i16> %0, <32 x i1> %1, half %2, float %3)
mask own_files(vector a, mask b, _Float16 c, float d) { return b; }

void variadic(int, ...);
// CHECK: call void (i32, ...) @variadic(i32 0, ptr byval(<32 x i16>) align 16 %{{.*}}, i32 %{{.*}}, double %
void caller(vector a, mask b, float c) { variadic(0, a, b, c); }

#ifdef __cplusplus
struct owner { int handle; ~owner(); };
// CXX: void @by_address(ptr {{.*}}sret(%struct.owner) align 4 %0, ptr %1)
owner by_address(owner a) { return a; }
}
#endif
