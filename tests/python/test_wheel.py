"""What only an installed wheel has."""
import importlib.metadata
import re
import subprocess
import sys
from pathlib import Path

import pytest
import sortie

PACKAGE = Path(sortie.__file__).parent
pytestmark = pytest.mark.skipif(not (PACKAGE / "libraries").exists(), reason="this is no wheel")


def test_it_needs_only_the_run_times():
    for binary in "_native.abi3.so", "sortie", "sortie-pictures.so":
        found = re.findall(r"(\S+) => (\S+)", subprocess.check_output(["ldd", PACKAGE / binary], text=True))
        outside = {name.split(".")[0] for name, path in found if not path.startswith(str(PACKAGE))}
        assert outside <= {"libc", "libm", "libdl", "librt", "libpthread", "libresolv", "libgcc_s", "libstdc++"}


def test_its_libraries_serve_no_other_module():
    script = """
import ctypes, sortie
sortie.solve(grid="@.A.<")._repr_png_()
import xml.etree.ElementTree as tree
assert tree.fromstring("<a/>").tag == "a"
assert not any(hasattr(ctypes.CDLL(None), name) for name in ("dgetrf_", "png_read_info", "cairo_create"))
"""
    subprocess.run([sys.executable, "-c", script], check=True)
    for library in (PACKAGE / "libraries").iterdir():
        assert "soname: [sortie-lib" in subprocess.check_output(["readelf", "-d", library], text=True)


def test_it_gives_the_command(tmp_path):
    command = [Path(sys.executable).with_name("sortie"), "solve", "-", "--picture", "plan.svg"]
    done = subprocess.run([*command, "--deadline", "3"], input="@.A.<", cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1
    assert "Optimal: score 1 in time 4" in subprocess.check_output(command, input="@.A.<", cwd=tmp_path, text=True)
    assert "<svg" in (tmp_path / "plan.svg").read_text()


def test_it_has_the_notices_of_what_it_bundles():
    notices = importlib.metadata.distribution("sortie").read_text("licenses/NOTICES.txt")
    for name in "clp", "lapack", "libcsv", "libstb", "cairo", "pango1.0", "freetype", "pixman":
        assert f"= Debian source package {name}=" in notices
    assert "Eclipse Public License - v 1.0" in notices and "GNU LESSER GENERAL PUBLIC LICENSE" in notices
    assert "was not found" not in notices
