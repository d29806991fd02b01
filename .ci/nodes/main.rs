//! Prints the node count of `shisan bench`. WebAssembly cannot print, so its host asks for it.

#[unsafe(no_mangle)]
extern "C" fn nodes(depth: u32) -> u64 {
    shisan::benchmark::Workloads::default().search(depth)
}

fn main() {
    println!("{}", nodes(14));
}
