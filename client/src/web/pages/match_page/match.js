// Plays a match back from the frames that the page holds, and follows a live one. It knows no rules.
const byId = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];
const { frames, seq, live } = JSON.parse(byId("data").textContent);
const [table, rolls, slider, play, download] = ["table", "rolls", "slider", "play", "download"].map(byId);
const SHORTEST_PAUSE = 700;
const RETRY = 2000;
// The lines of the record that came after the page was made.
const newLines = [];
let at = frames.length - 1;
let timer = null;

function piece(className, text = "") {
  return Object.assign(document.createElement("i"), { className, textContent: text });
}

function show(step, moving = false) {
  at = Math.max(0, Math.min(step, frames.length - 1));
  const { label, dice, shooter, seats } = frames[at];
  const item = rolls.children[at];
  const call = item.querySelector("b");
  const details = [...item.querySelectorAll("p")].map((line) => line.textContent).join(" ");

  table.classList.toggle("rolling", moving && item.querySelector(".die") !== null);
  byId("dice").replaceChildren(...(dice ?? []).map((pips) => piece(`die d${pips}`)));
  byId("position").textContent = label;
  byId("call").textContent = call.textContent;
  byId("details").textContent = details;
  for (const old of all(".chip, .puck")) old.remove();
  seats.forEach((seat, n) => {
    const plate = table.querySelector(`.seat.s${n}`);
    plate.classList.toggle("shooter", shooter === n);
    for (const part of ["score", "change", "note"]) plate.querySelector(`.${part}`).textContent = seat[part];
    table.querySelector(`[data-number="${seat.point}"]`)?.append(piece(`puck s${n}`, "ON"));
    for (const stack of seat.stacks.split(" ").filter(Boolean)) {
      const [cell, amount, fate, odds] = stack.split(",");
      const chip = piece(`chip s${n} fate${fate}`, amount);
      chip.dataset.odds = odds;
      table.querySelector(`[data-cell="${cell}"]`).append(chip);
    }
  });

  rolls.querySelector("[aria-current]")?.removeAttribute("aria-current");
  item.setAttribute("aria-current", "step");
  if (moving !== null) rolls.scrollTop = item.offsetTop - rolls.clientHeight / 3;
  slider.max = frames.length - 1;
  slider.value = at;
  slider.setAttribute("aria-valuetext", `${label}: ${call.textContent}`);
  if (moving !== null && document.activeElement !== slider) byId("spoken").textContent = `${call.textContent} ${details}`;
  const x = (at / Math.max(1, frames.length - 1)) * byId("chart").viewBox.baseVal.width;
  byId("cursor").setAttribute("transform", `translate(${x})`);
}

function pause() {
  clearTimeout(timer);
  timer = null;
  play.textContent = "Play";
}

function playFrom(step) {
  show(step, true);
  if (at === frames.length - 1) return pause();
  play.textContent = "Pause";
  timer = setTimeout(() => playFrom(at + 1), Math.max(SHORTEST_PAUSE, frames[at].pause));
}

function go(step, moving) {
  pause();
  show(step, moving);
}

function visit(step) {
  go(step, true);
  table.scrollIntoView({ block: "nearest" });
}

const toggle = () => (timer ? pause() : playFrom((at + 1) % frames.length));
const back = () => go(at - 1);
const next = () => go(at + 1, at < frames.length - 1);
play.addEventListener("click", toggle);
byId("back").addEventListener("click", back);
byId("next").addEventListener("click", next);
slider.addEventListener("input", () => go(slider.valueAsNumber));
byId("story").addEventListener("click", ({ target }) => {
  if (target.dataset.step) visit(Number(target.dataset.step));
});
rolls.addEventListener("click", ({ target }) => {
  const item = target.closest("li");
  if (item && !target.closest("details") && getSelection().isCollapsed) visit([...rolls.children].indexOf(item));
});
document.addEventListener("keydown", (event) => {
  const { key, target, altKey, ctrlKey, metaKey } = event;
  const action = { ArrowLeft: back, ArrowRight: next, " ": toggle }[key];
  const isTheirs = key === " " ? target.matches("button, ol, summary") : target === slider;
  if (!action || isTheirs || altKey || ctrlKey || metaKey) return;
  event.preventDefault();
  action();
});

// Offers the record unpacked, and with what has happened since.
let record = null;
function offerRecord() {
  if (!record) return;
  URL.revokeObjectURL(download.href);
  const parts = [record, ...newLines.map((line) => `${line}\n`)];
  download.href = URL.createObjectURL(new Blob(parts, { type: "application/jsonl" }));
}

async function unpackRecord() {
  const packed = atob(download.getAttribute("href").split(",")[1]);
  const bytes = new Uint8Array(packed.length).map((_, n) => packed.charCodeAt(n));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  record = await new Response(stream).arrayBuffer();
  download.download = byId("file").textContent = download.download.replace(/\.gz$/, "");
  offerRecord();
}

function take(update) {
  const following = at === frames.length - 1;
  update.record.forEach((line, n) => (newLines[update.after + n - seq] = line));
  frames.length = Math.min(frames.length, update.first);
  while (rolls.children.length > frames.length) rolls.lastElementChild.remove();
  for (const frame of update.frames) frames.push(frame);
  rolls.insertAdjacentHTML("beforeend", update.rolls);
  offerRecord();
  if (update.frames.length === 0) return;
  byId("heading").innerHTML = update.heading;
  byId("story").innerHTML = update.story;
  if (following) show(frames.length - 1, true);
  else show(at, null);
}

function follow() {
  const source = new EventSource(`${live}?after=${seq + newLines.length}`);
  const link = byId("link");
  const tell = (text) => {
    if (link.textContent !== text) link.textContent = text;
    link.classList.toggle("down", text !== "Live");
  };
  source.addEventListener("link", ({ data }) => tell(data === "up" ? "Live" : "The server is not answering"));
  source.addEventListener("message", ({ data }) => {
    const update = JSON.parse(data);
    take(update);
    link.hidden = update.ended;
  });
  source.addEventListener("next", ({ data }) => {
    Object.assign(byId("rematch"), { href: `./${encodeURIComponent(data)}`, hidden: false });
    if (link.hidden) source.close();
  });
  source.addEventListener("error", () => {
    if (link.hidden) return source.close();
    // While the server is stopped every try ends here, and the words must not flicker.
    if (link.textContent === "Live") tell("Reconnecting");
    if (source.readyState === EventSource.CLOSED) setTimeout(follow, RETRY);
  });
}

document.body.classList.add("scripts");
// With null for `moving`, the reader's place stays, and nothing is read aloud.
show(at, null);
if (live) follow();
if (window.DecompressionStream) await unpackRecord();
