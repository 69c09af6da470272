import shutil
import subprocess

from tests.server import ROOT


def test_make_says_so_before_it_compiles_a_package(tmp_path):
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    # An installer on a system for which some package has no wheel.
    (uv := tmp_path / ".venv/bin/uv").parent.mkdir(parents=True)
    uv.write_text(
        '#!/bin/sh\ncase "$*" in *--only-binary*) exit 1;; *--quiet*) ;; *) echo Building;; esac'
    )
    uv.chmod(0o755)
    said = subprocess.check_output(
        ["make", ".venv/run"], cwd=tmp_path, stderr=subprocess.STDOUT, text=True
    )
    assert said.index("needs C and Rust compilers") < said.index("Building")
