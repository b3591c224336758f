# What the scripts share to find a compiler and libraries. They source it, from the root of the repository.

# Sets up build/conda from the pinned list "build", or build/conda-LIST from another.
install_pinned() {
    if [[ $(uname -sm) != "Linux x86_64" ]]; then
        echo "The pinned conda-forge packages are for Linux on x86-64. See docs/install.md for other systems." >&2
        return 1
    fi
    local folder=conda-$1 packages
    mapfile -t packages < <(grep -v '^#' "packaging/conda/$1.txt")
    scripts/install-conda "$PWD/build/${folder%-build}" "${packages[@]}"
}

# Usage: install_libraries PRESET GROUP...
# Installs those groups of the system's packages, or else the pinned ones, and sets `preset` to the one that uses them.
# OPLENS_LIBRARIES=system or conda makes the choice.
install_libraries() {
    preset=$1
    shift
    local choice=${OPLENS_LIBRARIES:-} status=0 group
    [[ $choice || ! -L build/release ]] || choice=conda
    case $choice in
    "" | system) scripts/install-packages "$@" || status=$? ;;
    conda) status=3 ;;
    *) echo "OPLENS_LIBRARIES is system or conda, not $choice." >&2 && exit 2 ;;
    esac
    ((status == 0 || status == 3)) || exit "$status"
    if ((status == 0)); then
        [[ ! -L build/release ]] || rm build/release
        return
    fi

    for group in "$@"; do install_pinned "$group"; done
    preset=conda-$preset
    # Its bin stays off the PATH, which a job inherits.
    cmake() { build/conda/bin/cmake "$@"; }
    ctest() { build/conda/bin/ctest "$@"; }
    # Where it is the only way, it stands for the release build, and the link keeps the choice.
    [[ $choice || -e build/release ]] || ln -s conda-release build/release
}

# Builds the program with $preset.
build_program() {
    [[ -f build/$preset/build.ninja ]] || cmake --preset "$preset"
    cmake --build --preset "$preset" --target oplens --parallel "$(build_jobs)"
}

# A compiler takes up to 1.5 GB, and a login node has more cores than one user should take.
build_jobs() {
    local cores memory
    cores=$(nproc) memory=$(awk '/^MemAvailable/ { print int($2 / 1500000) }' /proc/meminfo)
    cores=$((cores < 16 ? cores : 16))
    echo "${CMAKE_BUILD_PARALLEL_LEVEL:-$((memory < 1 ? 1 : memory < cores ? memory : cores))}"
}
