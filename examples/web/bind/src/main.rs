//! Writes the JavaScript side of the module, as `wasm-bindgen --target web` would, with nothing to install.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let module = "target/wasm32-unknown-unknown/release/huarong_web.wasm";
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).web(true)?.typescript(true).omit_default_module_path(false).generate("pkg")?;
    Ok(())
}
