//! For a host who has no shell: starting by a double click, and opening the browser.

use std::ffi::OsString;
use std::io::{IsTerminal, Write};
use std::path::Path;

/// The archives that `scripts/release` makes have this beside the program.
const LAUNCHER: &str = if cfg!(windows) { "let-others-in.cmd" } else { "let-others-in.command" };

/// Explorer and Finder give a window, the program's full path, and no arguments. So does
/// PowerShell, where little is lost by the mistake.
pub(super) fn was_double_clicked() -> bool {
    cfg!(any(windows, target_os = "macos"))
        && std::io::stdin().is_terminal()
        && is_only_a_full_path(&Vec::from_iter(std::env::args_os()))
}

fn is_only_a_full_path(arguments: &[OsString]) -> bool {
    matches!(arguments, [program] if Path::new(program).is_absolute())
}

/// Returns at once, since some browsers keep their caller waiting until they are closed.
pub(super) fn open_browser(url: String) {
    std::thread::spawn(move || {
        if let Err(error) = open::that(&url) {
            tracing::warn!(%error, "cannot start a browser; open {url} yourself");
        }
    });
}

/// In both of the client's languages, as there is no page yet on which to choose one.
pub(super) fn advise(is_open_to_others: bool) {
    let has_launcher = std::env::current_exe().is_ok_and(|it| it.with_file_name(LAUNCHER).exists());
    let way = if has_launcher { LAUNCHER } else { "noughts --open --listen 0.0.0.0:8080" };
    let advice = if is_open_to_others {
        "To let the room in, choose Groups in the browser and show its QR code. Everyone must be on \
         the same network. If a firewall asks, allow Noughts.\n\
         要让大家加入，请在浏览器里打开“小组”并展示二维码。所有人须在同一网络；防火墙询问时请允许。"
            .to_owned()
    } else {
        format!(
            "To let the room in, close this window and start {way}\n\
             要让大家加入，请关闭此窗口，再运行 {way}"
        )
    };
    let keep = "Keep this window open while you play.\n下棋期间请不要关闭此窗口。";
    // Whoever started the server may have stopped reading.
    let _ = writeln!(std::io::stdout(), "\n{keep}\n\n{advice}");
}

/// Or the window would close, and take the error with it.
pub(super) fn wait_after_error() {
    eprintln!(
        "\nIs Noughts open in another window, or still inside its zip file? Press Enter to close.\n\
         是否已在别的窗口运行，或还没有解压？按回车键关闭。"
    );
    let _ = std::io::stdin().read_line(&mut String::new());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typed_command_is_no_double_click() {
        let full = OsString::from(std::env::current_exe().unwrap());
        assert!(is_only_a_full_path(std::slice::from_ref(&full)));
        assert!(!is_only_a_full_path(&[full, "--help".into()]));
        assert!(!is_only_a_full_path(&["./noughts".into()]));
    }
}
