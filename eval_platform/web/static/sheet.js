// One session's questions: which apply, which is open, and what has been answered.

const NONE = "none";

export class Sheet {
  constructor(element) {
    this.element = element;
    this.sessionId = JSON.parse(element.dataset.session);
    this.answers = JSON.parse(element.dataset.answers);
    this.questions = [...element.querySelectorAll(".question")];
    this.turns = [...element.querySelectorAll(".turn")];
    this.open(this.unanswered()[0] ?? this.applicable()[0]);
  }

  applies(question, answers = this.answers) {
    const conditions = Object.entries(JSON.parse(question.dataset.when));
    return conditions.every(([parent, wanted]) => answers[parent]?.split(",").includes(wanted));
  }

  applicable() {
    // With no turn to point at, a question about turns cannot be answered.
    const possible = (question) => question.dataset.kind !== "turn" || this.turns.length;
    return this.questions.filter((question) => this.applies(question) && possible(question));
  }

  unanswered() {
    return this.applicable().filter((question) => !(question.dataset.name in this.answers));
  }

  /** The answers with this one added, less the follow-ups that no longer apply. */
  with(value) {
    const answers = { ...this.answers, [this.active.dataset.name]: value };
    for (const question of this.questions) {
      if (!this.applies(question, answers)) delete answers[question.dataset.name];
    }
    return answers;
  }

  open(question) {
    this.active = question;
    const given = this.answers[question.dataset.name];
    this.marked = new Set(given && given !== NONE ? given.split(",") : []);
    this.typed = "";
    this.draw();
    question.focus({ preventScroll: true });
    const panel = question.parentElement;
    panel.scrollTop = question.offsetTop - 80;
  }

  openNext() {
    const waiting = this.unanswered();
    const place = (question) => this.questions.indexOf(question);
    this.open(waiting.find((question) => place(question) > place(this.active)) ?? waiting[0] ?? this.active);
  }

  move(step) {
    const questions = this.applicable();
    this.open(questions[questions.indexOf(this.active) + step] ?? this.active);
  }

  toggleTools() {
    const folds = [...this.element.querySelectorAll(".fold")];
    const open = folds.some((fold) => !fold.open);
    for (const fold of folds) fold.open = open;
  }

  /** Each of these returns the answer when it is whole, and nothing while it is still being given. */
  choose(value) {
    if (this.active.dataset.kind !== "set") return value;
    if (!this.marked.delete(value)) this.marked.add(value);
    this.draw();
  }

  type(key) {
    const typed = key === "Backspace" ? this.typed.slice(0, -1) : this.typed + key;
    const possible = this.turns.map((turn) => turn.dataset.turn).filter((number) => number.startsWith(typed));
    if (!possible.length) return;
    this.typed = typed;
    this.draw();
    this.element.querySelector(".turn.cited")?.scrollIntoView({ block: "nearest" });
    if (possible.length === 1 && possible[0] === typed) return typed;
  }

  confirm() {
    const { kind, name } = this.active.dataset;
    if (kind === "set") return [...this.marked].sort().join(",") || NONE;
    return this.typed || this.answers[name];
  }

  draw() {
    const applicable = this.applicable();
    for (const question of this.questions) {
      const given = this.answers[question.dataset.name];
      const isActive = question === this.active;
      const chosen = isActive && question.dataset.kind === "set" ? [...this.marked] : (given?.split(",") ?? []);
      const words = [];
      for (const option of question.querySelectorAll(".option")) {
        const pressed = chosen.includes(option.dataset.value);
        option.setAttribute("aria-pressed", pressed);
        if (pressed) words.push(option.querySelector("strong").textContent);
      }
      question.hidden = !applicable.includes(question);
      question.classList.toggle("active", isActive);
      question.classList.toggle("answered", given !== undefined);
      question.querySelector(".given").textContent = words.join(", ") || (given === NONE ? question.dataset.none : given);
    }
    const picking = this.active.dataset.kind === "turn";
    const picked = picking ? this.typed || this.answers[this.active.dataset.name] : null;
    this.element.classList.toggle("picking", picking);
    for (const turn of this.turns) turn.classList.toggle("cited", turn.dataset.turn === picked);
    if (picking) this.active.querySelector(".typed").value = picked ?? "";
  }
}
