import type { CRITERIA } from "./rubric.ts";

type Levels = readonly [string, string, string, string, string];

const LEVELS: Record<(typeof CRITERIA)[number], Levels> = {
  "brief fit": [
    "Shows something other than what was asked for",
    "The subject is there, but most of what was asked for is not",
    "The main demands are met; some named details are missing or wrong",
    "Every demand is met, one or two of them loosely",
    "Every demand is plainly met, and nothing works against the purpose",
  ],
  "read and composition": [
    "It is not clear what to look at",
    "The subject is found only by searching",
    "It reads at full size, but not as a thumbnail",
    "It reads at once, with small distractions",
    "It reads at once at any size, and every part leads the eye",
  ],
  "light logic": [
    "Light and shadow contradict each other throughout",
    "A main shadow or highlight has no possible source",
    "The main light is consistent, but some shadows or reflections are not",
    "Every light has its source, with small lapses",
    "Every shadow, highlight and reflection follows from the sources",
  ],
  "value and colour": [
    "Values merge, or colours clash, until shapes are lost",
    "Light and colour pull away from the subject",
    "The subject stands out, but the light is flat or inconsistent",
    "Clear values and one palette, with small lapses",
    "It holds in greyscale, and the colour carries the mood",
  ],
  "rendering integrity": [
    "Broken anatomy, geometry or text dominates",
    "A defect is seen at first glance",
    "Defects are seen on a second look",
    "Defects are seen only when zoomed in",
    "No defect is found when zoomed in",
  ],
  "style coherence": [
    "The parts seem to come from different pictures",
    "The style changes in a main area",
    "One style, with visible lapses",
    "One style throughout, near the one asked for",
    "The style asked for, down to the details",
  ],
  "expressive intent": [
    "The feeling is the opposite of the one intended",
    "No feeling comes across",
    "The intended feeling is there, in a stock way",
    "The intended feeling is clear and particular",
    "Every choice serves the feeling, and it stays with you",
  ],
};

/** For a criterion that only the judge's looks name. */
const GENERAL_LEVELS: Levels = [
  "It fails on this entirely",
  "It falls short at first glance",
  "It is acceptable, with visible lapses",
  "It is good, with small lapses",
  "No lapse is found",
];

/** What each rating from 0 to 4 means, so that two people give the same one. */
export function ratingLevelsOf(criterion: string): Levels {
  return Object.entries(LEVELS).find(([name]) => name === criterion)?.[1] ?? GENERAL_LEVELS;
}
