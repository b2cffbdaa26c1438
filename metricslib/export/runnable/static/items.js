// A question and an exercise. Each shows what is stored for it, with no need of Python.
class Question {
  constructor(model) {
    Object.assign(this, { model, about: model.get("content") });
    model.send = (message) => act(this.about, message);
  }

  refresh() {
    const { lesson, item, options } = this.about;
    const picks = [...(known(lesson).items[item]?.picked ?? []), ...waitingFor(this.about).map((action) => action.pick)];
    const inOrder = (picked) => [...options.keys()].filter((i) => picked.includes(i));
    if (!same(inOrder(picks), inOrder(this.model.get("picked")))) this.model.set("picked", inOrder(picks));
  }
}

class Exercise {
  constructor(element, index) {
    this.model = element.querySelector(".card").model;
    this.about = this.model.get("content");
    this.untried = { ...this.about, html: this.about.untouched };
    Object.assign(this, { element, index, stub: site.cells[index].source });
    element.replaceChildren(fromTemplate("editor"), element.querySelector(".card"));
    element.querySelector(".card").ariaLive = "polite";
    this.model.send = (message) => act(this.about, message);
    this.showVerdict({ code: this.stub, content: this.untried });
    this.editor = new Editor(element, { onchange: (code) => this.edited(code), onrun: () => this.check() });
    this.editor.area.ariaLabel = say("editor", { name: this.about.item });
    element.querySelector(".check").onclick = () => this.check();
    element.querySelector(".stop").onclick = () => python.stop("stopped");
    element.querySelector(".reset").onclick = () => confirm(say("reset")) && this.reset();
    whenNear(element, async (near) => near && !python.started && (await python.isAtHand()) && this.prepare().catch(() => {}));
  }

  edited(draft) {
    act(this.about, { draft });
    if (!navigator.connection?.saveData) this.prepared ??= withPython(this.element, () => this.prepare());
  }

  // Python gets ready, with this lesson's practice, while the reader reads or types.
  async prepare() {
    await ask({ do: "tally", lesson: this.about.lesson, message: {} });
  }

  reset() {
    act(this.about, { draft: this.stub });
  }

  get verdictKey() {
    return `verdict ${this.about.lesson} ${this.about.item}`;
  }

  showVerdict({ code, content }) {
    this.judged = code;
    const { lesson, item } = this.about;
    const { items, restarted } = known(lesson);
    if (same([content, restarted], this.shown)) return;
    this.shown = [content, restarted];
    const waiting = waitingFor(this.about).filter((action) => action.help === "hint");
    this.model.set("content", { ...content, opened: (items[item]?.opened ?? 0) + waiting.length });
  }

  async check() {
    if (this.element.ariaBusy === "true") return;
    this.element.ariaBusy = "true";
    const { lesson, item } = this.about;
    let code;
    const judge = (content) => {
      store.set(this.verdictKey, { code, content, restarted: known(lesson).restarted });
      this.showVerdict({ code, content });
      this.refresh();
      // The same verdict twice would otherwise look like no answer.
      this.element.querySelector(".card").animate({ opacity: [0.3, 1] }, 250);
    };
    const work = async () => {
      code = this.editor.code;
      const slow = setTimeout(() => this.element.classList.add("slow"), 1000);
      const asked = ask({ do: "check", lesson, item, ...cellRequest(this.index, code) }, site.mostSeconds);
      judge((await asked.finally(() => (clearTimeout(slow), this.element.classList.remove("slow")))).content);
    };
    await withPython(this.element, work, (why) => judge({ ...this.about, tone: "wrong", html: make("p", {}, why).outerHTML }));
    this.element.ariaBusy = "false";
  }

  refresh() {
    const { lesson, item } = this.about;
    const { items, restarted } = known(lesson);
    const code = store.get(`action draft ${lesson} ${item}`)?.draft ?? items[item]?.code ?? this.stub; // English
    const verdict = store.get(this.verdictKey);
    // A verdict is for the code that earned it. While the reader types it stays, marked as outdated.
    const isTyping = code === this.editor.code && same(restarted, this.shown[1]);
    if (isLegible(verdict) && verdict.code === code && same(verdict.restarted, restarted)) this.showVerdict(verdict);
    else if (code === this.stub) this.showVerdict({ code, content: this.untried });
    else if (!isTyping) this.showVerdict({ code: null, content: { ...this.untried, html: "" } });
    this.editor.code = code;
    this.element.classList.toggle("outdated", this.judged !== code);
    this.element.querySelector(".reset").hidden = code === this.stub;
    this.element.querySelector(".standing").textContent = site.standings[items[item]?.standing] ?? "";
  }
}
