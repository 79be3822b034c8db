// Exercises uncommon features of Rust's library. Prints "unsolvable" if all work, or else fails on one.
use std::{fs, process, thread};

fn main() -> std::io::Result<()> {
    assert_eq!(fs::read("/dev/stdin")?.len(), 18);
    assert!(fs::read_to_string("/proc/self/status")?.contains("VmRSS"));
    let directory = format!("/tmp/corner{}", process::id());
    fs::create_dir_all(format!("{directory}/a/b"))?;
    fs::write(format!("{directory}/a/f"), "text")?;
    fs::copy(format!("{directory}/a/f"), "copy")?;
    fs::remove_dir_all(directory)?;
    assert_eq!(process::Command::new("cat").arg("copy").output()?.stdout, b"text");
    let deep = thread::Builder::new().stack_size(1 << 30).spawn(thread::available_parallelism)?;
    deep.join().unwrap()?;
    println!("unsolvable");
    Ok(())
}
