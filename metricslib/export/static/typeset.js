// Runs at the export, in V8, after MathJax's components, and sets them up as JupyterLab does.
const { adaptors, a11y, core, handlers, input, output, ui } = MathJax._;
const { STATE } = core.MathItem;

// In ex. A formula too wide for a laptop or a phone is also set in lines that fit there.
const LINE_WIDTHS = [84, 42];
const PHONE_INLINE = 36;
const ROOM_BEFORE_NUMBER = 4;
const MOST_SHRINKING = 1.3;
const PIXELS_PER_EX = 8;
const UNBROKEN = '<span class="unbroken">';
// JupyterLab's TeX packages, but for the two that show an error in place of a formula.
const PACKAGES = [...input.tex.AllPackages.AllPackages.filter((name) => !/^no(errors|undefined)$/.test(name)), "require"];

// These are in tex-full too, for \require to find.
MathJax.loader.preLoad("[tex]/physics", "[tex]/colorv2", "[tex]/setoptions");

const adaptor = adaptors.liteAdaptor.liteAdaptor();
const handler = a11y["assistive-mml"].AssistiveMmlHandler(
  ui.safe.SafeHandler.SafeHandler(new handlers.html.HTMLHandler.HTMLHandler(adaptor)),
);
// Each formula holds its own letters, so that it can be copied to the speaker's window.
const drawer = new output.svg_ts.SVG({ font: new output.svg.fonts.tex_ts.TeXFont(), fontCache: "none" });
const notebooks = [];

// A notebook's formulas share their macros and labels.
function openNotebook() {
  const tex = new input.tex_ts.TeX({
    packages: PACKAGES,
    inlineMath: [["$", "$"], ["\\(", "\\)"]],
    // MathJax 3 would tell a screen reader "parallel to".
    macros: { "|": "{\u2016}" },
    formatError: (_, error) => { throw error; },
  });
  return notebooks.push(handler.create(adaptor.parse(""), { InputJax: tex, OutputJax: drawer })) - 1;
}

// MathJax's own copy forgets each part's class, and with it the space after \log.
function copied(part, copy = part.copy()) {
  copy.texclass = part.texclass;
  part.childNodes.forEach((child, i) => child && copied(child, copy.childNodes[i]));
  return copy;
}

// MathML's tree, from copies of the children.
function node(document, kind, children, attributes = {}) {
  const made = document.mmlFactory.create(kind, {}, children.map((child) => copied(child)));
  for (const [name, value] of Object.entries(attributes)) made.attributes.set(name, value);
  return made;
}

function draw(document, row, display) {
  const formula = new document.options.MathItem("", document.inputJax[0], display);
  formula.root = node(document, "math", row, display ? { display: "block" } : {});
  formula.root.setInheritedAttributes({}, display, 0, false);
  formula.setMetrics(PIXELS_PER_EX / drawer.font.params.x_height, PIXELS_PER_EX, 1e6, 1e6, 1);
  formula.state(STATE.COMPILED);
  formula.convert(document);
  const container = formula.typesetRoot;
  const svg = adaptor.tags(container, "svg")[0];
  if (adaptor.getAttribute(svg, "width") === "100%") giveWidth(container, svg);
  return { html: adaptor.outerHTML(container), width: Math.ceil(parseFloat(adaptor.getAttribute(svg, "width"))) };
}

// A numbered equation is drawn in pixels across the whole line, and would not scale with the text.
function giveWidth(container, svg) {
  const width = parseFloat(adaptor.getStyle(svg, "min-width")) + ROOM_BEFORE_NUMBER;
  const height = parseFloat(adaptor.getAttribute(svg, "height"));
  adaptor.setAttribute(svg, "width", `${width}ex`);
  adaptor.setAttribute(svg, "viewBox", `0 0 ${PIXELS_PER_EX * width} ${PIXELS_PER_EX * height}`);
  for (const element of [container, svg]) adaptor.setStyle(element, "min-width", "");
  adaptor.removeAttribute(container, "width");
}

const inside = (parent) => parent.childNodes.flatMap((child) => (child.isInferred ? child.childNodes : child));
const isNewLine = (part) => part.attributes.get("linebreak") === "newline";
// TeX's spaces come wrapped in a style.
const isGap = (part) => part.isKind("mstyle") && /^[12]em$/.test(inside(part)[0]?.attributes.get("width"));
const isOfClass = (name) => (part) => part.isEmbellished && part.coreMO().texClass === core.MmlTree.MmlNode.TEXCLASS[name];
// Where a line may break, best first: at a \quad, before a relation, before an operator, after a comma.
const BREAKS = [
  isGap,
  isOfClass("REL"),
  (part) => isOfClass("BIN")(part) && /^[+−±]$/.test(part.coreMO().getText()),
  isOfClass("BIN"),
  (_, before) => isOfClass("PUNCT")(before),
];

function cut(row, startsPiece) {
  const starts = [...row.keys()].filter((i) => !i || startsPiece(row[i], row[i - 1]));
  return starts.map((start, i) => row.slice(start, starts[i + 1]));
}

// MathJax 3 breaks no lines. Pieces share a line while they fit, and one too wide is cut further.
function lines(document, row, room, display, [startsPiece, ...others] = BREAKS) {
  const width = (parts) => draw(document, parts, display).width;
  if (width(row) <= room * (startsPiece === isGap ? MOST_SHRINKING : 1)) return [row];
  if (!startsPiece) return opened(document, row, room, display, width);
  const pieces = cut(row, startsPiece);
  if (startsPiece === isGap) {
    const apart = pieces.map((piece) => piece.filter((part) => !isGap(part))).filter((piece) => piece.length);
    return apart.flatMap((piece) => lines(document, piece, room, display, pieces.length > 1 ? BREAKS : others));
  }
  const filled = [pieces.shift()];
  for (const piece of pieces) {
    if (width([...filled.at(-1), ...piece]) <= room) filled.at(-1).push(...piece);
    else filled.push(piece);
  }
  return filled.flatMap((line) => lines(document, line, room, display, others));
}

// With nowhere left to break, the widest part is opened: a bracketed group, or each row of a table.
function opened(document, row, room, display, width) {
  const widest = row.reduce((a, b) => (width([b]) > width([a]) ? b : a));
  if (["mrow", "TeXAtom"].includes(widest.kind)) {
    return lines(document, row.flatMap((part) => (part === widest ? inside(part) : part)), room, display);
  }
  if (!widest.isKind("mtable")) return [row];
  const table = copied(widest);
  const cells = table.childNodes.flatMap((line) => line.childNodes);
  const widths = cells.map((cell) => width(inside(cell)));
  const left = Math.max(room / 2, room - width(row) + Math.max(...widths));
  for (const cell of cells.filter((_, i) => widths[i] > left)) {
    const layout = { columnalign: "left", align: "baseline 1" };
    cell.childNodes[0].setChildren(stacked(document, lines(document, inside(cell), left, display), layout));
  }
  return [row.map((part) => (part === widest ? table : part))];
}

function stacked(document, rows, layout = {}) {
  if (rows.length === 1) return rows[0].map((part) => copied(part));
  // An operator that starts a line keeps its spacing if something stands before it.
  const cells = rows.map((row) => node(document, "mtd", [node(document, "mi", []), ...row]));
  const table = cells.map((cell) => node(document, "mtr", [cell]));
  return [node(document, "mtable", table, { displaystyle: true, rowspacing: "0.7em", ...layout })];
}

function drawn(document, { math, display }) {
  // As in JupyterLab, a label may be given again.
  for (const [, label] of math.matchAll(/\\label\{(.*?)\}/g)) delete document.inputJax[0].parseOptions.tags.allLabels[label];
  const whole = inside(document.convert(math, { display, end: STATE.CONVERT }));
  const typed = cut(whole, isNewLine).map((row) => row.filter((part) => !isNewLine(part)));
  const rows = typed.length ? typed : [[]];
  const broken = (room) => rows.flatMap((row) => lines(document, row, room, display));
  if (!display) return broken(PHONE_INLINE).map((row) => draw(document, row, false).html).join(`</span> ${UNBROKEN}`);
  const versions = [draw(document, stacked(document, rows), true)];
  for (const room of LINE_WIDTHS) {
    if (versions.at(-1).width <= room * MOST_SHRINKING) continue;
    const narrower = draw(document, stacked(document, broken(room)), true);
    if (narrower.width < versions.at(-1).width) versions.push(narrower);
  }
  const spans = versions.map(({ html, width }, i) => {
    const needs = versions[i + 1] ? ` data-needs="${width}"` : "";
    return `<span${needs}${i ? ` data-instead-of="${versions[i - 1].width}"` : ""}>${html}</span>`; // English
  });
  return `<span class="formula">${spans.join("")}</span>`;
}

// Plain text as HTML, with its formulas drawn.
function typeset(notebook, text) {
  const document = notebooks[notebook];
  const plain = (from, to) => text.slice(from, to).replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  let [html, done] = ["", 0];
  for (const formula of document.inputJax[0].findMath([text])) {
    const { start, end, math, display } = formula;
    html += plain(done, start.n);
    done = end.n;
    try {
      // An escaped dollar sign is found too, as neither inline nor displayed.
      const shown = display === null ? math : drawn(document, formula);
      if (display !== false) html += shown;
      else {
        // A browser would start a line with the comma that follows a formula.
        const [closing] = text.slice(done).match(/^[,.;:?!)、。）」]*/);
        html = html.replace(/[(（「]?$/, `${UNBROKEN}$&`) + `${shown}${closing}</span>`;
        done += closing.length;
      }
    } catch (error) {
      const source = text.slice(start.n, end.n);
      const cause = error.retry ? "It requires a package that the export lacks" : error.message; // English
      const advice = /^\$\d/.test(source) ? ". A dollar sign that starts no formula is written \\\\$" : ""; // English
      return { error: `in the formula ${source}: ${cause}${advice}` }; // English
    }
  }
  return { html: html + plain(done) };
}

function styles() {
  return adaptor.textContent(drawer.styleSheet(notebooks[openNotebook()])).replace(/\s+/g, " ");
}
