// The pages that most tests open, from the inputs that tests/e2e/page_inputs.sh makes.
import { AFTER, APP, AWKWARD, BEFORE, run } from "./command";

run("report", "after.nettrace", "before.mibc", APP, "tune.json", "--title", AWKWARD, "-o", "app.html");
run("report", AFTER, "-o", "native.html");
const baselines = ["before.nettrace", "before.mibc", BEFORE].flatMap((file) => ["--baseline", file]);
run("report", "after.nettrace", "after.mibc", AFTER, ...baselines, "-o", "change.html");
