// Diagnoses the options that clang accepts for any ELF target, but that do nothing on the Q7 or
// need a run-time library that it lacks.

#include "clang-builtins/driver/Driver.h"
#include "clang/Basic/DiagnosticDriver.h"
#include "clang/Options/Options.h"
#include "llvm/Option/ArgList.h"

using namespace clang;
using namespace clang::options;
using namespace llvm;

namespace {

struct UnsupportedOption {
  ID Option;
  const char *Reason;
  ID Opposite = OPT_INVALID;
};

constexpr const char *IsStatic = "programs are static, and code is not position-independent";
constexpr const char *HasNoGcov = "use -fprofile-instr-generate -fcoverage-mapping";
constexpr const char *HasOneThread = "there is one thread";
constexpr const char *HasFixedStack = "the stack is one block, aligned to 16 bytes";

constexpr UnsupportedOption RejectedOptions[] = {
    {OPT_pg, "use q7-sim --profile"},
    {OPT_coverage, HasNoGcov},
    {OPT_fprofile_arcs, HasNoGcov, OPT_fno_profile_arcs},
    {OPT_ftest_coverage, HasNoGcov, OPT_fno_test_coverage},
    {OPT_fmemory_profile, "there is no run-time library for it", OPT_fno_memory_profile},
    {OPT_fopenmp, HasOneThread, OPT_fno_openmp},
    {OPT_fopenmp_EQ, HasOneThread, OPT_fno_openmp},
    {OPT_fsplit_stack, HasFixedStack, OPT_fno_split_stack},
    {OPT_static_pie, IsStatic},
    {OPT_m16, "pointers have 32 bits", OPT_m32},
    {OPT_m64, "pointers have 32 bits", OPT_m32},
    {OPT_gcodeview, "debug information is DWARF"},
    {OPT_specs_EQ, "specs files are GCC's"},
};

constexpr UnsupportedOption IneffectiveOptions[] = {
    {OPT_fpic, IsStatic, OPT_fno_pic},
    {OPT_fPIC, IsStatic, OPT_fno_PIC},
    {OPT_fpie, IsStatic, OPT_fno_pie},
    {OPT_fPIE, IsStatic, OPT_fno_PIE},
    {OPT_pie, IsStatic, OPT_no_pie},
    {OPT_pthread, HasOneThread, OPT_no_pthread},
    {OPT_fexceptions, "there is no unwinder", OPT_fno_exceptions},
    {OPT_fcxx_exceptions, "there is no unwinder", OPT_fno_cxx_exceptions},
    {OPT_fno_omit_frame_pointer, "backtraces follow the register windows", OPT_fomit_frame_pointer},
    {OPT_fstack_check, "q7-sim reports a stack overflow", OPT_fno_stack_check},
    {OPT_mstack_alignment, HasFixedStack},
    {OPT_mstackrealign, HasFixedStack, OPT_mno_stackrealign},
    {OPT__sysroot_EQ, "the C library is the installation's"},
};

} // namespace

bool q7::diagnoseUnsupportedOptions(ArrayRef<const char *> UserArguments,
                                    DiagnosticsEngine &Diags) {
  unsigned MissingIndex, MissingCount;
  opt::InputArgList Args = getDriverOptTable().ParseArgs(
      UserArguments.drop_front(), MissingIndex, MissingCount, opt::Visibility(ClangOption));
  auto Report = [&](ArrayRef<UnsupportedOption> Table, unsigned DiagnosticID) {
    for (const UnsupportedOption &Entry : Table) {
      const opt::Arg *Last = Entry.Opposite ? Args.getLastArg(Entry.Option, Entry.Opposite)
                                            : Args.getLastArg(Entry.Option);
      if (Last && Last->getOption().matches(Entry.Option))
        Diags.Report(DiagnosticID) << Last->getAsString(Args) << Entry.Reason;
    }
  };
  Report(RejectedOptions,
         Diags.getCustomDiagID(DiagnosticsEngine::Error, "'%0' is not supported on the Q7: %1"));
  // Build systems add these by themselves, so -Werror does not apply to the warning.
  if (!Diags.isIgnored(diag::warn_drv_unused_argument, SourceLocation()) &&
      !Args.hasArg(OPT_Qunused_arguments))
    Report(IneffectiveOptions,
           Diags.getCustomDiagID(DiagnosticsEngine::Warning, "'%0' has no effect on the Q7: %1"));
  return !Diags.hasErrorOccurred();
}
