//! The keys that run another of the judge's commands, and what follows when that ends.

use std::ffi::OsString;
use std::path::PathBuf;

use super::child_command::{ChildCommand, Purpose};
use super::session::Screen;
use crate::authoring::cases::{Content, NewCase};
use crate::formats::walk;
use crate::report::clipboard;
use crate::report::screen::{Mode, Notice};
use crate::support::error::{Error, Result};
use crate::verdict::Verdict;

impl Screen<'_, '_> {
    /// One stray key must not turn a wrong answer into a pass, so the user is asked first.
    pub fn ask_to_accept(&mut self) -> Result<()> {
        let case = self.case()?;
        match self.entry()?.result_of(case).map(|result| result.verdict) {
            Some(Verdict::Wa | Verdict::Je) => self.view.mode = Mode::Accepting(case.name.clone()),
            Some(Verdict::Ac) => return Err(Error::new("this case passes already")),
            _ => return Err(Error::new("this case has no complete output to accept")),
        }
        Ok(())
    }

    pub fn accept(&mut self, case: &str) -> Result<()> {
        let has_answer = self.problem()?.cases.iter().any(|it| it.name == case && it.expected.is_some());
        let flag = format!("--case={case}");
        if has_answer {
            return self.start_command(Purpose::Accept, "accept", vec![flag]);
        }
        // The user has confirmed this output, so it is kept even if the solution fails another case.
        self.start_command(Purpose::Accept, "bless", vec![flag, "--overwrite".into()])
    }

    pub fn stress(&mut self) -> Result<()> {
        let mut flags = self.selection().flags;
        // Debug output only slows a search down.
        flags.local = false;
        self.start_command(Purpose::Stress, "stress", flags.words())
    }

    pub fn bundle(&mut self) -> Result<()> {
        let site = self.work.judging.flags.site.map(|site| format!("--site={}", site.id));
        self.start_command(Purpose::Bundle, "bundle", Vec::from_iter(site))
    }

    fn start_command(&mut self, purpose: Purpose, command: &str, options: Vec<String>) -> Result<()> {
        let entry = self.entry()?;
        let title = format!("judge {command} {}", entry.label);
        let mut words = vec![OsString::from(command), entry.path.clone().into()];
        words.extend(options.into_iter().map(OsString::from));
        self.show_cases();
        self.started += 1;
        let child =
            ChildCommand::start(self.started, purpose, &words, &self.context.start, self.post.clone());
        self.child = Some(child.map_err(|error| Error::file(&title, "started", &error))?);
        self.view.mode = Mode::Command { title, lines: Vec::new(), is_running: true, find: None };
        Ok(())
    }

    pub fn take_line(&mut self, id: usize, line: Option<String>) {
        let Mode::Command { lines, is_running, .. } = &mut self.view.mode else { return };
        if self.child.as_ref().is_none_or(|child| child.id != id) {
            return;
        }
        if let Some(line) = line {
            lines.push(line);
            return;
        }
        *is_running = false;
        let said = lines.clone();
        self.view.scroll = usize::MAX;
        if let Some(child) = self.child.take()
            && let Err(error) = self.conclude(child, said)
        {
            self.view.notice = Some(Notice::Failed(error.to_string()));
        }
    }

    /// What a command printed stays on the screen unless it has done its job.
    fn conclude(&mut self, child: ChildCommand, mut said: Vec<String>) -> Result<()> {
        let purpose = child.purpose;
        let (code, data) = child.finish().map_err(|error| Error::system(&error))?;
        let find = self.find_named_in(&said);
        // A command's advice on what to type next does not fit here, and the screen shows a diff itself.
        said.retain(|line| !line.starts_with("next:") && !line.starts_with(' '));
        match (purpose, code) {
            (Purpose::Bundle, Some(0)) => {
                let place = clipboard::copy(&data)?;
                if let Some(line) = said.iter_mut().find(|line| line.starts_with("bundled")) {
                    *line += &format!(", {place}");
                }
            }
            (Purpose::Accept | Purpose::Brute, Some(0)) => {}
            (Purpose::Stress, Some(1)) => {
                if let Mode::Command { find: offered, .. } = &mut self.view.mode {
                    *offered = find;
                }
                return self.judge_if_stale();
            }
            _ => return Ok(()),
        }
        self.show_cases();
        let has_warning = said.iter().any(|line| line.starts_with("warning:"));
        let text = said.join("\n");
        self.view.notice = Some(if has_warning { Notice::Failed(text) } else { Notice::Done(text) });
        self.refresh(&[], purpose == Purpose::Accept)?;
        match self.brute() {
            Some(file) if purpose == Purpose::Brute => self.edit(&[file]),
            _ => Ok(()),
        }
    }

    /// The input that `stress` says it has saved apart from the cases.
    fn find_named_in(&self, said: &[String]) -> Option<PathBuf> {
        let problem = self.problem().ok()?;
        let files = walk::visible_files(&problem.cases_folder.join("_stress")).files;
        files.into_iter().find(|file| said.iter().any(|line| line.contains(&problem.project.label(file))))
    }

    /// Only a brute force is trusted with the answer. Without one, the case has none yet.
    pub fn keep_find(&mut self, file: PathBuf) -> Result<()> {
        let name =
            self.save_case(&NewCase { name: "found-1".into(), input: Content::File(file), expected: None })?;
        if self.brute().is_some() {
            self.start_command(Purpose::Accept, "bless", vec![format!("--case={name}")])?;
        }
        Ok(())
    }

    fn brute(&self) -> Option<PathBuf> {
        Some(self.problem().ok()?.helpers.brute.as_ref()?.path.clone())
    }

    /// Opens the brute force, which starts as an outline.
    pub fn edit_brute(&mut self) -> Result<()> {
        match self.brute() {
            Some(file) => self.edit(&[file]),
            None => self.start_command(Purpose::Brute, "new", vec!["--helper=brute".into()]),
        }
    }
}
