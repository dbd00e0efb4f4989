// The result of Submit.
import { el, icon } from "../dom.js";
import { count, percent } from "../format.js";
import { workedCall } from "./call.js";
import { byFunction, caseName, steps } from "./cases.js";
import { diagnosisCard, spokenDiagnosis } from "./diagnosis.js";
import { addTestButton } from "./own-tests.js";
import * as parts from "./parts.js";

function celebration(attempt, { next, answers }) {
  const [href, label] = next ? [`/rungs/${next.slug}`, `Next: ${next.title}`] : ["/", "Back to the ladder"];
  return el(
    "div.celebration",
    {},
    icon("check"),
    el("h3.display", {}, "Rung climbed"),
    el("p", {}, attempt.message),
    el("a.button.primary.large", { href }, label, icon("arrow")),
    answers,
  );
}

function versions({ test_version, libraries }) {
  const named = Object.entries(libraries).map((library) => library.join(" "));
  return test_version && el("p.usage", {}, `Graded by tests ${[test_version, ...named].join(", ")}.`);
}

export function queueText({ queue_position, message }) {
  if (queue_position === null) return message;
  if (!queue_position) return "Your attempt is recorded and is being graded.";
  const place = queue_position === 1 ? "next" : `number ${queue_position}`;
  return `Your attempt is recorded and is ${place} in the queue. It will be graded even if you leave.`;
}

function counterexampleSection(attempt, goToLine) {
  const example = attempt.counterexample;
  const { title, rows, left_off } = example.people;
  const isLarge = left_off > 0;
  const small = example.given.length ? count(rows.length, "person", "people") : "this input";
  const input = isLarge ? `a public cohort${title && `, “${title}”`}` : small;
  return el(
    "div.counterexample.stack",
    {},
    el("h3", {}, el("code", {}, `${example.function}()`), ` goes wrong on ${input}`),
    workedCall(example, example.people, goToLine),
    !isLarge && addTestButton(attempt),
  );
}

/**
 * `fresh` is absent for an earlier attempt. For one that was just submitted it is `{next, goToLine}`, and after a
 * pass also the nodes `answers` and `plot`.
 */
export function attemptResult(attempt, fresh) {
  if (attempt.status === "queued")
    return { nodes: parts.notice("busy", "Queued", el("p.small", {}, queueText(attempt))) };
  const { cases, counterexample, diagnosis, error } = attempt;
  const { tone, label } = parts.VERDICTS[attempt.verdict];
  const title = attempt.score === null ? label : `${label} · Score ${percent(attempt.score)}`;
  const showCase = (one) => el("div.case-name", {}, caseName(one.name, one.passed ? "Passed" : "Failed"));
  const climbed = fresh && attempt.verdict === "passed";
  const message = el("p.small", {}, attempt.message);
  const traceback = parts.traceback(error, fresh?.goToLine);

  // With something to teach, the verdict takes one line and the tally waits until after.
  const teaching = () => [
    el("div.verdict-line", { "data-tone": tone }, icon(tone), el("h3", {}, title), steps(cases)),
    diagnosisCard(diagnosis),
    !counterexample?.error && traceback,
    counterexample && counterexampleSection(attempt, fresh?.goToLine),
    el("div.hidden-cases.stack.tight", {}, el("h3", {}, "Hidden cases"), message),
  ];
  const plain = () => [
    climbed ? [celebration(attempt, fresh), fresh.plot] : parts.notice(tone, title, steps(cases), message),
    traceback,
  ];
  const spokenExample = counterexample ? ` A counterexample is in the results. ${counterexample.difference ?? ""}` : "";
  return {
    error,
    spoken: `${climbed ? "Rung climbed" : title}.${spokenDiagnosis(diagnosis)} ${attempt.message}${parts.spokenError(error)}${spokenExample}`,
    nodes: [diagnosis || counterexample ? teaching() : plain(), byFunction(cases, showCase), versions(attempt)],
  };
}
