//! Accepts connections, and sees that none can hold on for ever.

use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::routes;
use crate::app::App;

const MAX_CONNECTIONS: usize = 4096;
/// For a request's head, and so also for a connection that is idle.
const HEAD_TIMEOUT: Duration = Duration::from_secs(15);
/// Then it takes no further request, and has as long again for the one that it is in.
const LIFETIME: Duration = Duration::from_secs(2 * 3600);
/// How long the rest of a refused upload is read and thrown away.
const LINGER: Duration = Duration::from_secs(10);
/// How long requests may go on once the server is stopping.
const GRACE: Duration = Duration::from_secs(5);

pub(crate) async fn serve(
    listener: std::net::TcpListener,
    app: Arc<App>,
    stop: impl Future<Output = ()>,
) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let (listener, router, capacity) =
        (TcpListener::from_std(listener)?, routes::router(app), capacity());
    let (stopping, mut connections, mut stop) =
        (watch::Sender::new(()), JoinSet::new(), pin!(stop));
    loop {
        tokio::select! {
            () = &mut stop => break,
            Some(_) = connections.join_next() => {}
            accepted = listener.accept(), if connections.len() < capacity => match accepted {
                Ok((stream, _)) => drop(connections.spawn(converse(stream, router.clone(), stopping.subscribe()))),
                Err(error) => {
                    tracing::warn!(%error, "cannot accept a connection");
                    sleep(Duration::from_millis(100)).await;
                }
            },
        }
    }
    drop((listener, stopping));
    let _ = timeout(GRACE, connections.join_all()).await;
    Ok(())
}

async fn converse(mut stream: TcpStream, router: Router, mut stopping: watch::Receiver<()>) {
    let _ = stream.set_nodelay(true);
    {
        let mut builder = http1::Builder::new();
        // A client that stops sending in the middle of an upload is still told what went wrong.
        builder.timer(TokioTimer::new()).header_read_timeout(HEAD_TIMEOUT).half_close(true);
        let service = TowerToHyperService::new(router);
        let mut connection = pin!(builder.serve_connection(TokioIo::new(&mut stream), service));
        tokio::select! {
            _ = &mut connection => {}
            _ = timeout(LIFETIME, stopping.changed()) => {
                connection.as_mut().graceful_shutdown();
                let _ = timeout(LIFETIME, connection).await;
                return;
            }
        }
    }
    // To close with data unread would reset the connection, and the client would miss the answer.
    let _ = stream.shutdown().await;
    let _ = timeout(LINGER, tokio::io::copy(&mut stream, &mut tokio::io::sink())).await;
}

/// Raises the limit on open files as far as it goes, and leaves most of them to uploads and games.
#[cfg(unix)]
fn capacity() -> usize {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    let limit = getrlimit(Resource::Nofile);
    // macOS has no maximum, and yet may refuse more than this.
    let current = limit.maximum.or(Some(10_240)).max(limit.current);
    let _ = setrlimit(Resource::Nofile, Rlimit { current, ..limit });
    getrlimit(Resource::Nofile)
        .current
        .map_or(usize::MAX, |files| files as usize / 3)
        .min(MAX_CONNECTIONS)
}

#[cfg(not(unix))]
fn capacity() -> usize {
    MAX_CONNECTIONS
}
