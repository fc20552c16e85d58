//! Repeats a job whenever a file that it read, or tried to read, changes.

use std::{
    cell::RefCell,
    collections::HashSet,
    io::{self, Write},
    path::{self, Path, PathBuf},
    sync::mpsc::{self, Receiver},
    time::Duration,
};

use anyhow::{Context as _, Result};
use faultbook_model::{Disk, Files};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use crate::{context::Outcome, print};

/// An editor's save is several events, which come within this time.
const SETTLE: Duration = Duration::from_millis(10);

/// Returns only if watching itself fails.
pub(super) fn repeat(job: impl Fn(&dyn Files) -> Result<Outcome>) -> Result<Outcome> {
    let (sender, events) = mpsc::channel();
    let watcher = notify::recommended_watcher(sender).context("cannot watch files")?;
    let disk = WatchedDisk { watcher: RefCell::new(watcher), triggers: RefCell::default() };
    loop {
        if let Err(error) = job(&disk) {
            print::failure(&error);
        }
        writeln!(io::stdout(), "Watching for changes.")?;
        wait_for_change(&events, &disk.triggers.take())?;
    }
}

fn wait_for_change(
    events: &Receiver<notify::Result<Event>>,
    triggers: &HashSet<PathBuf>,
) -> Result<()> {
    let is_change = |event: Event| {
        event.need_rescan()
            || (!event.kind.is_access() && event.paths.iter().any(|path| triggers.contains(path)))
    };
    while !is_change(events.recv()?.context("cannot watch files")?) {}
    // A fixed pause, since a busy neighbour in a watched folder may never fall quiet.
    std::thread::sleep(SETTLE);
    events.try_iter().for_each(drop);
    Ok(())
}

/// Starts watching each file before reading it, so that no change falls in between.
struct WatchedDisk {
    watcher: RefCell<RecommendedWatcher>,
    triggers: RefCell<HashSet<PathBuf>>,
}

impl WatchedDisk {
    /// Watches the folder and not the file, which editors replace and which may not exist yet.
    fn watch(&self, file: &Path) -> io::Result<()> {
        let Some((child, folder)) =
            file.ancestors().zip(file.ancestors().skip(1)).find(|(_, folder)| folder.is_dir())
        else {
            return Ok(());
        };
        let folder = folder.canonicalize()?;
        self.watcher
            .borrow_mut()
            .watch(&folder, RecursiveMode::NonRecursive)
            .map_err(io::Error::other)?;
        self.triggers
            .borrow_mut()
            .extend([folder.join(child.file_name().unwrap_or_default()), folder]);
        Ok(())
    }
}

impl Files for WatchedDisk {
    fn read(&self, path: &Path) -> io::Result<String> {
        self.watch(&path::absolute(path)?)?;
        if path.is_symlink() {
            self.watch(&path.canonicalize()?)?;
        }
        Disk.read(path)
    }
}
