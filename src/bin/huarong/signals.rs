//! Ctrl-C and the other signals that end a command. One that was ignored at the start stays ignored, as
//! `nohup` and a script's `&` intend.

use std::ffi::c_int;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use signal_hook::consts::SIGINT;
use signal_hook::{flag, low_level};

/// Holds back one Ctrl-C while it lives, and lets it end the command when it is dropped. A second Ctrl-C ends
/// the command at once.
pub struct InterruptDelay {
    /// Whether the next Ctrl-C ends the command. Each Ctrl-C sets it.
    is_fatal: &'static AtomicBool,
}

impl InterruptDelay {
    pub fn begin() -> Self {
        static IS_FATAL: OnceLock<Arc<AtomicBool>> = OnceLock::new();
        if let Some(is_fatal) = IS_FATAL.get() {
            is_fatal.store(false, Ordering::SeqCst);
            return Self { is_fatal };
        }
        // The flag begins cleared. Clearing it after the handlers are in place could lose a Ctrl-C.
        let is_fatal = IS_FATAL.get_or_init(Arc::default);
        if !is_ignored(SIGINT) {
            flag::register_conditional_default(SIGINT, Arc::clone(is_fatal))
                .and_then(|_| flag::register(SIGINT, Arc::clone(is_fatal)))
                .expect("SIGINT can be caught");
        }
        Self { is_fatal }
    }

    pub fn is_interrupted(&self) -> bool {
        self.is_fatal.load(Ordering::SeqCst)
    }
}

impl Drop for InterruptDelay {
    fn drop(&mut self) {
        if self.is_fatal.swap(true, Ordering::SeqCst) {
            // Dying of the signal, unlike an exit status, also stops a shell's loop.
            low_level::emulate_default_handler(SIGINT).expect("SIGINT has a default action");
        }
    }
}

/// When a signal would end the command, calls `clean_up` on another thread and exits. What `clean_up` returns
/// lives until then.
#[cfg(unix)]
pub fn clean_up_before_exit<T: 'static>(clean_up: fn() -> T) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGQUIT, SIGTERM};

    let heeded = [SIGHUP, SIGINT, SIGQUIT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal));
    let mut signals = signal_hook::iterator::Signals::new(heeded)?;
    let watch = move || {
        if let Some(signal) = signals.forever().next() {
            exit_after(clean_up, signal);
        }
    };
    std::thread::Builder::new().spawn(watch).map(drop)
}

#[cfg(not(unix))]
pub fn clean_up_before_exit<T: 'static>(clean_up: fn() -> T) -> io::Result<()> {
    ctrlc::set_handler(move || exit_after(clean_up, SIGINT)).map_err(io::Error::other)
}

/// Exits with the status by which shells mean `signal`, such as 130 for Ctrl-C.
fn exit_after<T>(clean_up: fn() -> T, signal: c_int) {
    let _kept = clean_up();
    std::process::exit(128 + signal);
}

/// Safe Rust cannot read a signal's action. But a child inherits an ignored signal, and survives sending it to itself.
fn is_ignored(signal: c_int) -> bool {
    let script = format!("trap 'exit 1' {signal}; kill -{signal} $$");
    cfg!(unix)
        && std::process::Command::new("/bin/sh")
            .args(["-c", &script])
            .status()
            .is_ok_and(|status| status.success())
}
