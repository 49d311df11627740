const FILLER = new Set(
  `a about again all alone an and are as at be been between bit but by can concept confused
  confusing confusion could did didn difference do does for forgetting forgot from get getting got
  had hard has have help hint hints how i idea in into is it its keep kept me my myself not of on
  or own properly really remembering s some still struggled struggling sure t that the their them
  this to too tricky trouble unaided understand understanding unsure use used using versus very vs
  was were what when where which why with without work working works`.split(/\s+/),
);
const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}]+/gu;
const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}+#]*/gu;
const LEAST_LIKENESS = 0.6;

interface Entry<Item> {
  item: Item;
  size: number;
  /** Counted here during a search, since a map of counts would take most of its time. */
  shared: number;
}

/** Finds things by a wording like theirs: one that shares most of its telling words. */
export class Wordings<Item> {
  private readonly byWord = new Map<string, Entry<Item>[]>();
  private readonly stems = new Map<string, string>();

  add(wording: string, item: Item): void {
    const words = this.wordsOf(wording);
    const entry = { item, size: words.size, shared: 0 };
    for (const word of words) {
      const entries = this.byWord.get(word);
      if (entries) entries.push(entry);
      else this.byWord.set(word, [entry]);
    }
  }

  /** The closest, by the Dice coefficient. */
  find(wording: string): Item | undefined {
    if (this.byWord.size === 0) return undefined;
    const words = this.wordsOf(wording);
    const met: Entry<Item>[] = [];
    for (const word of words) {
      for (const entry of this.byWord.get(word) ?? []) if (entry.shared++ === 0) met.push(entry);
    }
    let best: { item?: Item; likeness: number } = { likeness: LEAST_LIKENESS };
    for (const entry of met) {
      const likeness = (2 * entry.shared) / (entry.size + words.size);
      if (likeness > best.likeness) best = { item: entry.item, likeness };
      entry.shared = 0;
    }
    return best.item;
  }

  private wordsOf(wording: string): Set<string> {
    const text = wording.normalize('NFKC').toLowerCase();
    const words = text.replace(UNSPACED, pairsOf).match(WORD) ?? [];
    const telling = words.filter((word) => !FILLER.has(word)).map((word) => this.stemOf(word));
    return new Set(telling.length > 0 ? telling : [text.trim()]);
  }

  private stemOf(word: string): string {
    const stem = this.stems.get(word) ?? withoutEnding(word);
    this.stems.set(word, stem);
    return stem;
  }
}

/** Scripts without spaces are compared by their pairs of characters. */
function pairsOf(run: string): string {
  const characters = [...run];
  const pairs = characters.slice(1).map((second, index) => `${characters[index]}${second}`);
  return ` ${pairs.join(' ') || run} `;
}

/** Enough English for "handling", "handles" and "handle" to meet. */
function withoutEnding(word: string): string {
  const stem = word
    .replace(/(?<=.{3})ies$/, 'y')
    .replace(/(?<=.{2}[^s])s$/, '')
    .replace(/(?<=.{3})(?:ing|ed|e)$/, '');
  return stem.replace(/(?<=.{2})([a-z])\1$/, '$1');
}
