// One of the learner's own attempts.
import { api } from "../api.js";
import { el, icon, pageData } from "../dom.js";
import { moment, percent } from "../format.js";
import { clearProblem, showProblem } from "../forms.js";
import { checkList, chosenPoints, claim, markList, paragraph, proposal, rubricFields, section } from "./parts.js";

const { alone, marking, rubric, paragraphShare } = pageData();

/** A tone, a label, and what it means. */
export function status({ score, mark, awaits_marking, example }) {
  if (score === null) return ["quiet", "Being checked", "Your attempt is recorded."];
  if (mark.length) {
    const label = `${alone ? "Checked by you" : "Marked"}: ${percent(score)}`;
    return score === 1 ? ["pass", "Passed"] : ["info", label];
  }
  const soFar = `You have ${percent(score)} so far. The paragraph can add up to ${percent(paragraphShare)}`;
  if (alone && !example) return ["warn", "Check your numbers", `${soFar}. An example appears once all three checks pass.`];
  if (alone) return ["warn", "Check your paragraph", `${soFar}: compare it with the example, and mark it below.`];
  if (marking) return ["quiet", "Not marked", "Attempts by staff do not join the marking queue."];
  if (awaits_marking) return ["warn", "Awaiting marking", `${soFar}, once staff have marked it.`];
  return ["quiet", "Not in the queue", "Another attempt, a grade set by staff or lateness means that a mark would not count."];
}

function ownCheck(review, reload) {
  async function onsubmit(event) {
    event.preventDefault();
    clearProblem(form);
    try {
      await api("PUT", `/attempts/${review.id}/own-check`, { points: chosenPoints(form) });
      await reload(review.id);
    } catch (error) {
      showProblem(form, error);
    }
  }
  const save = el("p", {}, el("button.button.primary", {}, "Save my check"));
  const form = el("form.stack", { onsubmit }, el("h3", {}, "Your own check"), rubricFields(rubric, review.mark), save);
  return form;
}

export function reviewCard(review, { open, reload }) {
  const [tone, label, meaning] = status(review);
  const { answer, checks, mark, comment, example } = review;
  const unmarked = alone ? "It does not count: your own check does." : "It counts only once staff confirm it.";
  return el(
    "details.card.review",
    { open, "data-id": review.id },
    el(
      "summary",
      {},
      el("h2", {}, "Attempt"),
      el("span.badge", { "data-tone": tone }, label),
      el("span.soft.small", {}, moment(review.received_at)),
    ),
    el(
      "div.stack",
      {},
      meaning && el("div.notice", { "data-tone": tone }, icon("clock"), el("div", {}, meaning)),
      marking && el("p", {}, el("a", { href: `${marking}?attempt=${review.id}` }, "Mark it yourself")),
      section("Your notion and numbers", claim(answer), checkList(checks)),
      section("Your paragraph", paragraph(answer.paragraph)),
      !alone && mark.length > 0 && section("Marked by staff", markList(mark)),
      comment && section("Their comment", paragraph(comment)),
      !mark.length && el("div.model", {}, proposal(review, el("p.soft.small", {}, `A model can be wrong. ${unmarked}`))),
      example && section("One good answer", claim(example), paragraph(example.paragraph)),
      alone && review.score !== null && ownCheck(review, reload),
    ),
  );
}
