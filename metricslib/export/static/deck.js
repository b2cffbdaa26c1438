// Fits each slide to its sheet, makes polls of the questions, and starts reveal.js.
const SMALLEST_BEFORE_SPLITTING = 0.7;
const MOST_LINES = 200;
const ONE_LINE_PIXELS = 60;
const BREAKS = ".body > *, .fragment > *, li, tbody > tr, .line";
const SLIDER_KEYS = /^(Arrow.*|Home|End|Tab|Shift)$/;

const tooWide = (box) => box.scrollWidth > box.clientWidth + 1;
const tooTall = (box) => box.scrollHeight > box.clientHeight + 1;

function lower(element, property, smallest, isTooLarge) {
  let scale = Number(element.style.getPropertyValue(property) || 1);
  while (isTooLarge(element) && scale > smallest) element.style.setProperty(property, (scale *= 0.96));
}

function shrink(body, smallest) {
  for (const pre of body.querySelectorAll("pre")) {
    const hasLongLine = () => [pre, ...pre.querySelectorAll(".line")].some(tooWide);
    lower(pre, "--narrow", SMALLEST_BEFORE_SPLITTING, hasLongLine);
    if (hasLongLine()) pre.style.whiteSpace = "pre-wrap";
  }
  for (const wide of body.querySelectorAll(".wide")) lower(wide, "--narrow", 0.05, tooWide);
  lower(body, "--scale", smallest, tooTall);
}

// Moves what lies below the sheet to a new slide, at a break between paragraphs, items or lines.
function carryOver(slide, body) {
  const { top, bottom } = body.getBoundingClientRect();
  const breaks = [...body.querySelectorAll(BREAKS)].filter((part) => !part.closest(".card *"));
  const first = breaks.find((part) => {
    const box = part.getBoundingClientRect();
    return box.bottom > bottom && box.top > top + 60 && !part.querySelector(BREAKS);
  });
  if (!first) return;
  let start = first;
  while (start.parentNode !== body && !start.previousElementSibling) start = start.parentNode;
  const [list, head] = [start.closest("ol"), start.closest("table")?.tHead];
  const rest = new Range();
  rest.setStartBefore(start);
  rest.setEnd(body, body.childNodes.length);
  const carried = rest.extractContents();
  if (list && list !== start) carried.querySelector("ol").start = list.start + list.children.length;
  if (head?.isConnected) carried.querySelector("table").prepend(head.cloneNode(true));
  const next = slide.cloneNode(true);
  next.querySelector(".body").replaceChildren(carried);
  next.querySelector(".body").style.removeProperty("--scale");
  slide.after(next);
}

// Thousands of lines would take minutes to lay out, on slides that nobody would show.
function abridge(block) {
  const surplus = [...block.querySelectorAll(".line, tbody > tr")].slice(MOST_LINES);
  for (const line of surplus) line.remove();
  if (surplus.length) block.after(make("p", { className: "aside" }, "The reading page has the rest."));
}

function fit(slide) {
  const [body, headline] = [".body", "header h2"].map((part) => slide.querySelector(part));
  if (headline) lower(headline, "--narrow", 0.8, () => headline.clientHeight > ONE_LINE_PIXELS);
  shrink(body, SMALLEST_BEFORE_SPLITTING);
  if (tooTall(body)) {
    body.style.setProperty("--scale", 0.8);
    carryOver(slide, body);
  }
  shrink(body, 0.05);
}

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
    shrink(element.closest(".body"), 0.05);
  }
  reset();

  const button = make("button", { className: "pill", onclick: () => Reveal.nextFragment() }, "Show the answer");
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
  const live = [...document.querySelectorAll(".body :is(.explorer, .card)")];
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

async function start() {
  await Promise.allSettled([...document.fonts].map((font) => font.load()));
  await Promise.allSettled([...document.images].map((image) => image.decode()));
  document.querySelectorAll(".body :is(pre, .wide)").forEach(abridge);
  const slides = document.querySelector(".slides").children;
  for (const slide of slides) fit(slide);
  document.querySelectorAll(".body .card").forEach(makePoll);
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
