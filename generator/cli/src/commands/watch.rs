//! Repeats a job whenever a file that it read, or tried to read, changes.

use std::{
    cell::RefCell,
    collections::HashSet,
    io::{self, Write},
    iter,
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

/// Links may form a ring. Linux follows as many.
const MAX_LINKS: usize = 40;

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
        while let Some((child, folder)) = nearest_folder(file) {
            let watched = self.watch_in(folder, child);
            // A checkout may have removed that folder, or made the one below, before the watch began.
            if nearest_folder(file) == Some((child, folder)) {
                return watched;
            }
        }
        Ok(())
    }

    fn watch_in(&self, folder: &Path, child: &Path) -> io::Result<()> {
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
        // Link by link, since the file at the end may be missing for now.
        let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
        for file in iter::successors(Some(path::absolute(path)?), follow).take(MAX_LINKS) {
            self.watch(&file)?;
        }
        Disk.read(path)
    }
}

/// The last folder on the way to `file` that exists, after its child on that way.
fn nearest_folder(file: &Path) -> Option<(&Path, &Path)> {
    file.ancestors().zip(file.ancestors().skip(1)).find(|(_, folder)| folder.is_dir())
}
