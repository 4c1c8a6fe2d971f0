// What is remembered of each level. Without storage, it lasts as long as the page.

/**
 * @typedef {object} Attempt
 * @property {string} moves
 * @property {number} stars The best so far. It is 0 until the level has been won.
 * @property {boolean} hasHadHint
 * @property {boolean} hasSteppedBack
 * @property {boolean} hasGivenUp
 */

export class Progress {
  /** @param {string} id Tells this file's progress from that of others. */
  constructor(id) {
    this.prefix = `dungeonlab:${id}:`;
    /** @type {Map<string, string>} */
    this.written = new Map();
  }

  /** @type {(key: string) => string | null} */
  read = (key) => {
    try {
      return this.written.get(key) ?? localStorage.getItem(this.prefix + key);
    } catch {
      return null;
    }
  };

  /** @type {(key: string, value: string) => void} */
  write = (key, value) => {
    this.written.set(key, value);
    try {
      localStorage.setItem(this.prefix + key, value);
    } catch {
      // Storage is off or full, and the game goes on.
    }
  };

  /** @type {(level: number) => Attempt} */
  attempt = (level) => {
    const [moves, stars, help = ''] = (this.read(`level ${level}`) ?? '').split(' ');
    return {
      moves,
      stars: [1, 2, 3].includes(Number(stars)) ? Number(stars) : 0,
      hasHadHint: help.includes('h'),
      hasSteppedBack: help.includes('b'),
      hasGivenUp: help.includes('g'),
    };
  };

  /** @type {(level: number, attempt: Attempt) => void} */
  keep = (level, { moves, stars, hasHadHint, hasSteppedBack, hasGivenUp }) => {
    const help = (hasHadHint ? 'h' : '') + (hasSteppedBack ? 'b' : '') + (hasGivenUp ? 'g' : '');
    this.write(`level ${level}`, `${moves} ${stars} ${help}`);
  };
}
