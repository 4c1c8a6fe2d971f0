// Runs a solution on each case of standard input, and marks its answers in the output.

const fs = require('node:fs');
const vm = require('node:vm');

/** @type {(text: unknown) => void} */
const mark = (text) => console.log(`\n@dungeonlab:${text}`);

// Otherwise Node holds back what doesn't fit the pipe until the last case has been run.
Reflect.get(process.stdout, '_handle')?.setBlocking?.(true);

const filename = process.argv[2];
const finder = "\n;return typeof Solution === 'function' ? (d) => new Solution().calculateMinimumHP(d) : calculateMinimumHP";
const load = vm.compileFunction(fs.readFileSync(filename, 'utf8') + finder, ['require', 'module', 'exports'], { filename });
const solve = load(require, { exports: {} }, {});
mark('ready');

const lines = fs.readFileSync(0, 'utf8').trim().split('\n').map((line) => line.split(' ').map(Number));
while (lines.length) mark(solve(lines.splice(0, lines[0][0] + 1).slice(1)));
