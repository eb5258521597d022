//! What `judge stress` asks on a terminal.

use super::terminal::Terminal;
use crate::support::{Workspace, have, send};

#[test]
fn stress_asks_for_guessed_sizes_and_saves_them_only_on_request() {
    if !have("python3") {
        return;
    }
    let workspace = Workspace::bare();
    workspace.file("problems/p/main.py", "input()\nprint(sum(map(int, input().split())))\n");
    workspace.case("p/1", "3\n1 2 3\n", "6\n");
    let slowest = ["stress", "p", "--slowest", "--runs", "1"];

    let mut terminal = Terminal::start(workspace.command(&slowest));
    terminal.until("How large can n, a be?").press("\n").until("Incomplete:");
    terminal.ends_restored(2);

    let mut terminal = Terminal::start(workspace.command(&slowest));
    terminal.until("How large").press("x<=5\n").until("no number named `x`");
    terminal.press("n<=50, a<=9\n").until("Save this").press("\n").until("51 values");
    terminal.ends_restored(0);
    assert!(!workspace.path("problems/p/input.spec").exists());

    let mut terminal = Terminal::start(workspace.command(&slowest));
    terminal.until("How large");
    send("-INT", &terminal.judge);
    terminal.ends_restored(130);

    let mut terminal = Terminal::start(workspace.command(&slowest));
    terminal.until("How large").press("n<=50, a<=9\n").until("Save this").press("y\n");
    terminal.ends_restored(0);
    workspace.judge(&slowest).exits(0).says("51 values");
}
