//! Embeds every folder of `packs/` as a built-in pack, so that the source needs no list of them.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=packs");
    let mut table = String::from("&[\n");
    for (pack, folder) in list(Path::new("packs"))?.iter().filter(|(_, path)| path.is_dir()) {
        writeln!(table, "({pack:?}, &[")?;
        embed(pack, folder, "", &mut table)?;
        table += "]),\n";
    }
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("packs.rs"), table + "]\n")?)
}

/// Adds a row for each RON or Fluent file in or below `folder`, which is `prefix` within its pack.
fn embed(pack: &str, folder: &Path, prefix: &str, table: &mut String) -> Result<()> {
    for (name, path) in list(folder)? {
        let name = format!("{prefix}{name}");
        if name == "scenarios" && env::var_os("CARGO_CFG_SMALL_BUILD").is_some() {
            // Only the `kith` command plays them.
            continue;
        }
        if path.is_dir() {
            embed(pack, &path, &format!("{name}/"), table)?;
        } else if name.ends_with(".ron") || name.ends_with(".ftl") {
            let path = format!("/packs/{pack}/{name}");
            writeln!(table, "({name:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))),")?;
        }
    }
    Ok(())
}

/// What a folder holds, by name, without hidden files. A missing folder holds nothing.
fn list(folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    let mut entries = Vec::new();
    if folder.is_dir() {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            entries.push((entry.file_name().to_string_lossy().into_owned(), entry.path()));
        }
    }
    entries.retain(|(name, _)| !name.starts_with('.'));
    entries.sort();
    Ok(entries)
}
