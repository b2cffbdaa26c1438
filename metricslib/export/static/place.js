// Takes the reader to the same place in another edition, whose cells have the same ids, or after a
// reload. A place is a cell, and how far past its start the reader is.
const places = () => [...document.querySelectorAll("[data-place]")];
let arrival = new URLSearchParams(location.search);
if (arrival.has("at")) history.replaceState(null, "", location.pathname);

const onPage = {
  // Each place reaches from its own top to the next one's, measured from under the bar.
  spans() {
    const shown = places().filter((place) => place.getClientRects().length);
    const line = document.querySelector(".bar").getBoundingClientRect().bottom;
    const tops = [...shown.map((place) => place.getBoundingClientRect().top), document.body.getBoundingClientRect().bottom];
    return shown.map((place, i) => ({ at: place.dataset.place, top: tops[i] - line, height: tops[i + 1] - tops[i] }));
  },
  here() {
    const span = this.spans().findLast(({ top }) => top <= 1);
    return span && { at: span.at, by: (-span.top / span.height).toFixed(3) };
  },
  go(at, by) {
    // The review's panes fill in later, so the place is held until the reader makes a move.
    const holding = new ResizeObserver(() => {
      const span = this.spans().find((span) => span.at === at);
      if (span) scrollBy(0, span.top + by * span.height);
    });
    holding.observe(document.body);
    for (const move of ["wheel", "pointerdown", "keydown"]) addEventListener(move, () => holding.disconnect());
  },
};

// A slide that is too full continues on others, perhaps in one edition alone.
const inDeck = {
  run: (at) => places().filter((slide) => slide.dataset.place === at),
  here() {
    const slide = Reveal.getCurrentSlide();
    const at = slide.dataset.place;
    return { at, by: this.run(at).indexOf(slide), step: Reveal.getIndices().f ?? -1 };
  },
  go(at, by, step) {
    const run = this.run(at);
    if (run.length) Reveal.slide(Reveal.getIndices(run[by] ?? run.at(-1)).h, 0, step);
  },
};

function keepPlace(way) {
  for (const link of document.querySelectorAll(".switch a")) {
    const aim = () => (link.search = new URLSearchParams(way.here()));
    // Not only at a click, since the link may be copied or opened in a new tab.
    for (const event of ["pointerdown", "focus", "click"]) link.addEventListener(event, aim);
  }
  if (arrival.has("at")) way.go(arrival.get("at"), Number(arrival.get("by")), Number(arrival.get("step")));
}

// The browser would go back by pixels, and land below panes that are still empty.
if (document.querySelector("main > .pane")) {
  const key = `metricslib place ${location.pathname}`; // English
  const isReturn = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  try {
    if (isReturn) arrival = new URLSearchParams(sessionStorage[key]);
    addEventListener("pagehide", () => {
      sessionStorage[key] = new URLSearchParams(onPage.here());
    });
  } catch {} // Storage may be forbidden.
}

if (self.Reveal) Reveal.on("ready", () => keepPlace(inDeck));
else if (places().length) addEventListener("load", () => document.fonts.ready.then(() => keepPlace(onPage)));
