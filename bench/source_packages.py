"""Fetches the Debian source packages whose code bench/libraries measures, and gives their compiler flags."""
import argparse
from pathlib import Path

from tools import ROOT, run_command

LIBRARIES = ROOT / "bench/libraries"
KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
# The include directories of each package, relative to the cache's source directory.
INCLUDE_DIRECTORIES = {
    "dav1d": ["dav1d", "dav1d/include"],
    "flac": ["flac", "flac/include", "flac/src/libFLAC/include"],
    "libjpeg-turbo": ["libjpeg-turbo"],
    "libstb": ["libstb"],
    "libwebp": ["libwebp"],
    "libyuv": ["libyuv", "libyuv/include"],
    "opus": ["opus", "opus/include", "opus/celt", "opus/silk", "opus/silk/fixed"],
    "pixman": ["pixman", "pixman/pixman"],
    "x264": ["x264"],
    "xnnpack": ["xnnpack", "xnnpack/include", "xnnpack/src", "fp16/include", "pthreadpool/include"],
}
# These packages include their config.h only if HAVE_CONFIG_H is defined.
NEEDS_CONFIG_MACRO = ("flac", "opus", "pixman")
COMMON_FLAGS = ["-w", "-DNDEBUG", "-funsigned-char", "-ffp-contract=off", "-ffunction-sections", "-fdata-sections"]


def add_common_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--bin", type=Path, default=ROOT / "build/bin", help="the directory of q7-clang and q7-sim")
    parser.add_argument("--cache", type=Path, default=ROOT / "build/library-cache", help="where packages are unpacked")
    parser.add_argument("--match", default="*", help="a glob pattern for the names of the programs to measure")
    parser.add_argument("--q7-flag", action="append", default=[], help="a further flag for q7-clang")


def get_compiler_flags(package: str, cache: Path) -> list[str]:
    directories = [LIBRARIES, ROOT / "bench", LIBRARIES / "config" / package,
                   *(cache / "src" / path for path in INCLUDE_DIRECTORIES[package])]
    return [*COMMON_FLAGS, *["-DHAVE_CONFIG_H"] * (package in NEEDS_CONFIG_MACRO),
            *(f"-I{path}" for path in directories)]


def download_packages(packages: set[str], cache: Path) -> None:
    """Unpacks the missing packages, and those that they include, into cache/src. The system's apt state is unused."""
    required = {path.split("/")[0] for package in packages for path in INCLUDE_DIRECTORIES[package]}
    missing = sorted(package for package in required if not (cache / "src" / package).is_dir())
    if not missing:
        return
    for directory in ("lists/partial", "src"):
        (cache / directory).mkdir(parents=True, exist_ok=True)
    repositories = run_command("apt-get", "indextargets", "--format", "$(REPO_URI)", "Codename: bookworm").split()
    if not repositories:
        raise SystemExit("apt's index has no bookworm repository; run 'apt-get update' as root")
    (cache / "sources.list").write_text(f"deb-src [signed-by={KEYRING}] {repositories[0]} bookworm main\n")
    apt = ["env", f"--chdir={cache / 'src'}", "apt-get", f"-oDir::Etc::sourcelist={cache / 'sources.list'}",
           "-oDir::Etc::sourceparts=-", f"-oDir::State::Lists={cache / 'lists'}", f"-oDir::Cache={cache}"]
    run_command(*apt, "update")
    run_command(*apt, "source", "--download-only", "--only-source", *missing)
    for package in missing:
        run_command("dpkg-source", "-x", max((cache / "src").glob(f"{package}_*.dsc")), cache / "src" / package)
