"""Runs the command that came with the package."""

import os
import subprocess
import sys

from ._library import NATIVE


def main() -> None:
    if sys.platform == "win32":
        # There, exec would return to the shell at once.
        sys.exit(subprocess.call([str(NATIVE / "navcheck.exe"), *sys.argv[1:]]))
    os.execv(NATIVE / "navcheck", [str(NATIVE / "navcheck"), *sys.argv[1:]])


if __name__ == "__main__":
    main()
