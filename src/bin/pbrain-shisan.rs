//! The engine, for Gomocup managers and GUIs.

fn main() {}
