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

# Runs cargo with unstable flags allowed, and with the standard library's source at hand for -Zbuild-std.
unstable_cargo() {
    local library=lib/rustlib/src/rust/library prefix version
    prefix=$(rustc --print sysroot)
    if [[ ! -d $prefix/$library ]]; then
        version=$(rustc --version | cut -d' ' -f2)
        conda_install "rust-src-$version" "Run 'rustup component add rust-src'" --no-deps "rust-src=$version"
        prefix=$cache/rust-src-$version
    fi
    RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$prefix/$library cargo "$@"
}

# Runs `cargo $2 --target $1`, with the other arguments. If Rust lacks the target, cargo builds its standard library too.
cross_cargo() {
    local target=$1
    local command=("$2" --locked --target "$target" --target-dir target/cross)
    shift 2
    if [[ -d $(rustc --print target-libdir --target "$target") ]]; then
        cargo "${command[@]}" "$@"
    else
        unstable_cargo "${command[@]}" -Zbuild-std=std "$@"
    fi
}

# Prints the licences of the crates that are linked in for the target $1. The other arguments name packages, as cargo's do.
third_party_licences() {
    local name release licence texts
    echo "Rust's standard library, and each crate below that has no text of its own, is used under LICENSE-APACHE."
    cargo tree --locked "${@:2}" --target "$1" --edges normal,no-proc-macro --prefix none --format '{p} {l}' |
        sed 's/ (\*)$//' | grep -Ev '^(kith-|$)' | sort -u | while read -r name release licence; do
        printf '\n==== %s %s: %s\n\n' "$name" "$release" "$licence"
        texts=$(find "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/"$name-${release#v}" -maxdepth 1 -type f \
            -iregex '.*/\(licen[cs]e\|copying\|notice\)[^/]*' -exec cat {} +)
        [[ -n $texts || $licence == *Apache-2.0* ]] || fail "$name has no text for its licence, $licence"
        echo "$texts"
    done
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
