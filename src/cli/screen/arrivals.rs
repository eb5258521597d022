//! Problems that arrive from the browser.

use super::session::Screen;
use crate::authoring::companion::Message;
use crate::authoring::companion::server::Arrival;
use crate::cli::receiving::Receiving;
use crate::report::screen::{Mode, Notice};
use crate::support::error::Result;
use crate::support::text::clip;

impl Screen<'_, '_> {
    pub fn take_arrival(&mut self, arrival: Arrival, receiving: Option<&Receiving>) {
        match (arrival, receiving) {
            (Arrival::Problem(message, client), Some(receiving)) => {
                let outcome = self.receive(receiving, &message);
                client.send(outcome.is_ok());
                if let Err(error) = outcome {
                    self.view.notice =
                        Some(Notice::Failed(format!("{} was not saved: {error}", message.name)));
                }
            }
            (Arrival::Refused(reason), _) => {
                self.view.notice = Some(Notice::Failed(format!("refused a request: {}", clip(&reason, 300))));
            }
            _ => {}
        }
    }

    /// Of a whole contest, the first problem is shown.
    fn receive(&mut self, receiving: &Receiving, message: &Message) -> Result<()> {
        let received = receiving.save(self.context, message)?;
        let batch = message.batch.as_ref().map(|batch| batch.id.clone());
        let keeps_place =
            (batch.is_some() && batch == self.batch) || matches!(self.view.mode, Mode::Adding(_));
        self.batch = batch;
        let source = received.problem.solutions.first().and_then(|solution| solution.source());
        let shown = if keeps_place {
            self.board.entry().map(|entry| entry.path.clone())
        } else {
            self.show_cases();
            source.map(|source| source.path.clone())
        };
        self.list()?;
        if let Some(position) = shown.and_then(|path| self.board.position_of(&path)) {
            self.board.current = position;
        }
        let verb = if received.known { "kept" } else { "created" };
        let label = source.map_or(&received.problem.name, |source| &source.label);
        let mut lines = vec![format!("{verb} {label} for {}", message.name)];
        lines.extend(received.added.notes);
        self.view.notice = Some(Notice::Done(lines.join("\n")));
        self.judge_if_stale()
    }
}
