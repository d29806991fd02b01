//! `wasm-bindgen --target web`, in the version that the lock file gives the module itself.

use std::env;

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [module, folder] = &env::args_os().skip(1).collect::<Vec<_>>()[..] else {
        bail!("usage: shisan-wasm-glue MODULE FOLDER")
    };
    Bindgen::new().input_path(module).out_name("shisan").web(true)?.generate(folder)
}
