//! Ending what a tested program leaves running outside its process group, as under GNU `timeout`.
//!
//! Linux lets this command adopt every descendant whose parent has ended. So once the program is dead, all that it
//! left behind are children of the command, and so in turn are their children.

use std::sync::OnceLock;

use nix::errno::Errno;
use nix::sys::signal::{Signal, kill};
use nix::sys::wait::{Id, WaitPidFlag, waitid, waitpid};
use nix::unistd::Pid;

/// The children that the command had from its shell, such as the `tee` of `2> >(tee log)`.
static INHERITED: OnceLock<Vec<Pid>> = OnceLock::new();

pub fn adopt() {
    // If the system refuses, there are no orphans to end, and the process group is still killed.
    let _ = nix::sys::prctl::set_child_subreaper(true);
    INHERITED.get_or_init(children);
}

pub fn end() {
    let Some(mut spared) = INHERITED.get().cloned() else { return };
    loop {
        let orphans: Vec<Pid> = children().into_iter().filter(|child| !spared.contains(child)).collect();
        if orphans.is_empty() {
            return;
        }
        for orphan in orphans {
            // One that runs as another user cannot be killed, and waiting for it would hang.
            if kill(orphan, Signal::SIGKILL).is_err() || waitpid(orphan, None) == Err(Errno::ECHILD) {
                spared.push(orphan);
            }
        }
    }
}

fn children() -> Vec<Pid> {
    // Nearly always there are none, and that is quick to tell.
    let peek = WaitPidFlag::WEXITED | WaitPidFlag::WNOHANG | WaitPidFlag::WNOWAIT;
    let mut children = Vec::new();
    if waitid(Id::All, peek) == Err(Errno::ECHILD) {
        return children;
    }
    for process in procfs::process::all_processes().into_iter().flatten().flatten() {
        if process.stat().is_ok_and(|stat| stat.ppid == Pid::this().as_raw()) {
            children.push(Pid::from_raw(process.pid));
        }
    }
    children
}
