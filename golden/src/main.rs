//! Prints the hash of the golden run.

fn main() {
    println!("{:016x}", golden_hash());
}

/// Bare WebAssembly cannot print, so `run.mjs` calls this.
#[cfg_attr(target_family = "wasm", unsafe(no_mangle))]
extern "C" fn golden_hash() -> u64 {
    wallop_golden::run().expect("the run makes no bad call")
}
