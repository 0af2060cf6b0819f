//! A line on the terminal that says what the command is doing, once that has taken a while.

use std::io::{self, IsTerminal, Write};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::report::escaped;

const PATIENCE: Duration = Duration::from_secs(1);
const REFRESH: Duration = Duration::from_millis(200);
/// A line that wraps could not be erased.
const WIDTH: usize = 64;
const ERASE: &str = "\r\x1b[K";

static LINE: Mutex<Line> = Mutex::new(Line { text: None, is_drawn: false });

/// Whether there is a terminal to draw on. Asking starts the thread that does.
static IS_WATCHED: LazyLock<bool> = LazyLock::new(|| {
    let start = Instant::now();
    let redraw = move || {
        loop {
            thread::sleep(REFRESH);
            change(|line| line.draw(start.elapsed()));
        }
    };
    io::stderr().is_terminal() && thread::Builder::new().spawn(redraw).is_ok()
});

struct Line {
    text: Option<String>,
    is_drawn: bool,
}

/// Each method returns what to write.
impl Line {
    fn draw(&mut self, elapsed: Duration) -> String {
        let Some(text) = self.text.as_ref().filter(|_| elapsed >= PATIENCE) else { return String::new() };
        self.is_drawn = true;
        format!("{ERASE}{} s: {:.WIDTH$}", elapsed.as_secs(), escaped(text))
    }

    fn hide(&mut self) -> String {
        self.text = None;
        if std::mem::take(&mut self.is_drawn) { ERASE.into() } else { String::new() }
    }
}

fn change(action: impl FnOnce(&mut Line) -> String) {
    let mut line = LINE.lock().unwrap_or_else(PoisonError::into_inner);
    let _ = io::stderr().write_all(action(&mut line).as_bytes());
}

/// Says what is being done from now on. Nothing may be written to the terminal before [`hide`].
pub fn show(text: impl FnOnce() -> String) {
    if *IS_WATCHED {
        LINE.lock().unwrap_or_else(PoisonError::into_inner).text = Some(text());
    }
}

/// The same for work that prints as it goes. On the terminal, that is progress enough.
pub fn show_beside_output(text: impl FnOnce() -> String) {
    if *IS_WATCHED && !io::stdout().is_terminal() {
        show(text);
    }
}

pub fn hide() {
    change(Line::hide);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_long_work_is_shown_and_leaves_nothing_behind() {
        let mut line = Line { text: Some("checking \x1b".into()), is_drawn: false };
        assert_eq!(line.draw(Duration::from_millis(900)), "");
        assert_eq!(line.draw(Duration::from_secs(3)), "\r\x1b[K3 s: checking \\u{1b}");
        assert_eq!([line.hide(), line.hide(), line.draw(Duration::from_secs(4))], ["\r\x1b[K", "", ""]);
    }
}
