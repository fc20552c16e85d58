import { en, type Texts } from "../language/en.ts";
import { moment } from "../language/format.ts";
import type { Wording } from "../language/language.ts";
import type { View } from "../ui/navigation.ts";
import { isJobNotInReview, type Job, listJobsInReview, type Queue, requeueJob, resolveJob } from "./api.ts";
import { badge, listCard } from "./list.ts";

/** The jobs of one queue that wait for an admin. */
export function jobsCard(queue: Queue): View {
  return listCard<Job>({
    title: (t) => t.jobs[queue].title,
    empty: (t) => t.jobs[queue].empty,
    load: () => listJobsInReview(queue),
    summary: (job) => [badge((t) => t.jobs.attempts(job.attemptCount), "failure"), " ", job.lastError],
    details: (job) => [moment(job.updatedAt), ...factsOf(job.payload)],
    commands: [
      {
        label: (t) => t.jobs.requeue,
        done: (t) => t.jobs.requeued,
        request: (job) => requeueJob(queue, job),
        isStale: isJobNotInReview,
      },
      {
        label: (t) => t.jobs.resolve,
        question: (t) => t.jobs.question,
        done: (t) => t.jobs.resolved,
        request: (job) => resolveJob(queue, job),
        isStale: isJobNotInReview,
      },
    ],
  });
}

/** The fields of a payload that the page has a name for, at any depth. */
function factsOf(payload: string): Wording[] {
  const facts: Wording[] = [];
  JSON.parse(payload, (key, value: unknown) => {
    if (isFact(key) && typeof value === "string") facts.push((t) => `${t.facts[key]} ${value}`);
    return value;
  });
  return facts;
}

function isFact(key: string): key is keyof Texts["facts"] {
  return Object.hasOwn(en.facts, key);
}
