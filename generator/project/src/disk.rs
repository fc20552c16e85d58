//! Looks at what is on disk at and around the outputs' paths.

use std::{
    collections::HashSet,
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::Path,
};

use anyhow::{Context as _, Result};
use faultbook_model::{Output, Span, TargetKind, target::Out};
use rayon::prelude::*;
use walkdir::{DirEntry, WalkDir};

use crate::{
    edit::{Difference, Edit},
    emit::Emitted,
};

/// Enough of a file to hold its marker, wherever npm has moved it in a `package.json`.
const HEAD_BYTES: u64 = 64 << 10;

const BLOCK_BYTES: usize = 64 << 10;

/// Folders of build products and dependencies, which hold copies of marked files.
const FOREIGN_FOLDERS: [&str; 2] = ["dist", "node_modules"];

/// Every file that differs, sorted by path.
pub(crate) fn edits(emitted: Vec<Emitted<'_>>) -> Result<Vec<Edit>> {
    let mut edits = orphans(&emitted)?;
    let outputs = emitted.into_par_iter().flat_map(|Emitted { target, outputs }| {
        outputs.into_par_iter().filter_map(|output| compare(output, target.out.span).transpose())
    });
    edits.extend(outputs.collect::<Result<Vec<_>>>()?);
    edits.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(edits)
}

fn compare(Output { path, text: wanted }: Output, origin: Span) -> Result<Option<Edit>> {
    let difference = match read_unless_equal(&path, wanted.as_bytes()) {
        Ok(None) => return Ok(None),
        Ok(Some(bytes)) => {
            // Git and editors on Windows change line ends and add a byte order mark; that is no edit.
            let found = String::from_utf8_lossy(&bytes)
                .trim_start_matches('\u{feff}')
                .replace("\r\n", "\n");
            match TargetKind::that_wrote(&path, &found) {
                _ if found == wanted => return Ok(None),
                Some(_) => Difference::Stale { found, wanted },
                None => Difference::HandWritten { wanted },
            }
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => Difference::Missing { wanted },
        Err(error) => {
            return Err(error)
                .with_context(|| format!("cannot read the output `{}`", path.display()));
        }
    };
    Ok(Some(Edit { path, origin, difference }))
}

/// The file's bytes, unless they are `wanted`. Most files are, and those are never held in memory.
fn read_unless_equal(path: &Path, wanted: &[u8]) -> io::Result<Option<Vec<u8>>> {
    let mut file = BufReader::with_capacity(BLOCK_BYTES, File::open(path)?);
    let mut matched = 0;
    loop {
        let block = file.fill_buf()?;
        if block.is_empty() || !wanted[matched..].starts_with(block) {
            break;
        }
        let length = block.len();
        matched += length;
        file.consume(length);
    }
    if matched == wanted.len() && file.buffer().is_empty() {
        return Ok(None);
    }
    let mut bytes = wanted[..matched].to_vec();
    file.read_to_end(&mut bytes)?;
    Ok(Some(bytes))
}

fn orphans(emitted: &[Emitted<'_>]) -> Result<Vec<Edit>> {
    // Compared by identity, since another spelling may name the same file where case is ignored.
    let outputs = emitted.iter().flat_map(|target| &target.outputs);
    let wanted: HashSet<_> = outputs.flat_map(|output| output.path.canonicalize()).collect();
    let mut orphans = Vec::new();
    for Emitted { target, .. } in emitted.iter().filter(|it| it.target.out.is_dir()) {
        let (out, Out::Folder(subfolders)) = (&target.out, target.kind.info().out) else {
            continue;
        };
        let is_searched = |entry: &DirEntry| match entry.depth() {
            _ if !entry.file_type().is_dir() => true,
            0 => true,
            1 => subfolders.iter().any(|name| entry.file_name() == *name),
            _ => !FOREIGN_FOLDERS.iter().any(|name| entry.file_name() == *name),
        };
        for entry in WalkDir::new(&out.value).into_iter().filter_entry(is_searched) {
            let entry = entry.with_context(|| format!("cannot list `{}`", out.display()))?;
            if !entry.file_type().is_file() || wanted.contains(&entry.path().canonicalize()?) {
                continue;
            }
            let head = read_head(entry.path())
                .with_context(|| format!("cannot read `{}`", entry.path().display()))?;
            if TargetKind::that_wrote(entry.path(), &head) == Some(target.kind) {
                orphans.push(Edit {
                    path: entry.into_path(),
                    origin: out.span,
                    difference: Difference::Orphaned { head },
                });
            }
        }
    }
    Ok(orphans)
}

fn read_head(path: &Path) -> io::Result<String> {
    let mut head = Vec::new();
    File::open(path)?.take(HEAD_BYTES).read_to_end(&mut head)?;
    Ok(String::from_utf8_lossy(&head).into_owned())
}
