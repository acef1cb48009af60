//! For a host who has no shell: starting by a double click, opening the browser, and advice.
//!
//! The advice is in both of the client's languages, as there is no page yet on which to choose one.

use std::io::{self, ErrorKind, IsTerminal};
use std::net::SocketAddr;
use std::path::PathBuf;

use anyhow::anyhow;

use crate::http::Site;
use crate::store::Location;

/// The archives that `scripts/release` makes have this beside the program.
const LAUNCHER: &str = if cfg!(windows) { "let-others-in.cmd" } else { "let-others-in.command" };

const ANOTHER_WINDOW: &str = "Is Noughts running in another window? Use that one, or close it first.\n\
    Noughts 是否已在别的窗口运行？请使用那个窗口，或先把它关闭。";
const UNPACK: &str = "Unpack the whole folder to where you can save files, such as Documents,\n\
    and start Noughts there.\n\
    请把整个文件夹解压到可以保存文件的位置（如“文档”），再从那里启动。";

/// Ask before anything is printed.
pub(super) fn was_double_clicked() -> bool {
    std::env::args_os().len() == 1 && io::stdin().is_terminal() && has_own_window()
}

/// A shell's prompt would have moved the cursor.
#[cfg(windows)]
fn has_own_window() -> bool {
    let screen = winapi_util::console::screen_buffer_info(io::stdout());
    screen.is_ok_and(|screen| screen.cursor_position() == (0, 0))
}

/// Finder has Terminal run the program by its full path, which people seldom type.
#[cfg(not(windows))]
fn has_own_window() -> bool {
    cfg!(target_os = "macos")
        && std::env::args_os().next().is_some_and(|program| PathBuf::from(program).is_absolute())
}

/// Or the window would close, and take the error with it.
pub(super) fn wait_for_enter() {
    eprintln!("\nPress Enter to close. 按回车键关闭。");
    let _ = io::stdin().read_line(&mut String::new());
}

/// Windows runs a program that is still in its zip file from a temporary folder, and then deletes
/// that, games and all.
pub(super) fn require_unpacked(database: &Location) -> anyhow::Result<()> {
    let is_temporary = |path: PathBuf| {
        io::Result::Ok(path.canonicalize()?.starts_with(std::env::temp_dir().canonicalize()?))
    };
    let is_at_risk = cfg!(windows)
        && matches!(database, Location::File(file) if file.is_relative())
        && std::env::current_exe().and_then(is_temporary).unwrap_or(false);
    anyhow::ensure!(!is_at_risk, "Noughts is in a zip file or a temporary folder\n\n{UNPACK}");
    Ok(())
}

/// Returns at once, whatever the browser does.
pub(super) fn open_browser(url: String) {
    std::thread::spawn(move || match open::that_detached(&url) {
        // Windows may finish the job later, and needs this thread for it.
        Ok(()) if cfg!(windows) => std::thread::park(),
        Ok(()) => {}
        Err(error) => tracing::warn!(%error, "cannot start a browser; open {url} yourself"),
    });
}

/// What to do now that the server listens.
pub(super) fn welcome(site: &Site, address: SocketAddr) -> String {
    let url = site.url_on_this_machine(address);
    let room = if site.invite_url.is_some() {
        "To let the room in, choose Groups in the browser and show the QR code.\n\
         Everyone must be on the same network. If a firewall asks, allow Noughts.\n\
         要让大家加入，请在浏览器里打开“小组”并展示二维码。\n\
         所有人须在同一网络；防火墙询问时请允许。"
            .to_owned()
    } else if address.ip().is_loopback() {
        let command = format!("noughts --open --listen 0.0.0.0:{}", address.port());
        let way = if has_launcher() { LAUNCHER } else { &command };
        format!(
            "To let the room in, close this window and start {way}\n\
             要让大家加入，请关闭此窗口，再运行 {way}"
        )
    } else {
        "To let the room in, connect this computer to its network and start again.\n\
         要让大家加入，请先把这台电脑连上网络，再重新启动 Noughts。"
            .to_owned()
    };
    format!(
        "\nPlay at {url} and keep this window open.\n\
         请在 {url} 下棋，期间不要关闭此窗口。\n\n{room}\n"
    )
}

/// Adds what to do about a failure to start, in words that need no knowledge of flags.
pub(super) fn with_advice(error: anyhow::Error) -> anyhow::Error {
    let advice = match error.downcast_ref().map(io::Error::kind) {
        Some(ErrorKind::AddrInUse | ErrorKind::AddrNotAvailable) if has_launcher() => format!(
            "{ANOTHER_WINDOW}\n\n\
             If not, edit {LAUNCHER}, change 8080 to 8081, and start that.\n\
             如果没有，请编辑 {LAUNCHER}，把 8080 改成 8081，再运行它。"
        ),
        Some(ErrorKind::AddrInUse | ErrorKind::ResourceBusy) => ANOTHER_WINDOW.to_owned(),
        Some(ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem) => UNPACK.to_owned(),
        _ => return error,
    };
    anyhow!("{error:#}\n\n{advice}")
}

fn has_launcher() -> bool {
    std::env::current_exe().is_ok_and(|program| program.with_file_name(LAUNCHER).exists())
}
