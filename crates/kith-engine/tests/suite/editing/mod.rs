//! What an editor gets from text that is half typed: a partial tree, completions and fixes.

mod completion;
mod cuts;
mod fixes;
mod recovery;

use kith::tooling::Analysis;
use kith::{Loader, Pack};

/// Reads `text` as the file `name` of a mod on the pack in `base.ron`, and gives that file's number too.
fn analyse(name: &str, text: &str) -> (Analysis, u32) {
    let base = Pack::from_files("base", [("pack.ron", "(base: None)"), ("base.ron", include_str!("base.ron"))]);
    let analysis = Analysis::new(&Loader::new(base).with_mod(Pack::from_files("mod", [(name, text)])));
    let file = analysis.file(&format!("mod/{name}")).unwrap();
    (analysis, file)
}

/// Fails with what `fault` has to say of each case, so that one run shows them all.
fn check_all<T>(cases: impl IntoIterator<Item = T>, fault: impl FnMut(T) -> Option<String>) {
    let faults: Vec<String> = cases.into_iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{} cases fail:\n\n{}", faults.len(), faults.join("\n\n"));
}
