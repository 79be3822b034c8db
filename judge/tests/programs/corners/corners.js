// Exercises uncommon features of Node.js. Prints "unsolvable" if all work, or else fails on one.
const assert = require('assert'), fs = require('fs'), os = require('os'), v8 = require('v8');
const { execSync } = require('child_process');
const { Worker } = require('worker_threads');

assert(fs.fstatSync(0).size === 18 && fs.readFileSync('/dev/stdin', 'utf8').startsWith('2 1'));
assert(process.memoryUsage().rss > 0 && process.memoryUsage.rss() > 0 && process.resourceUsage().maxRSS > 0);
assert(process.cpuUsage() && process.hrtime.bigint() && performance.now() && process.uptime());
assert(v8.getHeapStatistics().used_heap_size && os.totalmem() && os.freemem() && os.uptime());
assert(os.cpus().length > 0 && os.loadavg() && os.hostname() && os.homedir());
assert(require('crypto').randomInt(5) < 5 && new Date().toLocaleString());
const directory = fs.mkdtempSync('/tmp/corner');
fs.mkdirSync(`${directory}/a/b`, { recursive: true });
fs.writeFileSync(`${directory}/a/f`, 'text');
fs.copyFileSync(`${directory}/a/f`, 'copy');
fs.rmSync(directory, { recursive: true });
assert(!fs.existsSync(directory) && execSync('cat copy').toString() === 'text');
new Worker('1', { eval: true }).on('exit', async () => {
  await fs.promises.readFile('copy');
  require('readline').createInterface({ input: process.stdin }).on('line', () => console.log('unsolvable'));
});
