export type * from "./answers.js";
export { type ErrorKind, KithError } from "./error.js";
export { init } from "./module.js";
export type { RecordingSink } from "./recording.js";
export type { Requests } from "./requests.js";
export { Society } from "./society.js";
export type * from "./values.js";
