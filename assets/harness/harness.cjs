// Runs a solution on each case of standard input, and marks its answers in the output.

const fs = require('node:fs');
const path = require('node:path');
const { createRequire } = require('node:module');
const vm = require('node:vm');

/** @type {(text: unknown) => void} */
const mark = (text) => console.log(`\n@dungeonlab:${text}`);

// Otherwise Node holds back what doesn't fit the pipe until the last case has been run.
Reflect.get(process.stdout, '_handle')?.setBlocking?.(true);

const [filename, name] = process.argv.slice(2);
const source = fs.readFileSync(filename, 'utf8').replace(/^export (default )?(?=function|class|const|let|var)|^export .*/gm, '');
const requireHelper = createRequire(path.resolve('helpers', filename));

// LeetCode supplies lodash as `_`. A solution's own `_` hides this one.
Object.defineProperty(globalThis, '_', { configurable: true, set: defineLodash, get: () => defineLodash(requireHelper('lodash')) });
/** @type {(value: unknown) => unknown} */
function defineLodash(value) {
  Object.defineProperty(globalThis, '_', { value, writable: true });
  return value;
}
if (/^[^/*\n]*(?<![\w$.])_\.\w+\(/m.test(source) && !/\b(const|let|var) _ =/.test(source)) {
  try {
    requireHelper.resolve('lodash');
  } catch {
    console.error('It uses lodash, which is not installed where NODE_PATH points.');
    process.exit(1);
  }
}

// This gives the function for each case, and the object that it is called on.
const finder = `\n;return () => typeof Solution === 'function' && Solution.prototype?.${name} ? new Solution() : typeof ${name} === 'function' ? { ${name} } : module.exports`;
const parameters = ['require', 'module', 'exports'];
// Compiled alone first, so that a syntax error can't be blamed on the finder.
vm.compileFunction(source, parameters, { filename });
const exported = {};
const find = vm.compileFunction(source + finder, parameters, { filename })(requireHelper, { exports: exported }, exported);
mark('ready');

const lines = fs.readFileSync(0, 'utf8').trim().split('\n').map((line) => line.split(' ').map(Number));
while (lines.length) {
  const [size, ...dungeon] = lines.splice(0, lines[0][0] + 1);
  const owner = find();
  const solve = owner[name] ?? owner;
  const isSizeFirst = /^[^(]*\(\s*([mnr]|rows?)\s*,/i.test(String(solve));
  const values = solve.length !== 3 ? [dungeon] : isSizeFirst ? [...size, dungeon] : [dungeon, ...size];
  const answer = solve.apply(owner, values);
  mark(typeof answer === 'string' ? `the string ${answer}` : Array.isArray(answer) ? `the array ${answer}` : answer);
}
