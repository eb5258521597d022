//! `judge watch` on a terminal: the solution that was saved last, and a key for each next step.
//!
//! One thread owns the board and the terminal. Keys, runs, commands and the browser reach it as `News`.

mod arrivals;
mod child_command;
mod commands;
mod editing;
mod job;
mod keys;
mod news;
mod session;

use std::thread;

use process::{catch_interrupts, interruption};

use self::news::{News, Post};
use self::session::Screen;
use super::context::{Context, Outcome};
use super::receiving::Receiving;
use super::run::Work;
use crate::authoring::companion::server;
use crate::authoring::problem::language_for;
use crate::report::screen::Device;
use crate::watch::{FileWatcher, Wake};

pub fn show(context: &Context, work: &Work, receiving: Option<&Receiving>) -> Outcome {
    let project = crate::formats::project_at(&context.start)?;
    // A mistyped name is better told on the command line.
    if !work.choose.filters.is_empty() && receiving.is_none() {
        let plan = crate::formats::load(&work.selection(context))?;
        if plan.problems.is_empty() {
            crate::formats::require_one_problem(&plan)?;
        }
    }
    if let Some(id) = receiving.and_then(|receiving| receiving.lang.as_deref()) {
        language_for(&project, Some(id))?;
    }
    let arrivals = receiving.map(|receiving| server::start(receiving.port)).transpose()?;
    catch_interrupts();
    let watcher = FileWatcher::new(&project, None)?;
    let (post, inbox) = Post::new(watcher.sender.clone());
    let keys = post.clone();
    let device = Device::open(move |input| keys.send(News::Input(input)))?;
    let mut port = None;
    if let Some((number, arrivals)) = arrivals {
        port = Some(number);
        let browser = post.clone();
        thread::spawn(move || arrivals.iter().for_each(|arrival| browser.send(News::Arrival(arrival))));
    }

    thread::scope(|scope| {
        let mut screen = Screen::new(context, work, scope, watcher, device, post);
        screen.view.port = port;
        screen.list()?;
        screen.judge_if_stale()?;
        loop {
            screen.draw()?;
            if let Wake::Saved(paths) = screen.watcher.wait() {
                screen.take_save(&paths)?;
            }
            for news in inbox.try_iter() {
                match news {
                    News::Input(input) => screen.take_input(input),
                    News::Job(id, step) => screen.take_step(id, step)?,
                    News::Printed(id, line) => screen.take_line(id, line),
                    News::Arrival(arrival) => screen.take_arrival(arrival, receiving),
                }
            }
            if let Some(code) = interruption().or(screen.exit_code) {
                return Ok(code);
            }
        }
    })
}
