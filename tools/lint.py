#!/usr/bin/env python3
"""Checks the C++, the shaders, the scripts and the links of the manual: lint.py BUILD [--fix] [--only FOLDER].

clang-tidy spends most of its time in library headers, so it gets a whole folder as one file. A folder that passed is
skipped until one of its inputs changes; that cache lies outside the checkout and holds no absolute path.
"""
from __future__ import annotations

import argparse
import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCE_FOLDERS = ("app", "core", "render", "runtime", "ui", "tests")
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "sward", "lint")
PROJECT_INCLUDE = re.compile(r'^#include "([^"]+)"', re.MULTILINE)


@dataclass(frozen=True)
class Batch:
    name: str
    sources: list[Path]
    flags: tuple[str, ...]


def passes(*command: str | Path) -> bool:
    result = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if result.returncode:
        print(result.stdout + result.stderr, flush=True)
    return result.returncode == 0


def avoids_stop_callbacks(sources: list[Path]) -> bool:
    """MinGW's libstdc++ 12 can hang in `~stop_callback`, which `condition_variable_any` uses to wait on a stop token."""
    users = [path for path in sources if re.search(r"std::(stop_callback|condition_variable_any)", path.read_text("utf-8"))]
    for path in users:
        print(f"{path}: std::stop_callback and std::condition_variable_any can hang on Windows; "
              "use a flag and a std::condition_variable")
    return not users


def parsing_flags(command: str) -> tuple[str, ...]:
    """The compiler's flags that change how a file is read, without the precompiled header, which is GCC's own."""
    words = shlex.split(command)
    return tuple(word for before, word in zip(words, words[1:])
                 if word.startswith(("-D", "-I", "-isystem", "-std=", "-fPIC")) or before == "-isystem")


def sources_in(compiled: Path) -> list[Path]:
    """The files that a unity build has joined into `compiled`, or else that file."""
    if compiled.parent.name != "Unity":
        return [compiled.resolve()]
    return [Path(name).resolve() for name in PROJECT_INCLUDE.findall(compiled.read_text("utf-8"))]


def find_batches(build: Path, only: Path) -> list[Batch]:
    groups: dict[tuple[str, tuple[str, ...]], list[Path]] = defaultdict(list)
    for entry in json.loads((build / "compile_commands.json").read_text()):
        for source in sources_in(Path(entry["file"])):
            if source.is_relative_to(only) and not source.is_relative_to(build):
                parts = source.parent.relative_to(ROOT).parts
                folder = (*parts[:2], source.suffix[1:]) if parts[0] == "tests" else parts
                groups["-".join(folder), parsing_flags(entry["command"])].append(source)
    if not groups:
        sys.exit(f"lint: the build compiles nothing in {only}")
    return [Batch(name, sorted(sources), flags) for (name, flags), sources in groups.items()]


def find_windows_batches(only: Path) -> list[Batch]:
    """The files that only the build for Windows compiles, read with the cross compiler's headers."""
    sources = sorted(path for folder in SOURCE_FOLDERS for path in (ROOT / folder).rglob("*_windows.cpp") if path.is_relative_to(only))
    library = Path(subprocess.check_output(["x86_64-w64-mingw32-g++-posix", "-print-file-name=include/c++"], text=True).strip())
    flags = ("--target=x86_64-w64-mingw32", "-std=c++20", f"-I{ROOT}", f"-isystem{library}",
             f"-isystem{library / 'x86_64-w64-mingw32'}", "-idirafter/usr/include")
    return [Batch("windows", sources, flags)] if sources else []


@functools.cache
def tool_versions() -> bytes:
    """Changes when clang-tidy or any library's headers do."""
    script = "clang-tidy --version; dpkg-query -W '*-dev' 2>/dev/null"
    return subprocess.run(script, shell=True, capture_output=True, check=False).stdout


def fingerprint(batch: Batch) -> str:
    inputs = {ROOT / ".clang-tidy"}
    unread = list(batch.sources)
    while unread:
        path = unread.pop()
        if path not in inputs and path.exists():
            inputs.add(path)
            unread += [ROOT / name for name in PROJECT_INCLUDE.findall(path.read_text("utf-8"))]
    digest = hashlib.sha256(tool_versions() + " ".join(batch.flags).replace(str(ROOT), "").encode())
    for path in sorted(inputs):
        digest.update(bytes(path.relative_to(ROOT)) + path.read_bytes())
    return digest.hexdigest()


def tidy(batch: Batch, build: Path) -> bool:
    passed_before = CACHE / fingerprint(batch)
    if passed_before.exists():
        return True
    unity = build / "lint" / f"{batch.name}-{batch.sources[0].name}"
    unity.parent.mkdir(exist_ok=True)
    unity.write_text("".join(f'#include "{source}"\n' for source in batch.sources))
    print(f"clang-tidy {batch.name}", flush=True)
    if not passes("clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", unity, "--", *batch.flags):
        return False
    CACHE.mkdir(parents=True, exist_ok=True)
    passed_before.touch()
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=lambda text: Path(text).resolve())
    parser.add_argument("--fix", action="store_true", help="reformat the files in place")
    parser.add_argument("--only", type=lambda text: Path(text).resolve(), default=ROOT, help="lint this folder alone")
    options = parser.parse_args()

    sources = [path for folder in SOURCE_FOLDERS for pattern in ("*.h", "*.c", "*.cpp") for path in (ROOT / folder).rglob(pattern)
               if path.is_relative_to(options.only) and "node_modules" not in path.parts]
    results = [passes("clang-format", *(["-i"] if options.fix else ["--dry-run", "--Werror"]), *sources),
               avoids_stop_callbacks(sources)]
    results += [passes("shellcheck", ROOT / "dev", ROOT / ".ci" / "run", ROOT / "tools" / "draw-pictures",
                       *(ROOT / "tools").glob("package-*"), ROOT / "packaging" / "windows" / "build-libraries"),
                passes("mypy", "--strict", f"--cache-dir={options.build / 'mypy'}", *(ROOT / "tools").glob("*.py")),
                passes(ROOT / "tests" / "clients" / "node_modules" / ".bin" / "tsc", "-p", ROOT / "tests" / "clients"),
                passes(sys.executable, ROOT / "tools" / "check_links.py")]
    # The build has resolved the shaders' includes, so these are the texts that the driver gets.
    results += [passes("glslangValidator", shader) for shader in sorted((options.build / "shaders").rglob("*.*"))
                if shader.suffix in (".vert", ".geom", ".frag", ".comp")]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results += pool.map(lambda batch: tidy(batch, options.build),
                            find_batches(options.build, options.only) + find_windows_batches(options.only))
    print(f"lint: {results.count(True)} passed, {results.count(False)} failed")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
