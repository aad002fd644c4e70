"""Compiles today's programs and those of a release."""

import io
import json
import os
import shutil
import subprocess
import tarfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD_SECONDS = 1800


@dataclass(frozen=True)
class Build:
    """A folder with both programs."""

    name: str
    folder: Path


def output_of(*command: str) -> bytes:
    return subprocess.check_output(command, cwd=ROOT, timeout=BUILD_SECONDS)


def is_in_clone(commit: str) -> bool:
    command = ["git", "cat-file", "-e", f"{commit}^{{commit}}"]
    return subprocess.run(command, cwd=ROOT, check=False, capture_output=True).returncode == 0


def target_folder() -> Path:
    metadata = json.loads(output_of("cargo", "metadata", "--no-deps", "--format-version=1"))
    return Path(metadata["target_directory"])


def compile_programs(source: Path, target: Path, **variables: str) -> Path:
    # --examples turns on the features that `cargo test` uses, so its dependencies serve here too.
    programs = ["--workspace", "--bin", "craps", "--bin", "craps-server", "--examples"]
    command = ["cargo", "build", "--locked", *programs, "--target-dir", str(target)]
    subprocess.run(
        command, cwd=source, env=os.environ | variables, check=True, timeout=BUILD_SECONDS
    )
    return target / "debug"


def compile_today() -> Path:
    return compile_programs(ROOT, target_folder())


def compile_release(commit: str) -> Path:
    """Builds in a target folder of its own: Cargo gives both builds' crates the same file names."""
    target = target_folder()
    home = target / "released" / output_of("git", "rev-parse", commit).decode().strip()
    if not home.exists():
        draft = home.with_suffix(".draft")
        shutil.rmtree(draft, ignore_errors=True)
        with tarfile.open(fileobj=io.BytesIO(output_of("git", "archive", commit))) as archive:
            archive.extractall(draft / "source", filter="data")
        # Copies, since a write through a link would reach the original. Our own crates stay out.
        ours = shutil.ignore_patterns("craps*", "libcraps*", "e2e-*", "simulation-*", "protocol-*")
        for part in ("deps", "build", ".fingerprint"):
            shutil.copytree(target / "debug" / part, draft / "target/debug" / part, ignore=ours)
        draft.rename(home)
    # These save time on the release's own crates, and leave the copied dependencies valid.
    quick = {"CARGO_INCREMENTAL": "0", "CARGO_PROFILE_DEV_DEBUG": "false"}
    return compile_programs(home / "source", home / "target", **quick)
