//! Compares the outputs with what is on disk.

use std::{collections::HashSet, mem, path::PathBuf};

use anyhow::{Context as _, Result};
use faultbook_model::{Output, Report};
use rayon::prelude::*;

use crate::{
    drift,
    edit::{Difference, Edit},
    emit::Emitted,
    marker::Marker,
    orphans::{self, Orphan},
    owner::{Owner, Writer},
    read::{is_gone, normalized, read_unless_equal},
};

/// Every file that differs and is not another catalog's, sorted by path.
pub(crate) fn edits(emitted: Vec<Emitted<'_>>, report: &mut Report) -> Result<Vec<Edit>> {
    // The missing ones too: another run may write them before the search for orphans.
    let paths: HashSet<_> = emitted.iter().flat_map(|it| it.real_paths.clone()).collect();
    let mut edits = Vec::new();
    for Emitted { writer, outputs, real_paths } in emitted {
        let out = &writer.target.out;
        let changed = replacements(outputs, real_paths, &writer)?;
        let taken = changed.iter().find_map(|edit| match edit.owner()? {
            Owner::OtherCatalog(other) => Some(drift::conflict(edit, other)),
            _ => None,
        });
        if let Some(finding) = taken {
            report.add(finding);
            continue;
        }
        for Orphan { path, real_path, head, owner } in orphans::find(&writer, &paths)? {
            let is_own = match owner {
                Owner::ThisCatalog => true,
                // The missing catalog that wrote these very outputs is this one, before it moved.
                Owner::MissingCatalog(_) => changed.iter().any(|it| it.owner() == Some(&owner)),
                Owner::Unnamed => {
                    drift::warn_of_unnamed(&path, &head, report);
                    false
                }
                Owner::Person | Owner::OtherCatalog(_) => false,
            };
            if is_own {
                edits.push(Edit {
                    path,
                    real_path,
                    out: out.clone(),
                    difference: Difference::Orphaned { head },
                });
            }
        }
        edits.extend(changed);
    }
    edits.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(edits)
}

fn replacements(
    outputs: Vec<Output>,
    real_paths: Vec<PathBuf>,
    writer: &Writer<'_>,
) -> Result<Vec<Edit>> {
    let count = outputs.len();
    let compared = outputs
        .into_par_iter()
        .zip(real_paths)
        .filter_map(|(output, real)| compare(output, real, writer).transpose());
    let mut edits = compared.collect::<Result<Vec<_>>>()?;

    // Where some outputs name this catalog it has not moved, so a marker that leads nowhere was copied.
    if edits.len() < count || edits.iter().any(|edit| edit.owner() == Some(&Owner::ThisCatalog)) {
        for Edit { difference, .. } in &mut edits {
            if let Difference::Stale { wanted, owner: Owner::MissingCatalog(_), .. } = difference {
                *difference = Difference::HandWritten { wanted: mem::take(wanted) };
            }
        }
    }
    Ok(edits)
}

fn compare(
    Output { path, text: wanted }: Output,
    real_path: PathBuf,
    writer: &Writer<'_>,
) -> Result<Option<Edit>> {
    let difference = match read_unless_equal(&path, wanted.as_bytes()) {
        Ok(None) => return Ok(None),
        Ok(Some(bytes)) => {
            let found = normalized(&bytes);
            match Marker::read(&path, &found).map(|marker| writer.owner(&path, &real_path, &marker))
            {
                _ if found == wanted => return Ok(None),
                None | Some(Owner::Person) => Difference::HandWritten { wanted },
                Some(owner) => Difference::Stale { found, wanted, owner },
            }
        }
        Err(error) if is_gone(&error) && path.is_symlink() => Difference::HandWritten { wanted },
        Err(error) if is_gone(&error) => Difference::Missing { wanted },
        Err(error) => {
            return Err(error)
                .with_context(|| format!("cannot read the output `{}`", path.display()));
        }
    };
    Ok(Some(Edit { path, real_path, out: writer.target.out.clone(), difference }))
}
