// The web pages, as a browser shows them. To save screenshots, name a folder in SCREENSHOTS.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { check, launch } from "./browser.mjs";
import { World } from "./programs.mjs";

// Names that look like HTML, and the widest that a name or a title can be.
const MARKUP = "<img src=x onerror=f()>";
const BREAKOUT = `"'></script><marquee>`;
const WIDEST = "W".repeat(24);
const TITLE = `</title><img src=x>${"W".repeat(41)}`;
const PATIENT = ["--clock", "600", "--grace", "600"];
const ROLLS = 6;

let browser;
before(async () => (browser = await launch()));
after(() => browser?.close());

// A test that has a server and a gateway of its own.
function scene(name, play) {
  test(name, { timeout: 600_000 }, async (context) => {
    const world = new World();
    context.after(() => world.end());
    const server = await world.server();
    await play({ world, server, invite: server.invite, web: await world.gateway(server.invite) });
  });
}

// Seats two players at a new table. Each has their own `flags`. Gives them, and their match.
async function seat(world, invite, names, rules, flags = [[], []]) {
  const first = world.start("first", ["join", invite, "--name", names[0], "--new", ...rules, ...PATIENT, ...flags[0]]);
  const table = (await first.event("seated")).invite;
  const game = rules.slice(0, 2);
  const second = world.start("second", ["join", table, "--name", names[1], ...game, ...flags[1]]);
  return { players: [first, second], id: (await first.event("match_started")).match };
}

// What the drawn table shows, and which of the rolls is marked.
const place = (page) =>
  page.evaluate(() => ({
    step: [...document.querySelector("#rolls").children].findIndex((item) => item.ariaCurrent),
    slider: document.querySelector("#slider").valueAsNumber,
    table: document.querySelector("#table").textContent,
  }));

async function stepThrough(page) {
  const button = (name) => page.getByRole("button", { name, exact: true });
  const slider = page.getByRole("slider");
  const isAt = async (step) => {
    const now = await place(page);
    assert.deepEqual([now.step, now.slider], [step, step]);
    return now.table;
  };
  const last = (await page.locator("#rolls > li").count()) - 1;
  const end = await isAt(last);
  await page.keyboard.press("ArrowLeft");
  await isAt(last - 1);
  await page.keyboard.press("ArrowRight");
  assert.equal(await isAt(last), end);

  await slider.fill("0");
  const start = await isAt(0);
  await slider.press("ArrowRight");
  const first = await isAt(1);
  await button("Step forward").click();
  const second = await isAt(2);
  assert.equal(new Set([start, first, second, end]).size, 4);
  await button("Step back").click();
  assert.equal(await isAt(1), first);

  await slider.fill(String(last - 2));
  await button("Play").click();
  await page.locator("#rolls > li:last-child[aria-current]").waitFor();
  assert.equal(await isAt(last), end);
  await button("Play").waitFor();
}

for (const [game, names, rules, flags] of [
  ["classic", [MARKUP, WIDEST], ["--to", "2"], [["--auto"], ["--auto"]]],
  ["casino", [WIDEST, BREAKOUT], ["--rolls", "12"], ["molly", "across"].map((name) => ["--auto", "--strategy", name])],
]) {
  scene(`a ${game} match is shown and played back, served and exported`, async ({ world, invite, web }) => {
    const { players, id } = await seat(world, invite, names, ["--game", game, ...rules, "--seed", "7"], flags);
    await players[0].event("match_ended");
    const file = await world.save("match.html", ["export", id, "--server", invite, "--format", "html"]);
    for (const [kind, url] of [["served", `${web}match/${id}`], ["exported", file]]) {
      await browser.inspect(`${game}-${kind}`, url, [...names, "wins the match", "Turning point", "Every roll"]);
      await browser.visit(url, {}, stepThrough);
    }
  });
}

scene("a live match is followed through a restart of the server", async ({ world, server, invite, web }) => {
  const names = [MARKUP, BREAKOUT];
  const { players, id } = await seat(world, invite, names, ["--game", "casino", "--rolls", String(ROLLS)]);
  const url = `${web}match/${id}`;
  // A field bet is decided at once, so the match has just as many rolls as take bets.
  const roll = async () => {
    players.forEach((player, n) => player.type(`bets {"field":${5 + 5 * n}}`));
    await players[0].event("thrown");
  };
  const rolls = (page) => page.locator("#rolls > li:has(.die)");
  await roll();
  await browser.inspect("live", url, names);
  await browser.visit(web, {}, async (page) => {
    await page.locator(`a[href="match/${id}"]`).waitFor();
    await check(page, "front-live", names);
  });

  await browser.visit(url, {}, async (page) => {
    let loads = 0;
    page.on("framenavigated", () => loads++);
    await roll();
    await rolls(page).nth(1).waitFor();

    await server.program.kill();
    await page.locator("#link", { hasText: "The server is not answering" }).waitFor();
    await browser.inspect("stopped", `${web}tournament/7KQ2MD`, ["The server is stopped"], 503);
    await world.server();
    await page.locator("#link", { hasText: "Live" }).waitFor();

    for (let count = 2; count < ROLLS; count++) {
      await roll();
      await rolls(page).nth(count).waitFor();
    }
    await page.locator("#link").waitFor({ state: "hidden" });
    assert.equal(loads, 0);
    await check(page, "live-ended", names);
    // Nothing was lost or told twice.
    const story = (shown) => shown.locator("#result, #rolls > li").allTextContents();
    const file = await world.save("match.html", ["export", id, "--server", invite, "--format", "html"]);
    await browser.visit(file, {}, async (whole) => assert.deepEqual(await story(page), await story(whole)));
  });
});

scene("an evening is shown, from an empty server to the podium", async ({ world, invite, web }) => {
  await browser.inspect("front-empty", web, ["Nobody is playing just now."]);
  await browser.inspect("not-found", `${web}match/k7f3q2mdx4b6hz5a`, ["There is no such page"], 404);

  const organiser = world.start("Ana", ["lobby", invite]);
  // A classic match cannot be drawn, so there is a best match.
  organiser.type(`tournament new ${TITLE} --rounds 2 --pause 0 --game classic --to 2 ${PATIENT.join(" ")}`);
  const id = (await organiser.event("tournament")).tournament;
  const url = `${web}tournament/${id}`;
  const names = [MARKUP, WIDEST, "李小龍", "ليلى", "Bo"];
  await browser.inspect("tournament-open", url, [TITLE, "Nobody has entered yet."]);

  let champion;
  await browser.visit(url, {}, async (page) => {
    page.on("framenavigated", () => assert.fail("It loaded itself again."));
    for (const [n, name] of names.entries()) {
      const player = world.start(`player${n}`, ["lobby", invite, "--auto", "--name", name]);
      player.type("tournament enter");
      await player.event("tournament", ({ rows }) => rows.length > n);
    }
    organiser.type("tournament start");
    ({ champion } = await organiser.event("tournament", ({ state }) => state === "finished"));
    await page.getByRole("list", { name: "Podium" }).waitFor();
  });

  const file = await world.save("evening.html", ["tournaments", invite, id, "--format", "html"]);
  const texts = [TITLE, ...names, "is the champion", "The final", "Round 2 of 2", "Best match"];
  await browser.inspect("tournament-exported", file, [...texts, "chance to win", "Turning point"]);
  await browser.inspect("tournament-served", url, texts);
  await browser.visit(url, {}, async (page) => {
    assert.equal(await page.locator(".podium bdi").first().textContent(), champion);
    await page.locator("a.tile").first().click();
    await page.locator("#rolls").waitFor();
    await page.getByRole("link", { name: "Craps" }).click();
    await page.getByText("Won by").waitFor();
  });
  await browser.inspect("front", web, [TITLE, "heads the standings"]);
});
