# What the scripts share: installing packages, and building. All chatter goes to standard error.
# shellcheck shell=bash disable=SC2034

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
jobs=$(getconf _NPROCESSORS_ONLN)

build_packages=(gcc g++ make cmake pkg-config coinor-libclp-dev libyaml-dev libjansson-dev libcsv-dev libpng-dev
    libexpat1-dev zlib1g-dev libzstd-dev libstb-dev libcairo2-dev libpango1.0-dev scdoc patchelf)
test_packages=(libcmocka-dev python3 python3-jsonschema python3-yaml git dpkg-dev file parallel locales gfortran
    python3-dev python3-numpy python3-pytest)

# Installs those of the named Debian packages that are missing.
need() {
    if ! command -v apt-get > /dev/null; then
        other_system_needs="${other_system_needs:-} $*"
        return
    fi
    local missing=() package sudo=()
    for package; do
        dpkg-query -W -f '${Status}' "$package" 2> /dev/null | grep -q 'ok installed' || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "Installing: ${missing[*]}" >&2
    [ "$(id -u)" = 0 ] || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq >&2 < /dev/null || true # a stale list may still do
    if ! "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends \
        -o DPkg::Lock::Timeout=600 "${missing[@]}" >&2 < /dev/null; then
        echo "Could not install them. As root, run: apt-get install ${missing[*]}" >&2
        exit 2
    fi
}

# need_conda FOLDER PACKAGE...: an environment from conda-forge, for what Debian lacks.
need_conda() {
    local folder=$1
    shift
    [ "$(cat "$folder/asked" 2> /dev/null)" != "$*" ] || return 0
    if ! command -v micromamba > /dev/null; then
        echo "This needs $* from conda-forge. Install micromamba, and try again." >&2
        exit 2
    fi
    rm -rf "$folder"
    quietly micromamba create -y -p "$folder" -c conda-forge "$@"
    echo "$*" > "$folder/asked"
}

# The newest Python that the package takes, with the tools to build, test and lint it.
need_python_tools() {
    need_conda "$root/build-tools" python=3.15 pip scikit-build-core numpy pytest ruff
}

# Some builds of Node bring their own npm, and clash with Debian's.
need_node_packages() {
    command -v npm > /dev/null || need nodejs npm
    [ "$root/web/node_modules/.package-lock.json" -nt "$root/web/package-lock.json" ] ||
        quietly npm --prefix "$root/web" ci --no-audit --no-fund
}

# build FOLDER TARGET [CMAKE OPTION]...: says nothing unless there is work to do, or it fails.
build() {
    local folder=$root/$1 target=$2
    shift 2
    [ -e "$folder/CMakeCache.txt" ] || echo "Building in $folder" >&2
    if [ $# -gt 0 ] || ! [ -e "$folder/cmake_install.cmake" ]; then
        quietly cmake -S "$root" -B "$folder" "$@"
    fi
    quietly cmake --build "$folder" --target "$target" --parallel "$jobs"
}

# build_sanitized FOLDER SANITIZERS TARGET [CMAKE OPTION]...: assertions are on, and the first finding ends a program.
# The quick start is off, because it would hide Clang's malloc from the C library.
build_sanitized() {
    build "$1" "$3" -DSORTIE_SHARED=OFF -DSORTIE_QUICK_START=OFF -DSORTIE_WERROR="${CI:+ON}" -DCMAKE_BUILD_TYPE=None \
        -DCMAKE_{C,CXX}_FLAGS="-O1 -g1 -fsanitize=$2 -fno-sanitize-recover=all" "${@:4}"
}

# build_for_addresses TARGET [CMAKE OPTION]...: the fuzzer and the tests under AddressSanitizer share their objects.
build_for_addresses() {
    need "${build_packages[@]}" clang libclang-rt-dev
    CC=clang CXX=clang++ build_sanitized build-address address,undefined "$@" -DSORTIE_FUZZ=ON
}

# Runs a command, and says nothing unless it fails or warns.
quietly() {
    local log
    log=$("$@" 2>&1 < /dev/null) || fail_to_build "$log"
    sed -n '/^ *CMake Warning at/,/^ *$/p; /notice was not found/p' <<< "$log" >&2
}

fail_to_build() {
    echo "$1" >&2
    if [ -n "${other_system_needs:-}" ]; then
        echo "Install this system's versions of these Debian packages, and try again:$other_system_needs" >&2
    fi
    exit 2
}
