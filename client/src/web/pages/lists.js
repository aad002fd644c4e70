// Keeps a page current. It replaces only the parts that have changed, so the reader's place stays.
const PAUSE = 4000;
const stale = Object.assign(document.createElement("p"), { className: "stale", role: "status" });
document.body.append(stale);

function match(shown, fresh) {
  if (shown.isEqualNode(fresh)) return;
  const [old, next] = [[...shown.childNodes], [...fresh.childNodes]];
  const isAlike = old.length === next.length && shown.cloneNode().isEqualNode(fresh.cloneNode());
  if (isAlike) old.forEach((child, at) => match(child, next[at]));
  else shown.replaceWith(fresh);
}

// Says whether there is more to come.
async function refresh() {
  const answer = await fetch(location.href, { cache: "no-cache" });
  if (!answer.ok) throw new Error(answer.statusText);
  const fresh = new DOMParser().parseFromString(await answer.text(), "text/html");
  const focused = document.activeElement;
  match(document.querySelector("main"), fresh.querySelector("main"));
  if (!focused.isConnected) {
    [...document.links].find((link) => link.href === focused.href)?.focus({ preventScroll: true });
  }
  document.title = fresh.title;
  return fresh.scripts.length > 0;
}

for (let goesOn = true; goesOn; ) {
  await new Promise((resolve) => setTimeout(resolve, PAUSE));
  if (document.hidden) continue;
  try {
    goesOn = await refresh();
    stale.textContent = "";
  } catch {
    stale.textContent ||= "The server does not answer, so this may be out of date.";
  }
}
