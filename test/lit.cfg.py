"""Runs the tests against a build tree: lit test -Dbuild=build [-Dlong=1] [-Dcheck=1]."""
import os

import lit.formats

config, lit_config = globals()["config"], globals()["lit_config"]
build = os.path.abspath(lit_config.params.get("build", "build"))
source = os.path.dirname(os.path.abspath(__file__))

config.name = "Q7"
config.test_format = lit.formats.ShTest()
config.suffixes = [".c", ".cpp", ".ll", ".mir", ".s", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = source
config.test_exec_root = os.path.join(build, "test")

# Every call of q7-clang, by a RUN line or by a generator, goes through run-with-verifiers.sh.
tool_directories = [os.path.join(build, name) for name in ("verifying-bin", "bin")]
if not os.path.isdir(tool_directories[0]):
    lit_config.fatal(f"{tool_directories[0]} does not exist: build first")
config.environment["PATH"] = os.pathsep.join([*tool_directories, "/usr/lib/llvm-22/bin", os.environ["PATH"]])
config.environment["XDG_CACHE_HOME"] = os.path.join(build, "test", "cache")

# Quotes each path that is not quoted yet, as the checkout's may have a space in it.
for path in ("%root", "%build", "%s", "%S", "%t"):
    config.substitutions.append((path + r'\b(?=(?:[^"]*"[^"]*")*[^"]*$)', f'"{path}"'))
config.substitutions += [
    ("%same_as_host", f'"{source}/same-as-host.sh" "%s" "%t"'),
    ("%build", build),
    ("%root", os.path.dirname(source)),
    ("%opt", "q7-opt -verify-each"),
    ("%llc", "q7-llc -verify-machineinstrs"),
    ("%clang", "q7-clang"),
    ("%sim", "timeout 120 q7-sim"),
]

# The full conformance runs say `REQUIRES: long`.
if lit_config.params.get("long"):
    config.available_features.add("long")

# -Dcheck=1 makes run-with-verifiers.sh add --check to every call of q7-sim.
config.environment["Q7_TEST_CHECK"] = lit_config.params.get("check", "")
