//! What `/metrics` reports.

use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Metric, Registry};

pub(crate) struct Metrics {
    pub requests: Family<[(&'static str, u16); 1], Counter>,
    pub request_seconds: Histogram,
    pub admissions: Family<[(&'static str, &'static str); 1], Counter>,
    pub games: Counter,
    pub bout_seconds: Histogram,
    pub host_errors: Counter,
    pub entrants: Gauge,
    pub pending: Gauge,
    pub suspended: Gauge,
    pub replay_bytes: Gauge,
    registry: Registry,
}

impl Metrics {
    pub(crate) fn new() -> Self {
        fn add<M: Metric + Clone>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M {
            registry.register(name, help, metric.clone());
            metric
        }
        let mut registry = Registry::with_prefix("arena");
        let to = &mut registry;
        let seconds = |least| Histogram::new(exponential_buckets(least, 4.0, 9));
        Self {
            requests: add(to, "http_requests", "Requests answered", Family::default()),
            request_seconds: add(to, "http_request_seconds", "Time to answer", seconds(0.00025)),
            admissions: add(to, "admissions", "Uploads checked", Family::default()),
            games: add(to, "games", "Games played", Counter::default()),
            bout_seconds: add(to, "bout_seconds", "Time to play a bout", seconds(0.01)),
            host_errors: add(to, "host_errors", "Failures of the host", Counter::default()),
            entrants: add(to, "entrants", "Bots on the ladder", Gauge::default()),
            pending: add(to, "pending_submissions", "Uploads yet to be checked", Gauge::default()),
            suspended: add(to, "suspended_submissions", "Suspended versions", Gauge::default()),
            replay_bytes: add(to, "replay_bytes", "Disk space of the bouts", Gauge::default()),
            registry,
        }
    }

    pub(crate) fn to_text(&self) -> String {
        let mut text = String::new();
        encode(&mut text, &self.registry).expect("writing to memory cannot fail");
        text
    }
}
