// Makes polls of the questions, serves the speaker's window, and starts reveal.js.
const isLive = (element) => element.model;
const rules = () => [...document.styleSheets[0].cssRules].map((rule) => rule.cssText);
const SLIDER_KEYS = /^(Arrow.*|Home|End|Tab|Shift)$/;

// One explanation shows at a time, and the type is sized for the longest so that it never jumps.
function makePoll(element) {
  const { model } = element;
  const { options } = model.get("content");
  const rows = () => [...element.querySelectorAll(".ml-option")];
  const reset = () => {
    model.set("picked", []);
    model.set("content", { ...model.get("content") });
  };
  const step = make("span", { className: "fragment" });
  const right = options.findIndex((option) => option.right);
  const pick = (i) => rows()[i].querySelector("button").click();
  element.addEventListener("click", ({ target, isTrusted }) => {
    const row = target.closest(".ml-pick")?.parentNode;
    if (!row) return;
    for (const other of rows()) other.classList.toggle("open", other === row);
    if (isTrusted && row === rows()[right] && !step.matches(".visible")) Reveal.nextFragment();
  });
  for (const i of options.keys()) {
    pick(i);
    squeeze(element.closest(".body"));
  }
  reset();

  const button = make("button", { className: "pill", onclick: () => Reveal.nextFragment() }, /*tr*/ "Show the answer");
  element.closest(".sheet").querySelector("footer .count")?.before(button);
  element.after(step);
  let shown = false;
  new MutationObserver(() => {
    if (shown === step.matches(".visible")) return;
    button.hidden = shown = !shown;
    if (shown) pick(right);
    else reset();
  }).observe(step, { attributeFilter: ["class"] });
}

// reveal.js leaves every key to a focused input, so a slider lets go for those that it cannot use.
addEventListener(
  "keydown",
  ({ target, key }) => target.type === "range" && !SLIDER_KEYS.test(key) && target.blur(),
  true,
);
// A clicked button would take the next Enter, or Space, for itself.
addEventListener("click", ({ target, detail }) => detail && target.closest("button")?.blur());

// What is moved or picked in the speaker's window happens on the audience's screen too.
function mirror() {
  const live = [...document.querySelectorAll(".body :is(.explorer, .card)")].filter(isLive);
  const audience = Reveal.isSpeakerNotes() && top.opener;
  const tell = (message) => audience.postMessage(JSON.stringify({ mirror: message }), "*");
  if (audience) {
    live.forEach((element, i) => {
      for (const dial of element.model.get("scene")?.dials.keys() ?? []) {
        const key = `dial${dial}`;
        element.model.on(`change:${key}`, () => tell({ i, key, to: element.model.get(key) }));
      }
      element.addEventListener("click", ({ target, isTrusted }) => {
        const option = [...element.querySelectorAll(".ml-pick")].indexOf(target.closest(".ml-pick"));
        if (isTrusted && option >= 0) tell({ i, option });
      });
    });
  }
  addEventListener("message", ({ data }) => {
    if (!String(data).startsWith('{"mirror"')) return;
    const { i, key, to, option } = JSON.parse(data).mirror;
    if (key) live[i].model.set(key, to);
    else live[i].querySelectorAll(".ml-pick")[option].click();
  });
}

// The speaker's window gets the notes' HTML and nothing else, and a link must not take its place.
function prepareNotes() {
  const links = document.querySelectorAll(window === top ? ":is(.notes, .body) a[href]" : "a[href]");
  for (const link of [...links].filter((a) => !a.matches("[href^='#']"))) {
    if (link instanceof HTMLAnchorElement) link.setAttribute("href", link.href);
    link.setAttribute("target", "_blank");
  }
  const forFormulas = rules().filter((rule) => /mjx-|mml-|formula|unbroken/i.test(rule)).join("");
  for (const notes of document.querySelectorAll("aside.notes:has(mjx-container, img)")) {
    notes.append(make("style", {}, `${forFormulas} .speaker-controls-notes img { max-width: 100%; }`));
  }
}

// reveal.js has its speaker's window in English alone. Once that is open, it takes the deck's language.
addEventListener("message", ({ data, source }) => {
  if (!/"reveal-notes".*"connected"/.test(data) || source.opener !== window) return;
  const speaker = source.document;
  const words = {
    "#upcoming-slide .label": /*tr*/ "Upcoming",
    ".speaker-controls-time .label": /*tr*/ "Time ",
    ".reset-button": /*tr*/ "Click to reset",
    ".speaker-controls-notes .label": /*tr*/ "Speaker notes",
    "[value=default]": /*tr*/ "Default layout",
    "[value=wide]": /*tr*/ "Wide layout",
    "[value=tall]": /*tr*/ "Tall layout",
    "[value=notes-only]": /*tr*/ "Notes only",
  };
  for (const [label, text] of Object.entries(words)) speaker.querySelector(label).firstChild.data = text;
  const layouts = speaker.querySelector("select");
  const name = () => (speaker.querySelector(".speaker-layout-label").textContent = layouts.selectedOptions[0].text);
  layouts.addEventListener("change", name);
  name();
  speaker.title = /*tr*/ "Speaker view";
  speaker.documentElement.lang = document.documentElement.lang;
  const fonts = rules().filter((rule) => rule.startsWith("@font-face"));
  speaker.head.append(make("style", {}, ...fonts, `body { font-family: ${getComputedStyle(document.body).fontFamily}; }`));
});

async function start() {
  await Promise.allSettled([...document.fonts].map((font) => font.load()));
  await Promise.allSettled([...document.images].map((image) => image.decode()));
  const slides = document.querySelector(".slides").children;
  fitAll(slides);
  [...document.querySelectorAll(".body .card")].filter(isLive).forEach(makePoll);
  prepareNotes();
  [...slides].forEach((slide, i) => slide.querySelector(".count")?.append(`${i + 1} / ${slides.length}`));
  Reveal.on("slidechanged", () => document.activeElement.blur());
  await Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0,
    minScale: 0.05,
    maxScale: 8,
    center: false,
    controls: false,
    hash: true,
    transition: "none",
    scrollActivationWidth: null,
    pdfSeparateFragments: false,
    plugins: [RevealNotes],
  });
  mirror();
}

start();
