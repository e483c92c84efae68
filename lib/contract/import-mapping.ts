// How a file of comparisons is to be read. The command's flags, the API's query and the page's fields all follow from this.

/** The parts that a column can play, with the names by which each is found, the likeliest first. */
export const COLUMNS = {
  left: { holds: "the left image", names: ["left", "model_a", "image_a", "image1", "jpg_0"] },
  right: { holds: "the right image", names: ["right", "model_b", "image_b", "image2", "jpg_1"] },
  winner: { holds: "the winner", names: ["winner", "chosen"] },
  loser: { holds: "the loser", names: ["loser", "rejected"] },
  count: { holds: "how often the row's result came", names: ["count", "wins"] },
  leftWins: {
    holds: "how often the left image won",
    names: ["left_wins", "wins_left", "wins_a", "a_wins", "votes_a", "winner_model_a"],
  },
  rightWins: {
    holds: "how often the right image won",
    names: ["right_wins", "wins_right", "wins_b", "b_wins", "votes_b", "winner_model_b"],
  },
  ties: { holds: "how often they tied", names: ["ties", "draws", "winner_tie"] },
  image: {
    holds: "the image that has the rank",
    names: ["image", "file", "file_name", "generations", "model", "name"],
  },
  rank: { holds: "the rank, where 1 is the best", names: ["rank", "ranking"] },
  ranking: { holds: "a list of images, the best first", names: ["ranking", "ranked"] },
  voter: { holds: "who chose", names: ["judge", "voter", "annotator", "worker"] },
  prompt: { holds: "the prompt", names: ["prompt", "brief", "caption"] },
  leftImage: { holds: "the left model's file", names: ["image_a", "file_a", "path_a", "left_image", "image_left"] },
  rightImage: { holds: "the right model's file", names: ["image_b", "file_b", "path_b", "right_image", "image_right"] },
} as const;

export type Role = keyof typeof COLUMNS;
export type ColumnNames = Partial<Record<Role, string>>;

/** In place of a name, it says that no column plays the part, whatever the columns are called. */
export const NO_COLUMN = "-";

export const ROLES = Object.keys(COLUMNS) as Role[];

/** The ways in which a row can state comparisons, in the order in which they are tried. */
export const LAYOUTS = {
  sides: { needs: ["left", "right", "winner"], takes: ["count"] },
  "winner-loser": { needs: ["winner", "loser"], takes: ["count"] },
  counts: { needs: ["left", "right", "leftWins", "rightWins"], takes: ["ties"] },
  ranks: { needs: ["image", "rank"], takes: [] },
  ranking: { needs: ["ranking"], takes: [] },
} as const satisfies Record<string, Record<"needs" | "takes", readonly Role[]>>;

export type Layout = keyof typeof LAYOUTS;

export const LAYOUT_NAMES = Object.keys(LAYOUTS) as Layout[];

/** These go with any layout. */
export const SHARED_ROLES: readonly Role[] = ["voter", "prompt", "leftImage", "rightImage"];

/** What arena tables call a prompt's number. */
export const PROMPT_IDS = ["prompt_id", "question_id"];

/** What a value of the winner's column can be mapped to. */
export const MEANINGS = ["left", "right", "tie", "neither", "skip"] as const;
export type Meaning = (typeof MEANINGS)[number];

export const WINNER_MEANINGS = ["side", "name"] as const;
export type WinnerMeaning = (typeof WINNER_MEANINGS)[number];

/** The settings that can mend a file that was refused. */
export const REMEDIES = ["encoding", "columns", "map", "winnerIs", "root", "group", "images"] as const;
export type Remedy = (typeof REMEDIES)[number];

const MAPPING = new RegExp(`(.+?)=(${MEANINGS.join("|")})\\s*(?:,|$)`, "gsy");

/** Reads `1=left,0=right`. A value may itself hold commas and equals signs. Null if the text is no such list. */
export function parseMappings(text: string): [string, Meaning][] | null {
  const matches = [...text.matchAll(MAPPING)];
  if (matches.map(([whole]) => whole).join("") !== text) return null;
  return matches.map(([, value, meaning]) => [value!.trim(), meaning as Meaning]);
}
