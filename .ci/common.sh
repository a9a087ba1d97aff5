# shellcheck shell=bash
# What the scripts in this folder share. They source it.

# Linters, packages from conda-forge and the Wine prefix are kept here between runs.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/kith

step() { printf '\n== %s (at %s s)\n' "$1" "$SECONDS"; }
fail() { echo "error: $1" >&2; exit 1; }
have() { command -v "$1" >/dev/null; }

# Installs Debian packages.
apt_install() {
    have apt-get || fail "this needs what Debian calls $*; install that, and run this again"
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -qq -y --no-install-recommends "$@" >/dev/null
}

# Installs from conda-forge into $cache/$1, unless that was done before. $2 says what to do without micromamba.
conda_install() {
    local folder=$cache/$1
    local advice=$2
    shift 2
    [[ ! -f $folder/complete ]] || return 0
    have micromamba || fail "$advice, or install micromamba."
    rm -rf "$folder"
    micromamba create --quiet --yes --prefix "$folder" --channel conda-forge "$@"
    touch "$folder/complete"
}

# Puts Node and npm on the path, unless new enough ones are there.
need_node() {
    if ! { have npm && printf '%s\n' v20.19 "$(node --version)" | sort --version-sort --check=quiet; }; then
        conda_install node-22 "Install Node 20.19 or later with npm" nodejs=22
        PATH=$cache/node-22/bin:$PATH
    fi
}

# Runs `cargo $2 --target $1`, with the other arguments. If Rust lacks the target, cargo builds its standard library too.
cross_cargo() {
    local target=$1
    local command=("$2" --locked --target "$target" --target-dir target/cross)
    shift 2
    if [[ -d $(rustc --print target-libdir --target "$target") ]]; then
        cargo "${command[@]}" "$@"
        return
    fi
    local version
    version=$(rustc --version | cut -d' ' -f2)
    conda_install "rust-src-$version" "Rust lacks the target $target. Run 'rustup target add $target'" \
        --no-deps "rust-src=$version"
    local crates=std
    [[ $target != wasm* ]] || crates+=,panic_abort
    RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$cache/rust-src-$version/lib/rustlib/src/rust/library \
        cargo "${command[@]}" -Zbuild-std="$crates" "$@"
}

# Installs Wine and a C compiler for Windows, and makes a prefix in which Rust programs run.
set_up_wine() {
    { have wine && have x86_64-w64-mingw32-gcc; } || apt_install wine wine64 gcc-mingw-w64-x86-64-win32
    export WINEPREFIX=$cache/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml="
    # Wine takes the encoding of file names from the locale.
    export LC_ALL=C.UTF-8

    local library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    if [[ ! -f $library ]]; then
        mkdir -p "$WINEPREFIX"
        wineboot --init
    fi
    # Every Rust program imports ProcessPrng from this library, which Wine 8 lacks.
    if [[ ! -f $library ]]; then
        x86_64-w64-mingw32-gcc -shared -o "$library" -x c - -ladvapi32 <<'C'
#include <stddef.h>
unsigned char SystemFunction036(void *buffer, unsigned long length);
__declspec(dllexport) int ProcessPrng(void *buffer, size_t length) { return SystemFunction036(buffer, length); }
C
    fi
}
