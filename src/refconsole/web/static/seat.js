// A seat's page: it fetches each step of a form, and sends declarations and answers until they are taken.
"use strict";

const sheet = document.getElementById("form"), tray = document.getElementById("tray"), told = document.getElementById("told");
const OUTBOX = `outbox ${location.pathname}`, DISMISSED = `dismissed ${location.pathname}`;
const TRY_AGAIN = [0, 408, 429, 503];
const LOADING = "<div class=body><p class=empty>Loading</p></div><div class=dock><div class=foot><button data-close>Close</button></div></div>";
const outbox = recall(OUTBOX) || [];
let dismissed = recall(DISMISSED) || [];
let filling = null, fetches = Promise.resolve(), tapsOnTheWay = 0, isSending = false, shownHtml = "";

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function tell(text, kind = "") {
  told.textContent = text;
  told.className = `note ${kind}`;
  told.hidden = !text;
}

// The form

function openForm(unit) {
  dismiss(tray.querySelectorAll("[data-status=done]"));
  if (!outbox.length) tell("");
  filling = { unit };
  sheet.innerHTML = shownHtml = LOADING;
  sheet.hidden = false;
  // So that the phone's own Back closes the form, and does not leave the game.
  if (history.state !== "form") history.pushState("form", "");
  tap();
}

function closeForm() {
  filling = null;
  sheet.hidden = true;
}

function tap(pick = {}, change = {}) {
  sheet.setAttribute("aria-busy", ++tapsOnTheWay > 0);
  inTurn(pick, change).finally(() => sheet.setAttribute("aria-busy", --tapsOnTheWay > 0));
}

// Taps are sent one after another, so that quick ones on a slow link all count.
function inTurn(pick = {}, change = {}) {
  const form = filling;
  return fetches = fetches.then(() => fetchForm(form, pick, change));
}

async function fetchForm(form, pick, change) {
  while (form && form === filling) {
    const query = JSON.stringify({ filling: { ...form, ...change }, ...pick });
    const { status, reply } = await call(`form?tap=${encodeURIComponent(query)}`);
    if (form !== filling) return;
    sheet.toggleAttribute("data-slow", TRY_AGAIN.includes(status));
    if (status === 200) {
      for (const key of Object.keys(form)) delete form[key];
      Object.assign(form, reply.filling);
      return showForm(reply.html, pick.field);
    }
    if (!TRY_AGAIN.includes(status)) {
      closeForm();
      return tell(reply.error, "refused");
    }
    await pause(RETRY_MS);
  }
}

function showForm(html, tappedField) {
  if (html === shownHtml && !tappedField) return;
  const scrolled = sheet.querySelector(".body").scrollTop;
  keepingOpen(sheet, () => { sheet.innerHTML = shownHtml = html; });
  sheet.querySelector(".verbs [aria-pressed=true]")?.scrollIntoView({ block: "nearest", inline: "center" });
  if (tappedField && tappedField === filling.open) sheet.querySelector(".body").scrollTop = scrolled;
}

function declare(answer) {
  const { line, seen } = sheet.querySelector(".dock").dataset;
  send({ id: newId(), command: answer ? `${line} roll ${answer}` : line, seen: seen.split(" ").filter(Boolean) });
  closeForm();
}

// Sending. Each message keeps its id through retries and reloads, so the console counts it once.

function send(message) {
  outbox.push(message);
  keep(OUTBOX, outbox);
  emptyOutbox();
}

async function emptyOutbox() {
  if (isSending || !outbox.length) return;
  isSending = true;
  tray.setAttribute("aria-busy", true);
  tell("Sending");
  while (outbox.length) {
    const { status, reply } = await call("declare", outbox[0]);
    if (TRY_AGAIN.includes(status) && reply.status !== "refused") {
      tell(`Not sent yet. Trying again. ${reply.error || ""}`, "waiting");
      await pause(RETRY_MS);
      continue;
    }
    const sent = outbox.shift();
    keep(OUTBOX, outbox);
    // The tray shows whatever the console has kept. An answer that comes too late needs no remark.
    const needsNoRemark = (reply.status === "refused" && reply.command) || (sent.answer && status === 404);
    tell(needsNoRemark ? "" : reply.error || "", "refused");
    if (reply.error) for (const each of tray.querySelectorAll("[inert]")) each.inert = false;
  }
  isSending = false;
  tray.setAttribute("aria-busy", false);
  if (body.dataset.condition === "lost") connect();
}

function give(element, word) {
  if (sheet.contains(element)) {
    // The die is for the odds on the screen, so none is taken while others are on their way.
    if (!tapsOnTheWay) declare(word);
    return;
  }
  const note = element.closest("[data-id]");
  // A second tap must not answer the next question, which has yet to be shown.
  note.inert = true;
  send({ id: note.dataset.id, answer: word, turn: note.dataset.turn });
}

// The tray

const nameOf = (note) => `${note.dataset.status} ${note.dataset.id}`;

function showTray() {
  for (const note of tray.querySelectorAll("[data-status]")) note.hidden = dismissed.includes(nameOf(note));
}

function dismiss(notes) {
  dismissed = [...new Set([...dismissed, ...[...notes].map(nameOf)])].slice(-50);
  keep(DISMISSED, dismissed);
  showTray();
}

body.addEventListener("click", (event) => {
  if (event.target === told && !isSending) return tell("");
  const button = event.target.closest("button");
  if (!button) return;
  const data = button.dataset;
  button.classList.toggle("tapped", "field" in data);
  if ("answer" in data) give(button, data.answer);
  else if (data.start) openForm(data.start);
  else if (data.command) send({ id: newId(), command: data.command });
  else if (data.verb) tap({}, { verb: data.verb, fields: null });
  else if ("force" in data) tap({}, { forced: !filling.forced });
  else if (data.field) tap({ field: data.field, word: data.word });
  else if ("close" in data) closeForm();
  else if ("dismiss" in data) dismiss([button.closest("[data-id]")]);
});
body.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target, word = form.elements.word.value;
  if (form.dataset.typedField) tap({ field: form.dataset.typedField, word });
  else give(form, word);
});
sheet.addEventListener("input", ({ target }) => {
  if (!("search" in target.dataset)) return;
  const wanted = target.value.trim().toLowerCase();
  for (const offer of sheet.querySelectorAll(".offers button")) offer.hidden = !offer.textContent.toLowerCase().includes(wanted);
});
body.addEventListener("updated", ({ detail: panes }) => {
  showTray();
  // Odds are kept fresh. A list is left alone, since it must not move under a thumb.
  const showsOnlyOdds = filling && sheet.querySelector(".dock .prompt") && !sheet.querySelector(".offers");
  if (panes.includes("log") && showsOnlyOdds && !tapsOnTheWay) inTurn();
});
addEventListener("popstate", closeForm);
new ResizeObserver(() => body.style.setProperty("--tray", `${tray.offsetHeight}px`)).observe(tray);
showTray();
emptyOutbox();
