//! The replies to one request, as a body of lines that come while the work goes on.

use std::convert::Infallible;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use hyper::body::{Body, Bytes, Frame};
use tokio::sync::mpsc;

use crate::app::App;
use crate::search::Control;

/// It is dropped when the page cancels its request or closes, and that stops the work.
pub(super) struct Replies {
    lines: mpsc::UnboundedReceiver<String>,
    control: Arc<Control>,
}

impl Replies {
    pub(super) fn to(request: Bytes, app: Arc<App>) -> Self {
        let (sender, lines) = mpsc::unbounded_channel();
        let replies = Self { lines, control: Arc::default() };
        let control = Arc::clone(&replies.control);
        tokio::task::spawn_blocking(move || {
            let reply = &mut |line: String| _ = sender.send(line + "\n");
            app.answer(&String::from_utf8_lossy(&request), &control, reply);
        });
        replies
    }
}

impl Drop for Replies {
    fn drop(&mut self) {
        self.control.stop();
    }
}

impl Body for Replies {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        self.lines.poll_recv(context).map(|line| line.map(|line| Ok(Frame::data(line.into()))))
    }
}
