// On a phone a figure first fits the screen, and can be enlarged to be read and scrolled sideways.
for (const figure of document.querySelectorAll("figure.picture, figure.explorer")) {
  const image = figure.querySelector(":scope > img");
  if (image) figure.prepend(make("div", { className: "frame" }, image));
  const toggle = make("button", { className: "enlarge" }, "Enlarge");
  toggle.onclick = () => (toggle.textContent = figure.classList.toggle("large") ? "Fit" : "Enlarge");
  figure.append(toggle);
}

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
