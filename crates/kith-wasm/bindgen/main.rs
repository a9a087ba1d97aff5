//! Does what `wasm-bindgen --target web` does. That program takes far longer to install than this one to build.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [wasm, folder] = &arguments[..] else { return Err("usage: bindgen FILE.wasm FOLDER".into()) };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name("kith").web(true)?.typescript(true);
    Ok(bindgen.omit_default_module_path(false).generate(folder)?)
}
