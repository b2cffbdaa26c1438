const outline = document.querySelector(".outline details");
if (outline) {
  const beside = matchMedia("(min-width: 1140px)");
  (beside.onchange = () => (outline.open = beside.matches))();
  const links = [...outline.querySelectorAll("a")];
  const headings = links.map((link) => document.getElementById(decodeURIComponent(link.hash.slice(1))));
  addEventListener("scroll", () => {
    const reached = headings.findLastIndex((h) => h.getBoundingClientRect().top < innerHeight / 3);
    links.forEach((link, i) => (link.ariaCurrent = i === reached ? "location" : null));
  });
}

// A phone shows no scroll bar, so what is too wide says that there is more.
const markWide = (box) => {
  const hidden = box.scrollWidth - box.clientWidth;
  box.toggleAttribute("data-more", hidden - box.scrollLeft > 2);
  if (hidden > 2 && !box.matches(".code")) box.dataset.hint = /*tr*/ "Scroll sideways for the rest →";
  else delete box.dataset.hint;
};
// Printed columns that only just overflow are set a little smaller.
const fitWide = ({ target: box }) => {
  box.style.fontSize = "";
  const size = (parseFloat(getComputedStyle(box).fontSize) * box.clientWidth) / box.scrollWidth;
  if (box.matches(".printed") && size >= 9.8) box.style.fontSize = `${size}px`;
  markWide(box);
};
const widths = new ResizeObserver((changes) => requestAnimationFrame(() => changes.forEach(fitWide)));
for (const box of document.querySelectorAll("main :is(pre, .wide, .result):not(.card *)")) {
  widths.observe(box);
  box.addEventListener("scroll", () => markWide(box));
}
