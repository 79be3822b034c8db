//! Shortens the startup of `judge` on GNU/Linux. Relocating its tables would take a quarter of that time,
//! and it starts again as the supervisor process of each job.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let get_config = |name| env::var(format!("CARGO_CFG_TARGET_{name}")).unwrap_or_default();
    // A static executable is linked with `-static-pie`, which conflicts with this flag.
    let is_static = get_config("FEATURE").contains("crt-static");
    if get_config("OS") == "linux" && get_config("ENV") == "gnu" && !is_static {
        println!("cargo::rustc-link-arg-bins=-no-pie");
        // With the unwinder linked statically, `libgcc_s` need not be loaded.
        println!("cargo::rustc-link-lib=static:-bundle=gcc_eh");
    }
}
