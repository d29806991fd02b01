//! The book, which Yixin-Board calls the database.

#[cfg(not(feature = "book"))]
mod absent;
#[cfg(feature = "book")]
mod files;
#[cfg(feature = "book")]
mod playing;
#[cfg(feature = "book")]
mod positions;
mod request;

pub(super) use request::Request;

use super::refusal::Refusal;
use super::session::Session;

#[derive(Default)]
pub(super) struct Database {
    #[cfg(feature = "book")]
    files: files::Files,
    has_been_missed: bool,
}

impl Session<'_> {
    pub(super) fn serve_database(&mut self, request: Request) -> Result<(), Refusal> {
        let is_routine = request.is_routine();
        match self.obey_database(request) {
            Err(refusal @ Refusal::NoDatabase(_)) => {
                if !(is_routine && std::mem::replace(&mut self.database.has_been_missed, true)) {
                    self.output.message(refusal);
                }
                Ok(())
            }
            outcome => outcome,
        }
    }
}
