//! Embeds everything under `problems/`: the built-in problems and their drivers.

use std::{env, error::Error, fmt::Write, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("problems");
    let is_cache = |entry: &walkdir::DirEntry| entry.file_name() == "__pycache__";
    let walk = walkdir::WalkDir::new(&root).sort_by_file_name().into_iter();
    let mut list = String::new();
    for entry in walk.filter_entry(|entry| !is_cache(entry)) {
        let path = entry?.into_path();
        if path.is_file() {
            let name = path.strip_prefix(&root)?;
            writeln!(list, "({name:?}, include_str!({path:?})),")?;
        }
    }
    let out = Path::new(&env::var("OUT_DIR")?).join("problems.rs");
    fs::write(out, format!("&[{list}]"))?;
    println!("cargo::rerun-if-changed=problems");
    Ok(())
}
