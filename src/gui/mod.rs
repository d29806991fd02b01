//! Serves the analysis board and its [`App`] to a browser on this computer.

mod replies;

use std::convert::Infallible;
use std::io;
use std::net::TcpListener;
use std::sync::Arc;

use http_body_util::{BodyExt, Either, Full, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, HOST, ORIGIN};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{HeaderMap, Method, Request, StatusCode};
use hyper_util::rt::TokioIo;

use self::replies::Replies;
use crate::app::App;

/// Holds the largest file as Base64, or the largest tree.
const MAX_REQUEST_MIB: usize = 128;

/// A build without optimisation reads these from the disk, so an edit needs only a reload.
#[derive(rust_embed::Embed)]
#[folder = "web"]
struct Page;

type Response = hyper::Response<Either<Full<Bytes>, Replies>>;

/// Runs until the process ends.
pub(crate) fn serve(listener: TcpListener, app: App) -> io::Result<()> {
    let (app, port) = (Arc::new(app), listener.local_addr()?.port());
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_io().build()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        loop {
            let stream = match listener.accept().await {
                Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => continue,
                accepted => accepted?.0,
            };
            // Small replies must not wait for one another.
            stream.set_nodelay(true).ok();
            let app = Arc::clone(&app);
            let service = service_fn(move |request| {
                let app = Arc::clone(&app);
                async move { Ok::<_, Infallible>(respond(request, app, port).await) }
            });
            tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), service));
        }
    })
}

async fn respond(request: Request<Incoming>, app: Arc<App>, port: u16) -> Response {
    if !is_from_own_page(request.headers(), port) {
        let cause = format!("only the page at http://127.0.0.1:{port}/ is served");
        return refusal(StatusCode::FORBIDDEN, cause);
    }
    match (request.method(), request.uri().path()) {
        (&Method::POST, "/app") => ask(request.into_body(), app).await,
        (&Method::GET | &Method::HEAD, "/") => file("index.html"),
        (&Method::GET | &Method::HEAD, path) => file(path.trim_start_matches('/')),
        (method, _) => refusal(StatusCode::METHOD_NOT_ALLOWED, format!("{method} is not served")),
    }
}

/// Another site can send a browser here, or point a name of its own at this address.
fn is_from_own_page(headers: &HeaderMap, port: u16) -> bool {
    let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let host = text(HOST).unwrap_or_default();
    let (name, named_port) = host.split_once(':').unwrap_or((host, "80"));
    matches!(name, "127.0.0.1" | "localhost")
        && named_port.parse() == Ok(port)
        && text(ORIGIN).is_none_or(|origin| origin.strip_prefix("http://") == Some(host))
}

async fn ask(body: Incoming, app: Arc<App>) -> Response {
    let limit = MAX_REQUEST_MIB << 20;
    let is_within = body.size_hint().lower() <= limit as u64;
    let body = if is_within { Limited::new(body, limit).collect().await.ok() } else { None };
    let Some(body) = body else {
        let cause = format!("the request is larger than the limit of {MAX_REQUEST_MIB} MiB");
        return refusal(StatusCode::PAYLOAD_TOO_LARGE, cause);
    };
    let replies = Replies::to(body.to_bytes(), app);
    response(StatusCode::OK, "application/x-ndjson", Either::Right(replies))
}

fn file(path: &str) -> Response {
    let Some(file) = Page::iter().find(|it| it == path).and_then(|it| Page::get(&it)) else {
        return refusal(StatusCode::NOT_FOUND, "the page has no such file".to_owned());
    };
    let kind = match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    response(StatusCode::OK, kind, Either::Left(file.data.into_owned().into()))
}

fn refusal(status: StatusCode, cause: String) -> Response {
    response(status, "text/plain; charset=utf-8", Either::Left(cause.into()))
}

fn response(
    status: StatusCode,
    kind: &'static str,
    body: Either<Full<Bytes>, Replies>,
) -> Response {
    let mut response = Response::new(body);
    *response.status_mut() = status;
    let headers = [
        (CONTENT_TYPE, kind),
        (CACHE_CONTROL, "no-cache"),
        (CONTENT_SECURITY_POLICY, "frame-ancestors 'none'"),
    ];
    for (name, value) in headers {
        response.headers_mut().insert(name, hyper::header::HeaderValue::from_static(value));
    }
    response
}
