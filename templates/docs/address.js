// Keeps the code of the open error in the address. What was typed never goes there.
/* global history, location, addEventListener, URL, decodePercents */

/** Whether Back should return to the current entry. Those that typing passes through are replaced. */
let isEntryKept = true;

export function keepEntry() {
  isEntryKept = true;
}

function codeInAddress() {
  return decodePercents(location.hash.slice(1));
}

export function showInAddress(/** @type {string} */ code) {
  if (code === codeInAddress()) return;
  const address = Object.assign(new URL(location.href), { hash: code });
  try {
    if (isEntryKept) history.pushState(null, "", address);
    else history.replaceState(null, "", address);
    isEntryKept = false;
  } catch {
    // A sandboxed frame, such as a wiki's preview, may refuse. The search works without it.
  }
}

/** Calls `show` with the code in the address: now, and after a link, Back or Forward. */
export function followAddress(/** @type {(code: string) => void} */ show) {
  const arrive = () => {
    keepEntry();
    show(codeInAddress());
  };
  addEventListener("popstate", arrive);
  arrive();
}
