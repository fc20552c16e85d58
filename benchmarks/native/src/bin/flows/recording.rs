//! Learns from sqlx's log which statements a piece of work sends.

use std::sync::mpsc::{self, Sender};

use anyhow::Result;
use tokio::runtime::Builder;
use tracing::{
    Event, Subscriber,
    field::{Field, Visit},
};
use tracing_subscriber::{Layer, layer::Context, prelude::*};

struct Recorder(Sender<String>);

impl<S: Subscriber> Layer<S> for Recorder {
    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        event.record(&mut Self(self.0.clone()));
    }
}

impl Visit for Recorder {
    /// sqlx leaves the field empty for a statement of up to four words, such as `COMMIT`.
    fn record_str(&mut self, field: &Field, text: &str) {
        if field.name() == "db.statement" && !text.is_empty() {
            self.0.send(text.trim().to_owned()).expect("the receiver outlives the work");
        }
    }

    fn record_debug(&mut self, _: &Field, _: &dyn std::fmt::Debug) {}
}

/// Runs `work`, and every task that it spawns, on this thread.
pub fn statements_of(work: impl Future<Output = Result<()>>) -> Result<Vec<String>> {
    let (sender, statements) = mpsc::channel();
    let _recording =
        tracing::subscriber::set_default(tracing_subscriber::registry().with(Recorder(sender)));
    Builder::new_current_thread().enable_all().build()?.block_on(work)?;
    Ok(statements.try_iter().collect())
}
