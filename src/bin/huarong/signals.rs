//! Ctrl-C, `kill` and the other signals that end a command. On Linux, one that was ignored at the start stays
//! ignored, as `nohup` and a script's `&` intend.

use std::ffi::c_int;
use std::io;
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::time::Duration;

/// `timeout` sends its signal twice, so a second one counts only this long after the first.
const GRACE: Duration = Duration::from_millis(500);

/// Once it has begun, this holds back a signal, and lets it end the command when it is dropped. A second signal
/// does not wait for that.
#[derive(Default)]
pub struct SignalDelay {
    has_begun: bool,
}

enum DelayState {
    Idle,
    Holding,
    Caught(c_int),
}

impl DelayState {
    fn lock() -> MutexGuard<'static, Self> {
        static STATE: Mutex<DelayState> = Mutex::new(DelayState::Idle);
        STATE.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl SignalDelay {
    /// Whether a signal is being held back. The first call begins the delay.
    pub fn is_interrupted(&mut self) -> bool {
        static WATCH: Once = Once::new();
        if !self.has_begun {
            (self.has_begun, *DelayState::lock()) = (true, DelayState::Holding);
            // Where no thread can start, a signal ends the command at once, as it would without a delay.
            WATCH.call_once(|| drop(watch(hold_back)));
        }
        matches!(*DelayState::lock(), DelayState::Caught(_))
    }
}

impl Drop for SignalDelay {
    fn drop(&mut self) {
        if let DelayState::Caught(signal) = std::mem::replace(&mut *DelayState::lock(), DelayState::Idle) {
            die_of(signal);
        }
    }
}

fn hold_back(signal: c_int) {
    let DelayState::Holding = std::mem::replace(&mut *DelayState::lock(), DelayState::Caught(signal)) else {
        die_of(signal)
    };
    std::thread::sleep(GRACE);
}

/// Dying of the signal, unlike an exit status, also stops a shell's loop.
pub fn die_of(signal: c_int) -> ! {
    // Process 1 cannot die of its own signal, and the emulation would abort.
    if std::process::id() != 1 {
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
    std::process::exit(128 + signal)
}

/// Calls `handle` on another thread, in place of each signal that would end the command.
#[cfg(unix)]
pub fn watch(handle: fn(c_int)) -> io::Result<()> {
    // A command that ignores this cannot wait for its children. Catching it undoes that.
    signal_hook::flag::register(signal_hook::consts::SIGCHLD, std::sync::Arc::default())?;
    let heeded = heeded_signals();
    let mut signals = signal_hook::iterator::Signals::new([0; 0])?;
    let watcher = signals.handle();
    std::thread::Builder::new().spawn(move || signals.forever().for_each(handle))?;
    heeded.into_iter().try_for_each(|signal| watcher.add_signal(signal))
}

#[cfg(not(unix))]
pub fn watch(handle: fn(c_int)) -> io::Result<()> {
    ctrlc::set_handler(move || handle(signal_hook::consts::SIGINT)).map_err(io::Error::other)
}

#[cfg(target_os = "linux")]
fn heeded_signals() -> Vec<c_int> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let ignored = procfs::process::Process::myself().and_then(|own| own.status()).map_or(0, |own| own.sigign);
    [SIGHUP, SIGINT, SIGQUIT, SIGTERM].into_iter().filter(|signal| ignored >> (signal - 1) & 1 == 0).collect()
}

/// Safe Rust cannot tell here which are ignored, so the one that `nohup` ignores is left alone.
#[cfg(all(unix, not(target_os = "linux")))]
fn heeded_signals() -> Vec<c_int> {
    vec![signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM]
}
