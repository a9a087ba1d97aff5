# shellcheck shell=bash
# What the scripts in this folder share. They source it.

# Linters, the source of the standard library and the Wine prefix are kept here between runs.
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
    local folder=$cache/rust-src-$version
    if [[ ! -f $folder/complete ]]; then
        have micromamba || fail "Rust lacks the target $target. Run 'rustup target add $target', or install micromamba."
        rm -rf "$folder"
        micromamba create --quiet --yes --prefix "$folder" --channel conda-forge --no-deps "rust-src=$version"
        touch "$folder/complete"
    fi
    RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$folder/lib/rustlib/src/rust/library \
        cargo "${command[@]}" -Zbuild-std "$@"
}
