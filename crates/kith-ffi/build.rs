//! Names the shared library. Otherwise a game that is linked with a path to it, as CMake does, keeps that path.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux") {
        println!("cargo::rustc-link-arg-cdylib=-Wl,-soname,libkith_ffi.so");
    }
}
