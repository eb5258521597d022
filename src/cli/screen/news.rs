//! What other threads tell the screen.

use std::sync::mpsc::{self, Receiver, Sender};

use crate::authoring::companion::server::Arrival;
use crate::model::{PassCheck, SolutionResult};
use crate::report::screen::Input;
use crate::support::error::Error;
use crate::watch::{Stage, Wake};

/// A number tells a job or a command from those that it has replaced.
pub enum News {
    Input(Input),
    Job(usize, Step),
    /// A line that it printed, or `None` at its end.
    Printed(usize, Option<String>),
    Arrival(Arrival),
}

pub enum Step {
    Reached(Stage),
    Graded(Box<SolutionResult>),
    /// The same result with its explanation, and what else was wrong.
    Explained(Box<SolutionResult>, Vec<Error>),
    /// The same result with the files that its runs use.
    Observed(Box<SolutionResult>),
    Ended(PassCheck),
    Failed(Error),
}

#[derive(Clone)]
pub struct Post {
    news: Sender<News>,
    /// The screen sleeps in the file watcher.
    alarm: Sender<Wake>,
}

impl Post {
    pub fn new(alarm: Sender<Wake>) -> (Self, Receiver<News>) {
        let (news, inbox) = mpsc::channel();
        (Self { news, alarm }, inbox)
    }

    /// News that comes after the screen has closed is dropped.
    pub fn send(&self, news: News) {
        let _ = self.news.send(news);
        let _ = self.alarm.send(Wake::Called);
    }
}
