// The texts that an editor can go back to.

export class UndoStack {
  private readonly earlier: string[] = [];
  private burst: unknown;

  constructor(public text: string) {}

  get isEmpty(): boolean {
    return this.earlier.length === 0;
  }

  /** Changes that follow each other with the same `burst` are undone together. */
  change(text: string, burst?: unknown): void {
    if (text !== this.text) {
      if (burst === undefined || burst !== this.burst) {
        this.earlier.push(this.text);
      }
      [this.text, this.burst] = [text, burst];
    }
  }

  undo(): void {
    [this.text, this.burst] = [this.earlier.pop() ?? this.text, undefined];
  }
}
