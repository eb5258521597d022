//! Which key does what.

use termina::event::KeyCode;

use super::session::Screen;
use crate::model::Report;
use crate::report::screen::{Draft, Input, Mode, Notice};
use crate::support::error::Result;

/// The exit code of a command that Ctrl-C ends.
const INTERRUPTED: u8 = 130;

impl Screen<'_, '_> {
    /// What goes wrong with one key is shown, and the screen stays.
    pub fn take_input(&mut self, input: Input) {
        match input {
            Input::Control('c') | Input::Closed => self.exit_code = Some(INTERRUPTED),
            Input::Control('l') | Input::Resized => self.device.forget_rows(),
            _ => {
                self.view.notice = None;
                if let Err(error) = self.act_on(input) {
                    self.view.notice = Some(Notice::Failed(error.to_string()));
                }
            }
        }
    }

    fn act_on(&mut self, input: Input) -> Result<()> {
        let page = self.device.size().1 / 2;
        match (&mut self.view.mode, input) {
            (_, Input::Key(KeyCode::Escape)) => self.show_cases(),
            (Mode::Adding(draft), input) => {
                let is_complete = type_into(draft, input);
                return if is_complete { self.add_case() } else { Ok(()) };
            }
            (Mode::Accepting(case), Input::Key(KeyCode::Enter)) => {
                let case = case.clone();
                return self.accept(&case);
            }
            (Mode::Command { find: Some(file), .. }, Input::Key(KeyCode::Enter)) => {
                let file = file.clone();
                return self.keep_find(file);
            }
            (Mode::Accepting(_), _) => self.show_cases(),
            (_, Input::Key(KeyCode::Char('q'))) => self.exit_code = Some(Report::PASSED),
            (_, Input::Key(KeyCode::Down | KeyCode::Char('j'))) => self.scroll(1),
            (_, Input::Key(KeyCode::Up | KeyCode::Char('k'))) => self.scroll(-1),
            (_, Input::Key(KeyCode::PageDown | KeyCode::Char(' '))) => self.scroll(page as isize),
            (_, Input::Key(KeyCode::PageUp)) => self.scroll(-(page as isize)),
            (Mode::Command { is_running: true, .. }, _) => {}
            (_, Input::Pasted(input)) => self.begin_case(input)?,
            (_, Input::Key(key)) => {
                self.view.mode = Mode::Cases;
                return self.act_on_case_key(key);
            }
            _ => {}
        }
        Ok(())
    }

    fn act_on_case_key(&mut self, key: KeyCode) -> Result<()> {
        match key {
            KeyCode::Tab | KeyCode::Char('n') => self.step_problem(1),
            KeyCode::BackTab | KeyCode::Char('p') => self.step_problem(-1),
            KeyCode::Right => self.step_case(1),
            KeyCode::Left => self.step_case(-1),
            KeyCode::Char('v') => {
                self.view.shows_all = !self.view.shows_all;
                Ok(())
            }
            KeyCode::Char('r') => self.refresh(&[], true),
            KeyCode::Char('l') => self.switch_local(),
            KeyCode::Char('o') => self.edit_source(),
            KeyCode::Char('a') => self.begin_case(String::new()),
            KeyCode::Char('e') => self.edit_case(),
            KeyCode::Char('y') => self.ask_to_accept(),
            KeyCode::Char('s') => self.stress(),
            KeyCode::Char('b') => self.edit_brute(),
            KeyCode::Char('c') => self.bundle(),
            _ => Ok(()),
        }
    }

    fn scroll(&mut self, by: isize) {
        self.view.scroll = self.view.scroll.saturating_add_signed(by);
    }

    fn step_problem(&mut self, by: isize) -> Result<()> {
        self.board.step(by);
        self.show_cases();
        self.judge_if_stale()
    }

    fn step_case(&mut self, by: isize) -> Result<()> {
        if let Some(entry) = self.board.entry_mut() {
            entry.step_case(by);
        }
        self.show_cases();
        Ok(())
    }
}

/// Returns whether the case is complete.
fn type_into(draft: &mut Draft, input: Input) -> bool {
    match input {
        Input::Control('d') if draft.answer.is_some() => return true,
        Input::Control('d') => draft.answer = Some(String::new()),
        Input::Pasted(text) => draft.text_mut().push_str(&text),
        Input::Key(KeyCode::Char(character)) => draft.text_mut().push(character),
        Input::Key(KeyCode::Enter) | Input::Control('j') => draft.text_mut().push('\n'),
        Input::Key(KeyCode::Tab) => draft.text_mut().push('\t'),
        Input::Key(KeyCode::Backspace) | Input::Control('h') => drop(draft.text_mut().pop()),
        _ => {}
    }
    false
}
