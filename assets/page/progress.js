// What is remembered of each level. Without storage, it lasts as long as the page.
//
// The same page may be open in another tab, so every change is made to what is stored at that moment.

/**
 * @typedef {object} Standing
 * @property {string} moves
 * @property {number} stars The best so far. It is 0 until the level has been won.
 * @property {boolean} hasHadHint
 * @property {boolean} hasSteppedBack
 * @property {boolean} hasGivenUp
 * @property {boolean} isAttempting Whether a move has been made since the last attempt ended.
 */

/** A level's attempts are kept until they reach either limit. The app has the same. */
const [MOST_ATTEMPTS, MOST_MOVES] = [1000, 100_000];

export class Progress {
  /** @param {string} id Tells this file's progress from that of others. */
  constructor(id) {
    this.prefix = `dungeonlab:${id}:`;
    /** @type {Map<string, string>} What storage has refused to take. */
    this.unstored = new Map();
  }

  /** @type {(key: string) => string | null} */
  read = (key) => {
    try {
      return this.unstored.get(key) ?? localStorage.getItem(this.prefix + key);
    } catch {
      return null;
    }
  };

  /** @type {(key: string, value: string) => void} */
  write = (key, value) => {
    try {
      localStorage.setItem(this.prefix + key, value);
      this.unstored.delete(key);
    } catch {
      this.unstored.set(key, value);
    }
  };

  /** @type {(level: number) => Standing} */
  standing = (level) => {
    const [moves, stars, flags = ''] = (this.read(`level ${level}`) ?? '').split(' ');
    return {
      moves,
      stars: [1, 2, 3].includes(Number(stars)) ? Number(stars) : 0,
      hasHadHint: flags.includes('h'),
      hasSteppedBack: flags.includes('b') && moves !== '',
      hasGivenUp: flags.includes('g'),
      isAttempting: flags.includes('a'),
    };
  };

  /** @type {(level: number, standing: Standing) => void} Adds what another tab has won or been shown. */
  catchUp = (level, standing) => {
    const stored = this.standing(level);
    standing.stars = Math.max(standing.stars, stored.stars);
    standing.hasHadHint ||= stored.hasHadHint;
    standing.hasGivenUp ||= stored.hasGivenUp;
  };

  /** @type {(level: number, standing: Standing) => void} */
  keep = (level, standing) => {
    this.catchUp(level, standing);
    const { moves, stars, hasHadHint, hasSteppedBack, hasGivenUp, isAttempting } = standing;
    const flags = [hasHadHint && 'h', hasSteppedBack && 'b', hasGivenUp && 'g', isAttempting && 'a'].filter(Boolean);
    this.write(`level ${level}`, `${moves} ${stars} ${flags.join('')}`);
  };

  /** @type {(level: number) => string[]} The moves of each attempt, from the first. */
  attempts = (level) => this.read(`attempts ${level}`)?.match(/[RD]+/g) ?? [];

  /** @type {(level: number, moves: string) => void} */
  addAttempt = (level, moves) => {
    const attempts = [...this.attempts(level), moves];
    if (attempts.length <= MOST_ATTEMPTS && attempts.join('').length <= MOST_MOVES) this.write(`attempts ${level}`, attempts.join(' '));
  };
}

export const progress = new Progress(document.body.dataset.id ?? '');
