//! `ticks FILE` runs as many ticks as each line of its input asks for, and answers with their
//! processor time in milliseconds, its memory in bytes and the errors that they met. It needs Linux.
//!
//! It uses only what the crate promises, so that `scripts/bench` can build it with 0.1.0 too.

use std::error::Error;
use std::fs::read_to_string;

use glassmind::{Program, Topic, World};

fn read_number(file: &str, field: usize) -> Result<f64, Box<dyn Error>> {
    Ok(read_to_string(file)?.split(' ').nth(field).ok_or("a field is missing")?.parse()?)
}

fn milliseconds() -> Result<f64, Box<dyn Error>> {
    // This brings the kernel's count up to date.
    std::thread::yield_now();
    Ok(read_number("/proc/thread-self/schedstat", 0)? / 1e6)
}

fn main() -> Result<(), Box<dyn Error>> {
    let text = read_to_string(std::env::args().nth(1).ok_or("usage: ticks FILE")?)?;
    let mut world = World::new(&Program::compile(&text)?);
    for line in std::io::stdin().lines() {
        let (ticks, mut errors, start) = (line?.parse()?, 0, milliseconds()?);
        for _ in 0..ticks {
            world.step();
            errors += world.events().iter().filter(|event| event.topic() == Topic::Error).count();
        }
        let spent = milliseconds()? - start;
        println!("{spent} {} {errors}", read_number("/proc/self/statm", 1)? * 4096.0);
    }
    Ok(())
}
