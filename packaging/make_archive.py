"""Packs the conda-forge build with its libraries, fonts and licences. Usage: make_archive.py OUTPUT_FOLDER

The program finds all of them by relative paths. It sets no variable, so the jobs that it starts inherit none.
scripts/package runs this with the Python of build/conda-package, beside which patchelf and fonttools lie.
"""
import json
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUILD, LIBRARIES, TOOLS = (ROOT / "build" / name for name in ("conda-release", "conda", "conda-package"))

PLUGINS = """platforms/libqoffscreen platforms/libqwayland platforms/libqxcb wayland-decoration-client/libbradient
    wayland-shell-integration/libxdg-shell platformthemes/libqxdgdesktopportal iconengines/libqsvgicon
    imageformats/libqsvg platforminputcontexts/libcomposeplatforminputcontextplugin
    platforminputcontexts/libibusplatforminputcontextplugin""".split()
FONTS = ["fonts/DejaVuSans.ttf", "fonts/SourceCodePro-Regular.ttf"]
CHINESE_FONT = "fonts/NotoSansCJKsc-VF.ttf"
TRANSLATION = "share/qt6/translations/qtbase_zh_CN.qm"
COMPILED_IN = {"cli11", "cpp-expected", "fast_float", "tsl_robin_map", "xxhash"}
GLIBC = re.compile(r"(libc|libm|libdl|librt|libpthread|libresolv|libutil|ld-linux-x86-64)\.so\.\d")


@dataclass
class Package:
    name: str
    version: str
    licence: str
    files: set[str]
    info: Path


def run(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def copy(source: Path, target: Path) -> Path:
    target.parent.mkdir(parents=True, exist_ok=True)
    return Path(shutil.copyfile(source, target))


def with_system_paths(library: bytes, prefix: bytes) -> bytes:
    """Libraries name their data, such as keyboard layouts, under the prefix. They get the system's instead."""
    def moved(text: re.Match[bytes]) -> bytes:
        system = re.sub(re.escape(prefix) + rb"(?=/etc|/var|/usr)", b"", text[0])
        return system.replace(prefix, b"/usr").ljust(len(text[0]), b"\0")
    return re.sub(re.escape(prefix) + rb"[^\0]*", moved, library)


def add_libraries(tree: Path) -> set[str]:
    """Gives the files of the environment that it took."""
    def needs(file: Path) -> list[str]:
        names = run(TOOLS / "bin/patchelf", "--print-needed", file).split()
        return [f"lib/{name}" for name in names if not GLIBC.fullmatch(name)]

    wanted = [f"lib/qt6/plugins/{name}.so" for name in PLUGINS]
    for program in (tree / "libexec/oplens").iterdir():
        run(TOOLS / "bin/patchelf", "--force-rpath", "--set-rpath", "$ORIGIN/../../lib", program)
        wanted += needs(program)
    taken = set()
    while wanted:
        if (name := wanted.pop()) not in taken:
            taken.add(name)
            library = copy(LIBRARIES / name, tree / name)
            library.write_bytes(with_system_paths(library.read_bytes(), bytes(LIBRARIES)))
            run(LIBRARIES / "bin/x86_64-conda-linux-gnu-strip", "--strip-debug", library)
            wanted += needs(library)
    return taken


def add_fonts(folder: Path) -> None:
    for font in (ROOT / "packaging/fonts.conf", *(LIBRARIES / name for name in FONTS)):
        copy(font, folder / font.name)
    # The common characters at one weight take 2 MB, and the whole font 36.
    common = b"".join(bytes([row, cell]) + b" " for row in range(0xA1, 0xF8) for cell in range(0xA1, 0xFF))
    chinese = folder / "NotoSansCJKsc-Common.ttf"
    run(TOOLS / "bin/fonttools", "subset", TOOLS / CHINESE_FONT, f"--text={common.decode('gb2312', 'ignore')}",
        "--layout-features=", "--name-IDs=*", f"--output-file={chinese}")
    run(TOOLS / "bin/fonttools", "varLib.instancer", "--quiet", "--update-name-table", chinese, "wght=400",
        "-o", chinese)


def packages_of(environment: Path) -> list[Package]:
    records = [json.loads(file.read_text()) for file in sorted(environment.glob("conda-meta/*.json"))]
    return [Package(each["name"], each["version"], each.get("license", ""), set(each["files"]),
                    Path(each["extracted_package_dir"], "info")) for each in records]


def add_licences(folder: Path, taken: set[str]) -> None:
    packages = [each for each in packages_of(LIBRARIES) if each.name in COMPILED_IN or each.files & taken]
    packages += [each for each in packages_of(TOOLS) if CHINESE_FONT in each.files]
    for package in packages:
        if not package.info.is_dir():
            sys.exit(f"The licence of {package.name} was in {package.info}. Delete build/conda* to get it again.")
        shutil.copytree(package.info / "recipe", folder / "recipes" / package.name)
        if (package.info / "licenses").is_dir():
            shutil.copytree(package.info / "licenses", folder / "notices" / package.name)
        for name in package.files:
            if name.startswith("share/licenses/"):
                copy(LIBRARIES / name, folder / "notices" / package.name / Path(name).name)
    rows = [f"{each.name:28}{each.version:14}{each.licence}\n" for each in packages]
    (folder / "SOURCE.txt").write_text((ROOT / "packaging/source.txt").read_text() + "".join(sorted(rows)))


def add_source(file: Path) -> None:
    if (ROOT / ".git").exists():
        names = run("git", "-C", ROOT, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0")[:-1]
    else:
        names = [each.name for each in ROOT.iterdir() if each.name != "build"]
    pack(file, {f"oplens/{name}": ROOT / name for name in sorted(names) if (ROOT / name).exists()})


def pack(file: Path, members: dict[str, Path]) -> None:
    def anonymous(member: tarfile.TarInfo) -> tarfile.TarInfo:
        member.uid = member.gid = 0
        member.uname = member.gname = ""
        member.mode = 0o755 if member.mode & 0o100 else 0o644
        return member

    partial = file.with_suffix(".part")
    with tarfile.open(partial, "w:gz", compresslevel=6) as archive:  # A bare system has no xz.
        for name, path in members.items():
            archive.add(path, name, filter=anonymous)
    partial.rename(file)


def main(output: Path) -> None:
    name = "oplens-{}-linux-x86_64".format(run(BUILD / "oplens", "--version").split()[-1])
    with tempfile.TemporaryDirectory(dir=BUILD) as scratch:
        tree = Path(scratch, name)
        run(LIBRARIES / "bin/cmake", "--install", BUILD, "--strip", "--prefix", tree)
        taken = add_libraries(tree)
        copy(LIBRARIES / TRANSLATION, tree / TRANSLATION)
        add_fonts(tree / "share/oplens/fonts")
        add_licences(tree / "share/doc/oplens", {*taken, *FONTS})
        add_source(tree / "share/doc/oplens/source.tar.gz")
        pack(output / f"{name}.tar.gz", {name: tree})
    print(output / f"{name}.tar.gz")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
