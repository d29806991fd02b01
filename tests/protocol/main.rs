//! `pbrain-shisan`, driven over its pipes as a manager drives it.

mod bad_input;
mod brain;
mod clients;
mod clock;
#[cfg(feature = "book")]
mod database;
mod fuzz;
mod games;
mod interrupts;
mod limits;
mod manual;
mod openings;
mod rules;
#[cfg(target_os = "linux")]
mod soak;
mod swap2;
mod yixin;
