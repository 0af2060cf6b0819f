//! What `check`, `fix` and `asm` share: the user's promises, and how findings are shown.

use std::io::{self, BufWriter, Write};

use annotate_snippets::Level;
use isa_core::listing::MAX_ERRORS;
use isa_core::module::Module;
use isa_kernel::Finding;
use isa_kernel::hazard::{Refusal, Site};
use serde_json::json;

use crate::objects::Objects;
use crate::report::{self, Failure, Source};

#[derive(clap::Args)]
pub struct Promises {
    /// Promise something that the code's bits cannot show, and that saves waits
    #[arg(long, value_name = "WHAT")]
    assume: Vec<String>,
}

impl Promises {
    pub fn make(&self, module: &mut Module, objects: Objects) -> Result<(), Failure> {
        for name in &self.assume {
            let known = objects.assumptions.iter().find(|assumption| assumption.name == name);
            module
                .assumptions
                .push(known.ok_or_else(|| Failure::Usage(format!("this target cannot assume `{name}`")))?);
        }
        Ok(())
    }
}

/// Shows the findings in one file.
pub struct Reporter<'a> {
    name: &'a str,
    text: Option<&'a str>,
}

impl<'a> Reporter<'a> {
    /// `text` is the file's, if it is a source.
    pub fn new(name: &'a str, text: Option<&'a str>) -> Self {
        Self { name, text }
    }

    /// Gives the line of a site, if it has one.
    fn lines(&self) -> impl Fn(&Site) -> Option<usize> {
        let breaks = Vec::from_iter(self.text.unwrap_or("").match_indices('\n').map(|(at, _)| at));
        move |site| site.span.as_ref().map(|span| breaks.partition_point(|&at| at < span.start) + 1)
    }

    /// Writes the first findings to standard error.
    pub fn show(&self, level: &Level<'_>, findings: &[Finding]) {
        let line = self.lines();
        let place = |site: &Site| match (line(site), site.trail.first()) {
            (Some(line), Some(step)) => {
                format!("line {} of {}, from line {line}", step.line, step.file.as_deref().unwrap_or(self.name))
            }
            (Some(line), None) => format!("line {line}"),
            (None, _) => site.to_string(),
        };
        for finding in findings.iter().take(MAX_ERRORS) {
            let title = format!("`{}` {}", finding.site.text, finding.problem);
            let notes = finding.remarks(place).into_iter().map(|note| (Level::NOTE, note));
            let notes = notes.chain(finding.help(place).map(|help| (Level::HELP, help)));
            match self.text.zip(finding.site.span.clone()).zip(line(&finding.site)) {
                Some(((text, _), _)) if !finding.site.trail.is_empty() => {
                    Source { name: self.name, text }.follow(level.clone(), &title, &finding.site.trail, notes);
                }
                Some(((text, span), line)) => {
                    Source { name: self.name, text }.mark(level.clone(), &title, (span, line), notes);
                }
                None => report::remark(level.clone(), &format!("{}: {}: {title}", self.name, finding.site), notes),
            }
        }
    }

    /// Shows findings as errors, and gives the failure that counts them.
    pub fn refuse(&self, findings: &[Finding], what: &str) -> Failure {
        self.show(&Level::ERROR, findings);
        let plural = if findings.len() == 1 { "" } else { "s" };
        let shown = if findings.len() > MAX_ERRORS { "; `check --json` lists them all" } else { "" };
        Failure::Input(format!("{} has {} finding{plural}{what}{shown}", self.name, findings.len()))
    }

    /// Places the waits of a module, or says why it cannot.
    pub fn fix(&self, module: &mut Module, objects: Objects, syntax: usize) -> Result<(), Failure> {
        match (objects.fix)(module) {
            Ok(()) => Ok(()),
            Err(Refusal::Findings(_)) => Err(self.refuse(&(objects.check)(module, syntax), " that no wait cures")),
            Err(Refusal::Layout(error)) => Err(Failure::in_file(self.name, &error)),
        }
    }

    /// Writes a line of JSON for each finding to standard output.
    pub fn list(&self, findings: &[Finding]) -> io::Result<()> {
        let line = self.lines();
        let site = |it: &Site| {
            json!({
                "function": it.function, "offset": it.offset, "line": line(it), "instruction": it.text,
            })
        };
        let with = |it: &Site, key: &str, value: serde_json::Value| {
            let mut object = site(it);
            object[key] = value;
            object
        };
        let mut out = BufWriter::new(io::stdout().lock());
        for finding in findings {
            let mut object = with(&finding.site, "message", finding.message(Site::to_string).into());
            object["file"] = self.name.into();
            object["register"] = finding.register.map(|register| register.to_string()).into();
            object["cause"] = finding.cause.as_ref().map(site).into();
            object["path"] = finding.path.iter().map(|(it, is_taken)| with(it, "taken", (*is_taken).into())).collect();
            object["cures"] = (finding.cures.iter())
                .map(|cure| {
                    with(&cure.site, if cure.replaces { "replace" } else { "insert" }, cure.text.clone().into())
                })
                .collect();
            writeln!(out, "{object}")?;
        }
        out.flush()
    }
}
