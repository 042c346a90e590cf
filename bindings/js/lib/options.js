/**
 * The command's options by their names, such as `{radius: "0.4m", "max-step": 30, join: true, goal: ["Exit", "Vault"]}`.
 * A list repeats its option, and a list of numbers is one point.
 * @typedef {Record<string, string | number | boolean | undefined | readonly number[] | readonly (string | readonly number[])[]>} Options
 */

/** @param {Options} options */
export const argumentsOf = (options) => Object.entries(options).flatMap(([name, value]) => {
  if (value === undefined || value === false) return [];
  if (value === true) return [`--${name}`];
  const values = typeof value === "object" && !value.some((each) => typeof each === "number") ? value : [value];
  // After a space, a value that starts with a minus could be taken for an option.
  return values.flatMap((each) => (`${each}`.startsWith("-") ? [`--${name}=${each}`] : [`--${name}`, `${each}`]));
});

/** As an argument that is not taken for an option. @param {string} path */
export const pathArgument = (path) => (path.startsWith("-") ? `./${path}` : path);
