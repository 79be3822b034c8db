// Steps through the frames in each figure's `data-replay`, which view/replay.rs defines.
const FRAME_INTERVAL_MS = 450;
// The number of moves listed on each side of the current one.
const MOVE_CONTEXT = 24;

class ReplayPlayer {
  constructor(figure) {
    this.replay = JSON.parse(figure.dataset.replay);
    this.lastStep = this.replay.words.length;
    this.columnCount = Number(figure.style.getPropertyValue("--columns"));
    this.board = figure.querySelector(".board");
    this.slider = figure.querySelector("input");
    this.status = figure.querySelector("output");
    this.moves = figure.querySelector(".moves");
    this.timer = null;

    const [backButton, playButton, forwardButton, endButton] = figure.querySelectorAll("button");
    this.playButton = playButton;
    backButton.onclick = () => this.stopAt(this.slider.valueAsNumber - 1);
    forwardButton.onclick = () => this.stopAt(this.slider.valueAsNumber + 1);
    endButton.onclick = () => this.stopAt(this.lastStep);
    playButton.onclick = () => (this.timer ? this.stopAt(this.slider.valueAsNumber) : this.play());
    this.slider.oninput = () => this.stopAt(this.slider.valueAsNumber);
    // After Back, the browser restores the slider's value without an `input` event.
    addEventListener("pageshow", () => setTimeout(this.slider.oninput));
    figure.querySelector(".controls").hidden = false;
    this.stopAt(0);
  }

  play() {
    if (this.slider.valueAsNumber === this.lastStep) this.showStep(0);
    this.playButton.textContent = this.playButton.dataset.stop;
    this.timer = setInterval(() => {
      const step = this.slider.valueAsNumber + 1;
      if (step < this.lastStep) this.showStep(step);
      else this.stopAt(step);
    }, FRAME_INTERVAL_MS);
  }

  stopAt(step) {
    clearInterval(this.timer);
    this.timer = null;
    this.playButton.textContent = this.playButton.dataset.play;
    this.showStep(Math.max(0, Math.min(this.lastStep, step)));
  }

  showStep(step) {
    this.slider.value = step;
    this.drawBoard(step);
    this.describeMove(step);
  }

  drawBoard(step) {
    const cells = [...this.replay.frames[step]].map((digit) => parseInt(digit, 36));
    for (const tile of this.board.children) {
      const index = cells.indexOf(Number(tile.textContent));
      tile.style.setProperty("--row", Math.floor(index / this.columnCount));
      tile.style.setProperty("--column", index % this.columnCount);
    }
    this.board.classList.toggle("solved", step === this.lastStep && this.replay.is_solved);
    this.board.classList.toggle("wrong", step === this.lastStep && !this.replay.is_solved);
    this.board.setAttribute("aria-label", cells.map((tile) => tile || "x").join(" "));
  }

  describeMove(step) {
    const { words, offset, first_status, move_status, last_status } = this.replay;
    const template = step === 0 ? first_status : step === this.lastStep ? last_status : move_status;
    const current = document.createElement("mark");
    current.textContent = words[step - 1] ?? "";
    this.status.textContent = template
      .replace("{number}", (offset + step).toLocaleString("en"))
      .replace("{word}", () => current.textContent);
    const separator = words.every((word) => word.length === 1) ? "" : " ";
    const [before, after] = [words.slice(0, Math.max(0, step - 1)), words.slice(step)];
    if (before.length > MOVE_CONTEXT) before.splice(0, before.length - MOVE_CONTEXT, "…");
    if (after.length > MOVE_CONTEXT) after.splice(MOVE_CONTEXT, Infinity, "…");
    this.moves.replaceChildren([...before, ""].join(separator), current, ["", ...after].join(separator));
  }
}

document.querySelectorAll("[data-replay]").forEach((figure) => new ReplayPlayer(figure));
document.documentElement.classList.add("has-script");
