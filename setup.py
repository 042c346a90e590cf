"""Builds the C library and the command with CMake, and puts them inside the Python package."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.build_py import build_py
from wheel.bdist_wheel import bdist_wheel

ROOT = Path(__file__).resolve().parent
LIBRARY = {"win32": "navcheck.dll", "darwin": "libnavcheck.dylib"}.get(sys.platform, "libnavcheck.so")


def build_native(folder: Path) -> list[Path]:
    """A folder that CMake has configured already keeps its settings."""
    if not (folder / "CMakeCache.txt").exists():
        unity = ["-DCMAKE_UNITY_BUILD=ON", "-DCMAKE_UNITY_BUILD_BATCH_SIZE=24"]
        more = os.environ.get("CMAKE_ARGS", "").split()
        subprocess.run(["cmake", "-S", str(ROOT), "-B", str(folder), *unity, *more], check=True)
    targets = ["--target", "navcheck_c", "navcheck_tool", "--parallel", str(os.cpu_count() or 1)]
    subprocess.run(["cmake", "--build", str(folder), "--config", "Release", *targets], check=True)
    suffix = ".exe" if sys.platform == "win32" else ""
    names = (LIBRARY, f"navcheck{suffix}", f"navcheck-assimp{suffix}")
    places = ("bin", "lib", "bin/Release", "lib/Release")
    return [folder / place / name for place in places for name in names if (folder / place / name).exists()]


class BuildWithNative(build_py):  # type: ignore[misc]
    def run(self) -> None:
        super().run()
        native = Path(self.build_lib) / "navcheck" / "native"
        shutil.rmtree(native, ignore_errors=True)
        native.mkdir(parents=True)
        for path in build_native(Path(os.environ.get("NAVCHECK_BUILD_DIR", ROOT / "build" / "python-native"))):
            shutil.copy(path, native / path.name)


class NativeDistribution(Distribution):  # type: ignore[misc]
    def has_ext_modules(self) -> bool:
        return True


class WheelForAnyPython(bdist_wheel):  # type: ignore[misc]
    def get_tag(self) -> tuple[str, str, str]:
        return "py3", "none", super().get_tag()[2]


setup(
    version=re.findall(r"project\(navcheck VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0],
    distclass=NativeDistribution,
    cmdclass={"build_py": BuildWithNative, "bdist_wheel": WheelForAnyPython},
    options={"build": {"build_base": "build/python"}},
)
