//! Gives the Windows programs their icon, version and manifest.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "cli")]
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        println!("cargo::rerun-if-changed=packaging/windows");
        let compiled = winresource::WindowsResource::new()
            .set_icon("packaging/windows/dungeonlab.ico")
            .set_manifest(include_str!("packaging/windows/dungeonlab.manifest"))
            .set("ProductName", "Dungeon Lab")
            .set("FileDescription", "Dungeon Lab")
            .compile();
        if let Err(cause) = compiled {
            println!(
                "cargo::warning=no icon or manifest, since the resource compiler failed: {cause}"
            );
        }
    }
}
