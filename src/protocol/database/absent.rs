//! A session of an engine that was built without the feature `book`.

use super::Request;
use crate::board::{Point, Position};
use crate::protocol::refusal::Refusal;
use crate::protocol::session::Session;
use crate::protocol::thinking::Goal;

#[allow(clippy::unused_self, clippy::needless_pass_by_value, reason = "as with the feature")]
impl Session<'_> {
    pub(super) fn obey_database(&mut self, request: Request) -> Result<(), Refusal> {
        match request {
            Request::Use(_) | Request::ReadOnly(_) => Ok(()),
            _ => Err(Refusal::NoDatabase("this engine was built without the feature 'book'")),
        }
    }

    pub(in crate::protocol) const fn leave_database(&mut self) {}

    pub(in crate::protocol) fn choose(
        &mut self,
        position: &Position,
        goal: Goal,
    ) -> Result<Point, Refusal> {
        Ok(self.search(position, goal, &[])?.0)
    }
}
