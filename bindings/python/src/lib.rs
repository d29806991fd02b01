//! `shisan._native`, the compiled part of the Python package.
//!
//! It checks arguments, calls the library and returns plain values. The classes that users see
//! are in `python/shisan`, and `_native.pyi` there states the types of what is here.

// PyO3 hands over many arguments only by value.
#![allow(clippy::needless_pass_by_value)]

mod arguments;
mod batch;
mod board;
mod engine;
mod errors;
mod moves;
mod planes;
mod record;
mod review;
mod selfplay;
mod slot;
mod solve;
mod state;
mod waiting;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        batch::Batch,
        board::Board,
        engine::Engine,
        errors::{FormatError, IllegalMoveError},
        record::{Record, read_records},
        review::review,
        selfplay::SelfPlayFile,
        solve::solve,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
