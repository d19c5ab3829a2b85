// open-times FILE: prints the median milliseconds from opening a link to each view until it is drawn.
import { launch, newPage, visit } from "./browser";

const browser = await launch();
const results = [];
for (const view of ["findings", "startup", "time", "size"]) {
  const times = [];
  for (let round = 0; round < 3; round++) {
    const page = await newPage(browser);
    await visit(page, process.argv[2], { view });
    times.push(await page.evaluate(() => performance.now()));
    await page.close();
  }
  results.push(`${view} ${times.sort((a, b) => a - b)[1].toFixed(0)} ms`);
}
console.log(results.join(", "));
await browser.close();
